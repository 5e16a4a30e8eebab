//! Writes a number that is not negative, by one section of a format.

use super::code::CodePart;

/// A sheet keeps this many digits. Further ones are only the noise of binary fractions.
const PRECISION: usize = 15;

/// A number with no format. A sheet would cut it to its column's width, which is no part of its value.
pub fn general(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return (value as i64).to_string();
    }
    let rounded = format!("{value:.*e}", PRECISION - 1).parse().unwrap_or(value);
    if (1e-10..1e21).contains(&value.abs()) { rounded.to_string() } else { format!("{rounded:E}") }
}

pub fn write(tokens: &[CodePart], value: f64) -> String {
    let percents = tokens.iter().filter(|token| **token == CodePart::Percent).count();
    let value = value * 100_f64.powi(percents as i32);
    if !tokens.iter().any(is_digit) || !value.is_finite() {
        return tokens.iter().map(|token| literal(token, value)).collect();
    }
    for (at, token) in tokens.iter().enumerate() {
        match *token {
            CodePart::Exponent { shows_plus } => {
                return scientific(&tokens[..at], shows_plus, &tokens[at + 1..], value);
            }
            CodePart::Bar(denominator) => return fraction(&tokens[..at], denominator, &tokens[at + 1..], value),
            _ => {}
        }
    }
    decimal(tokens, value)
}

fn literal(token: &CodePart, value: f64) -> String {
    match token {
        CodePart::General | CodePart::Text => general(value),
        _ => sign(token).map(String::from).unwrap_or_default(),
    }
}

/// What a token shows whatever the value is.
pub fn sign(token: &CodePart) -> Option<char> {
    match token {
        CodePart::Literal(sign) => Some(*sign),
        CodePart::Point => Some('.'),
        CodePart::Percent => Some('%'),
        _ => None,
    }
}

fn is_digit(token: &CodePart) -> bool {
    matches!(token, CodePart::Digit(_))
}

fn places(tokens: &[CodePart]) -> usize {
    tokens.iter().filter(|token| is_digit(token)).count()
}

fn split_at_point(tokens: &[CodePart]) -> (&[CodePart], &[CodePart]) {
    tokens.split_at(tokens.iter().position(|token| *token == CodePart::Point).unwrap_or(tokens.len()))
}

fn decimal(tokens: &[CodePart], value: f64) -> String {
    let (before_point, from_point) = split_at_point(tokens);
    // Each comma after the last digit divides by a thousand.
    let commas_after = |tokens: &[CodePart]| match tokens.iter().rposition(is_digit) {
        Some(last) => tokens[last + 1..].iter().take_while(|token| **token == CodePart::Comma).count(),
        None => 0,
    };
    let thousands = commas_after(before_point) + commas_after(from_point);
    let digits = rounded(value / 1000_f64.powi(thousands as i32), places(from_point));
    let (whole, decimals) = digits.split_at(digits.len() - places(from_point));
    whole_part(before_point, whole) + &decimal_part(from_point, decimals)
}

/// The digits of `value` up to this many after the point, with halves rounded up and no zero before the point.
fn rounded(value: f64, decimals: usize) -> String {
    let written = format!("{value:.*e}", PRECISION - 1).replace('.', "");
    let (digits, exponent) = written.split_once('e').unwrap_or_default();
    let dropped = PRECISION as i64 - 1 - exponent.parse().unwrap_or(0) - decimals as i64;
    let kept = if dropped <= 0 {
        digits.to_owned() + &"0".repeat(dropped.unsigned_abs() as usize)
    } else {
        let unit = 10_u64.pow(dropped.min(PRECISION as i64 + 1) as u32);
        ((digits.parse().unwrap_or(0) + unit / 2) / unit).to_string()
    };
    format!("{:0>decimals$}", kept.trim_start_matches('0'))
}

