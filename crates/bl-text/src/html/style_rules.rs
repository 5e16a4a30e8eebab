//! Parses style sheets for the names that their rules hide, show or strike out.

use std::collections::HashSet;

use cssparser::{Delimiter, Parser, Token};

use super::declarations::{CssResult, declared};

#[derive(Default)]
pub(super) struct StyleRules {
    pub hidden_classes: HashSet<String>,
    pub hidden_ids: HashSet<String>,
    pub struck_classes: HashSet<String>,
    /// Some rule shows these classes and ids again, on a wide screen or after a click.
    pub shown: HashSet<String>,
}

/// What the declarations in one block do.
#[derive(Clone, Copy, Default)]
struct StyleEffects {
    hides: bool,
    shows: bool,
    strikes_out: bool,
}

impl StyleRules {
    /// `always_holds` is false for a sheet that is only for some media.
    pub fn add_sheet(&mut self, css: &str, always_holds: bool) {
        // Old pages keep their styles from older browsers so.
        let css = css.trim_ascii_start().trim_start_matches("<!--");
        self.read_block(&mut Parser::new(css), always_holds);
    }

    /// The parser limits how deep blocks nest, and so how deep this recurses.
    fn read_block(&mut self, input: &mut Parser<'_>, always_holds: bool) -> StyleEffects {
        let mut effects = StyleEffects::default();
        while !input.is_exhausted() {
            let statement = up_to_block_or_semicolon(input);
            if !matches!(input.next(), Ok(Token::CurlyBracketBlock)) {
                effects.add_declaration(statement);
                continue;
            }
            let inner: CssResult<_> = input.parse_nested_block(|block| Ok(self.read_block(block, false)));
            let inner = inner.unwrap_or_default();
            if !statement.starts_with('@') {
                self.add_rule(statement, inner, always_holds);
            }
            // As `&:hover { display: block }` does.
            effects.shows |= inner.shows;
        }
        effects
    }

    fn add_rule(&mut self, selectors: &str, effects: StyleEffects, always_holds: bool) {
        let hides = effects.hides && always_holds;
        let strikes_out = effects.strikes_out && always_holds;
        if !hides && !strikes_out && !effects.shows {
            return;
        }
        let read = |selector: &mut Parser<'_>| CssResult::Ok(StyleSubject::read(selector));
        for subject in Parser::new(selectors).parse_comma_separated_ignoring_errors(read) {
            if effects.shows && !subject.is_generated {
                self.shown.extend(subject.classes.iter().chain(&subject.ids).cloned());
            }
            // Only a selector of one name is sure to hold.
            if subject.has_conditions || subject.classes.len() + subject.ids.len() != 1 {
                continue;
            }
            if strikes_out && !subject.names_an_element {
                self.struck_classes.extend(subject.classes.clone());
            }
            if hides {
                self.hidden_classes.extend(subject.classes);
                self.hidden_ids.extend(subject.ids);
            }
        }
    }
}

fn up_to_block_or_semicolon<'a>(input: &mut Parser<'a>) -> &'a str {
    input.skip_whitespace();
    let start = input.position();
    // The parser passes over what is left unread, and calls that an error.
    let _: CssResult<()> = input.parse_until_before(Delimiter::CurlyBracketBlock | Delimiter::Semicolon, |_| Ok(()));
    input.slice_from(start)
}

impl StyleEffects {
    fn add_declaration(&mut self, declaration: &str) {
        self.strikes_out |= declaration.contains("line-through");
        if let Some(display) = declared(declaration, "display") {
            self.hides = display.eq_ignore_ascii_case("none");
            self.shows = !self.hides;
        }
    }
}

/// The last part of a selector, which is the element that it styles.
#[derive(Default)]
struct StyleSubject {
    classes: Vec<String>,
    ids: Vec<String>,
    names_an_element: bool,
    /// It asks for an ancestor, a sibling, a state or an attribute too.
    has_conditions: bool,
    /// It is the `::before` or `::after` of an element.
    is_generated: bool,
}

impl StyleSubject {
    fn read(selector: &mut Parser<'_>) -> Self {
        let mut subject = Self::default();
        let mut previous = None;
        selector.skip_whitespace();
        while let Ok(token) = selector.next_including_whitespace().cloned() {
            match (&previous, &token) {
                (_, Token::WhiteSpace(_)) if selector.is_exhausted() => {}
                (_, Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')) => {
                    subject = Self { has_conditions: true, ..Self::default() };
                }
                (None, Token::Ident(_)) => subject.names_an_element = true,
                (_, Token::Delim('.')) => {}
                (Some(Token::Delim('.')), Token::Ident(class)) => subject.classes.push(class.to_string()),
                (_, Token::IDHash(id)) => subject.ids.push(id.to_string()),
                (Some(Token::Colon), Token::Ident(name)) => {
                    subject.is_generated |= matches!(&**name, "before" | "after")
                }
                _ => subject.has_conditions = true,
            }
            previous = Some(token);
        }
        subject
    }
}
