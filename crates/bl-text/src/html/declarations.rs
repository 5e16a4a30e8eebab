//! CSS declarations, as in a `style` attribute.

use cssparser::{CowRcStr, Delimiter, ParseError, Parser, Token};

pub(super) type CssResult<T> = Result<T, ParseError<()>>;

#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    /// As it is written, but without `!important`.
    pub value: &'a str,
    pub is_important: bool,
}

/// The last value of `property`.
pub(super) fn declared<'a>(declarations: &'a str, property: &str) -> Option<&'a str> {
    // An element is asked for many properties, and has few.
    let mut windows = declarations.as_bytes().windows(property.len());
    if !windows.any(|window| window.eq_ignore_ascii_case(property.as_bytes())) {
        return None;
    }
    let mut last = None;
    for_each(declarations, |name, declared| {
        if name.eq_ignore_ascii_case(property) {
            last = Some(declared.value);
        }
    });
    last
}

pub(super) fn for_each<'a>(declarations: &'a str, mut visit: impl FnMut(CowRcStr<'a>, Declared<'a>)) {
    let mut input = Parser::new(declarations);
    while !input.is_exhausted() {
        if let Ok((name, declared)) = input.parse_until_after(Delimiter::Semicolon, declaration) {
            visit(name, declared);
        }
    }
}

/// Uses up the input, which must end where the declaration does.
pub(super) fn declaration<'a>(input: &mut Parser<'a>) -> CssResult<(CowRcStr<'a>, Declared<'a>)> {
    let name = input.expect_ident_cloned()?;
    input.expect_colon()?;
    input.skip_whitespace();
    let start = input.position();
    let mut end = start;
    let mut is_important = false;
    while let Ok(token) = input.next() {
        match token {
            Token::Delim('!') => {
                input.expect_ident_matching("important")?;
                is_important = true;
                break;
            }
            // The block that it opens ends only when the parser moves on.
            Token::Function(_) | Token::ParenthesisBlock => input.skip_whitespace(),
            _ => {}
        }
        end = input.position();
    }
    Ok((name, Declared { value: input.slice(start..end).trim_ascii_end(), is_important }))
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
