//! Keywords, lengths and calls within a declaration's value.

use cssparser::{Parser, Token, match_ignore_ascii_case};

use crate::html::declarations::CssResult;

pub const PIXELS_AN_EM: f32 = 16.0;

/// The pixels that each relative unit stands for.
#[derive(Clone, Copy)]
pub struct CssUnits {
    pub em: f32,
    pub rem: f32,
    pub percent: f32,
}

impl CssUnits {
    pub const fn with_percent(percent: f32) -> Self {
        Self { em: PIXELS_AN_EM, rem: PIXELS_AN_EM, percent }
    }
}

pub fn is_one_of(value: &str, keywords: &[&str]) -> bool {
    // Most values are one word, which needs no parser.
    if value.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-') {
        return keywords.iter().any(|known| known.eq_ignore_ascii_case(value));
    }
    Parser::new(value).expect_ident().is_ok_and(|word| keywords.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// What stands between its spaces, commas and slashes.
pub fn parts(value: &str) -> Vec<&str> {
    read_parts(&mut Parser::new(value))
}

/// The name, in lower case, and the parts of a call such as `scale(0, 1)`.
pub fn call(value: &str) -> Option<(String, Vec<&str>)> {
    let mut input = Parser::new(value);
    let name = input.expect_function().ok()?.to_ascii_lowercase();
    let arguments: CssResult<_> = input.parse_nested_block(|inner| Ok(read_parts(inner)));
    Some((name, arguments.ok()?))
}

fn read_parts<'a>(input: &mut Parser<'a>) -> Vec<&'a str> {
    let mut parts = Vec::new();
    loop {
        input.skip_whitespace();
        let start = input.position();
        match input.next() {
            Err(_) => return parts,
            Ok(Token::Comma | Token::Delim('/')) => continue,
            // The block that it opens ends only when the parser moves on.
            Ok(Token::Function(_)) => input.skip_whitespace(),
            Ok(_) => {}
        }
        parts.push(input.slice_from(start).trim_ascii_end());
    }
}

/// Top, right, bottom and left.
pub fn sides<'a>(parts: &[&'a str]) -> [&'a str; 4] {
    match *parts {
        [all] => [all; 4],
        [upright, level] => [upright, level, upright, level],
        [top, level, bottom] => [top, level, bottom, level],
        [top, right, bottom, left, ..] => [top, right, bottom, left],
        [] => [""; 4],
    }
}

/// A factor or an opacity, of which 100% is 1.
pub fn fraction(value: &str) -> Option<f32> {
    pixels(value, CssUnits::with_percent(0.01))
}

pub fn degrees(value: &str) -> Option<f32> {
    match Parser::new(value).next().ok()? {
        Token::Number { value, .. } => Some(*value),
        Token::Dimension { value, unit, .. } if unit.eq_ignore_ascii_case("deg") => Some(*value),
        _ => None,
    }
}

/// `None` for a keyword, and for what we cannot work out.
pub fn pixels(value: &str, units: CssUnits) -> Option<f32> {
    match value {
        "0" => Some(0.0),
        "" | "auto" | "none" | "inherit" => None,
        _ => quantity(&mut Parser::new(value), units),
    }
}

/// The parser limits how deep calls nest, and so how deep this recurses.
fn quantity(input: &mut Parser<'_>, units: CssUnits) -> Option<f32> {
    let combine: fn(f32, f32) -> f32 = match input.next().ok()? {
        Token::Number { value, .. } => return Some(*value),
        Token::Percentage { unit_value, .. } => return Some(100.0 * unit_value * units.percent),
        Token::Dimension { value, unit, .. } => return Some(value * pixels_in(unit, units)?),
        Token::Function(name) if name.eq_ignore_ascii_case("min") => f32::min,
        Token::Function(name) if ["calc", "max"].iter().any(|known| name.eq_ignore_ascii_case(known)) => f32::max,
        Token::ParenthesisBlock => f32::max,
        _ => return None,
    };
    let argument = |input: &mut Parser<'_>| sum(input, units).ok_or_else(cssparser::ParseError::unexpected_token);
    let arguments: CssResult<_> = input.parse_nested_block(|inner| inner.parse_comma_separated(argument));
    arguments.ok()?.into_iter().reduce(combine)
}

fn sum(input: &mut Parser<'_>, units: CssUnits) -> Option<f32> {
    let mut total = 0.0;
    let mut term = quantity(input, units)?;
    while let Ok(&Token::Delim(operator)) = input.next() {
        let next = quantity(input, units)?;
        match operator {
            '*' => term *= next,
            '/' => term /= next,
            '+' => total += std::mem::replace(&mut term, next),
            '-' => total += std::mem::replace(&mut term, -next),
            _ => return None,
        }
    }
    Some(total + term)
}

fn pixels_in(unit: &str, units: CssUnits) -> Option<f32> {
    const PIXELS_AN_INCH: f32 = 96.0;
    const PERCENT_OF_A_SCREEN: f32 = 12.0;
    Some(match_ignore_ascii_case! { unit,
        "px" => 1.0,
        "em" => units.em,
        "rem" => units.rem,
        "ex" | "ch" => units.em / 2.0,
        "vw" | "vh" | "vmin" | "vmax" => PERCENT_OF_A_SCREEN,
        "in" => PIXELS_AN_INCH,
        "cm" => PIXELS_AN_INCH / 2.54,
        "mm" => PIXELS_AN_INCH / 25.4,
        "pc" => PIXELS_AN_INCH / 6.0,
        "pt" => PIXELS_AN_INCH / 72.0,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_worked_out() {
        let lengths = ["1in", "-2EM", "50%", "calc(1px - 2 * (3px + 1px))", "min(4px, 2px)", "auto", "calc(var(--a))"];
        let found = lengths.map(|length| pixels(length, CssUnits::with_percent(2.0)));
        assert_eq!(found, [Some(96.0), Some(-32.0), Some(100.0), Some(-7.0), Some(2.0), None, None]);
    }
}
