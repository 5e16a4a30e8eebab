//! CSS declarations, as in a `style` attribute.

use cssparser::{Delimiter, ParseError, Parser, Token};

pub(super) type CssResult<T> = Result<T, ParseError<()>>;

/// The last value of `property`, as it is written but without `!important`.
pub(super) fn declared<'a>(declarations: &'a str, property: &str) -> Option<&'a str> {
    // An element is asked for many properties, and has few.
    let mut windows = declarations.as_bytes().windows(property.len());
    if !windows.any(|window| window.eq_ignore_ascii_case(property.as_bytes())) {
        return None;
    }
    let mut input = Parser::new(declarations);
    let mut last = None;
    while !input.is_exhausted() {
        let found: CssResult<_> = input.parse_until_after(Delimiter::Semicolon, |input| {
            input.expect_ident_matching(property)?;
            input.expect_colon()?;
            Ok(value(input))
        });
        last = found.ok().or(last);
    }
    last
}

/// Uses up the input, and gives what lies between its white space and comments.
fn value<'a>(input: &mut Parser<'a>) -> &'a str {
    input.skip_whitespace();
    let start = input.position();
    let mut end = start;
    while let Ok(token) = input.next() {
        match token {
            Token::Delim('!') => break,
            // The block that it opens ends only when the parser moves on.
            Token::Function(_) | Token::ParenthesisBlock => input.skip_whitespace(),
            _ => {}
        }
        end = input.position();
    }
    while input.next().is_ok() {}
    input.slice(start..end).trim_ascii_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_declaration_counts() {
        assert_eq!(declared("display:block; DISPLAY : none !important;", "display"), Some("none"));
        assert_eq!(declared("color: rgb(0, 0, 0) ; top:0", "color"), Some("rgb(0, 0, 0)"));
    }

    #[test]
    fn comments_strings_and_addresses_declare_nothing() {
        for (style, display) in [
            ("/* a; */ display: /* b */ none /* c */", Some("none")),
            ("top:0 /*;display:none;*/", None),
            ("content:';display:none;'", None),
            ("background:url(a;display:none;)", None),
            (";;}display;display:none", Some("none")),
        ] {
            assert_eq!(declared(style, "display"), display, "{style}");
        }
    }
}