/// The digits fill the places from the right, and the first place takes all that are left over.
fn whole_part(tokens: &[CodePart], digits: &str) -> String {
    let is_grouped = tokens.windows(2).any(|pair| pair[0] == CodePart::Comma && is_digit(&pair[1]));
    let first_place = tokens.iter().position(is_digit);
    let mut digits = digits.chars().rev();
    let mut backwards = Vec::new();
    let mut count = 0;
    let mut push_digit = |digit, backwards: &mut Vec<char>| {
        if is_grouped && count > 0 && count % 3 == 0 {
            backwards.push(',');
        }
        backwards.push(digit);
        count += 1;
    };
    for (at, token) in tokens.iter().enumerate().rev() {
        if !is_digit(token) {
            backwards.extend(sign(token));
        } else if let Some(digit) = digits.next().or((*token == CodePart::Digit('0')).then_some('0')) {
            push_digit(digit, &mut backwards);
        }
        if Some(at) == first_place {
            digits.by_ref().for_each(|digit| push_digit(digit, &mut backwards));
        }
    }
    // A format such as `.00` has no place for them.
    backwards.into_iter().rev().chain(digits.rev()).collect()
}

fn decimal_part(tokens: &[CodePart], digits: &str) -> String {
    let needed = digits.trim_end_matches('0').len();
    let mut digits = digits.chars().enumerate();
    let mut text = String::new();
    for token in tokens {
        if !is_digit(token) {
            text.extend(sign(token));
        } else if let Some((at, digit)) = digits.next()
            && (at < needed || *token == CodePart::Digit('0'))
        {
            text.push(digit);
        }
    }
    text
}

fn scientific(mantissa: &[CodePart], shows_plus: bool, power: &[CodePart], value: f64) -> String {
    let (before_point, from_point) = split_at_point(mantissa);
    // With `##0.0E+0` the exponent is a multiple of three.
    let step = places(before_point).max(1) as i32;
    let mut exponent = if value == 0.0 { 0 } else { (value.log10().floor() as i32).div_euclid(step) * step };
    let scaled = |exponent: i32| value / 10_f64.powi(exponent / 2) / 10_f64.powi(exponent - exponent / 2);
    if rounded(scaled(exponent), places(from_point)).len() > step as usize + places(from_point) {
        exponent += step;
    }
    let sign = match exponent {
        ..0 => "-",
        _ if shows_plus => "+",
        _ => "",
    };
    format!("{}E{sign}{}", decimal(mantissa, scaled(exponent)), whole_part(power, &exponent.abs().to_string()))
}

fn fraction(before_bar: &[CodePart], fixed: Option<u32>, after_bar: &[CodePart], value: f64) -> String {
    let numerator_places = before_bar.iter().rev().take_while(|token| is_digit(token)).count();
    let before_numerator = &before_bar[..before_bar.len() - numerator_places];
    let has_whole_part = places(before_numerator) > 0;
    let (parts, denominator) = match fixed {
        Some(denominator) => ((value * f64::from(denominator)).round(), f64::from(denominator)),
        None => nearest_fraction(value, 10_f64.powi(places(after_bar).clamp(1, 7) as i32)),
    };
    let suffix: String = after_bar.iter().filter_map(sign).collect();
    let (whole, numerator) =
        if has_whole_part { ((parts / denominator).floor(), parts % denominator) } else { (0.0, parts) };
    if has_whole_part && numerator == 0.0 {
        return whole_part(before_numerator, &general(whole)) + &suffix;
    }
    format!("{}{numerator}/{denominator}{suffix}", whole_part(before_numerator, &rounded(whole, 0)))
}

/// By continued fractions, with a denominator below `limit`.
fn nearest_fraction(value: f64, limit: f64) -> (f64, f64) {
    let (mut earlier, mut best) = ((1.0, 0.0), (value.floor(), 1.0));
    let mut rest = value.fract();
    while rest > 1e-9 {
        let term = (1.0 / rest + 1e-9).floor();
        let next = (term * best.0 + earlier.0, term * best.1 + earlier.1);
        if next.1 >= limit {
            break;
        }
        (earlier, best) = (best, next);
        rest = 1.0 / rest - term;
    }
    best
}
