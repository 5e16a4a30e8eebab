//! Reads one number with its sign and its scale: `-1.5`, `$3.2bn`, `1.2亿` or `5 × 10^6`.

use bl_document::wording::is_minus;

use super::digits::{DigitRun, digits_after, split_digits};
use super::value::{FigureValue, WrittenFigure};

/// An `f64` tells no longer numbers apart.
const MAX_DIGITS: usize = 15;
const CURRENCY_SIGNS: [char; 6] = ['$', '€', '£', '¥', '￥', '₹'];
/// Letters that may stand right before a number, and make no name of it.
const PREFIXES: [&str; 15] =
    ["v", "V", "USD", "EUR", "GBP", "CNY", "RMB", "JPY", "CHF", "AUD", "CAD", "HKD", "SGD", "INR", "Rs"];
/// Each with its power of ten. One comes before any that it begins with.
#[rustfmt::skip]
const SCALES: [(&str, i32); 22] = [
    ("thousand", 3), ("lakh", 5), ("million", 6), ("mln", 6), ("mn", 6), ("crore", 7), ("billion", 9), ("bn", 9),
    ("trillion", 12), ("tn", 12), ("万亿", 12), ("萬億", 12), ("千亿", 11), ("百亿", 10), ("亿", 8), ("億", 8), ("千万", 7),
    ("百万", 6), ("十万", 5), ("万", 4), ("萬", 4), ("千", 3),
];
/// Their first character is no scale.
const KILO_UNITS: [&str; 4] = ["千米", "千克", "千瓦", "千卡"];
const SCALE_LETTERS: [(char, i32); 7] = [('k', 3), ('K', 3), ('M', 6), ('m', 6), ('B', 9), ('b', 9), ('T', 12)];
/// The same amount may be given in a smaller or a larger unit.
#[rustfmt::skip]
const UNITS: [(&str, i32); 11] = [
    ("%", -2), ("％", -2), ("percent", -2), ("per cent", -2), ("km", 3), ("kg", 3), ("kilo", 3), ("公里", 3), ("公斤", 3),
    ("千米", 3), ("千克", 3),
];

/// The one whose first digit is at `start`.
pub fn number_at(text: &str, start: usize) -> WrittenFigure {
    let (before, written) = text.split_at(start);
    let mut run = DigitRun::read(written, before.ends_with(','));
    let mut figure = if digits_after('.', run.rest).is_some() || run.whole.len() + run.fraction.len() > MAX_DIGITS {
        without_value(written, run.rest, start)
    } else {
        let before = match before.strip_suffix('.') {
            Some(ahead) if run.fraction.is_empty() && ahead.chars().next_back().is_none_or(|c| " $-(".contains(c)) => {
                let (fraction, rest) = split_digits(written);
                run = DigitRun { whole: "0".into(), fraction, rest, may_be_several: false };
                ahead
            }
            _ => before,
        };
        with_value(text, before, &run)
    };
    figure.is_in_a_name = is_in_a_name(before);
    figure
}

/// A version such as 3.11.4, which may be meant by 3.11, or a serial number.
fn without_value(written: &str, mut rest: &str, start: usize) -> WrittenFigure {
    while let Some((_, after)) = digits_after('.', rest) {
        rest = after;
    }
    let digits = &written[..written.len() - rest.len()];
    let mut figure = WrittenFigure::new(start..start + digits.len(), FigureValue::Digits(digits.replace(',', "")));
    let shorter = digits.match_indices('.').take(2).filter_map(|(end, _)| digits[..end].parse::<f64>().ok());
    figure.possible.extend(shorter.map(FigureValue::number));
    figure
}

fn with_value(text: &str, before: &str, run: &DigitRun<'_>) -> WrittenFigure {
    let digits = &text[before.len()..text.len() - run.rest.len()];
    let is_a_sum = before.trim_end_matches(' ').ends_with(CURRENCY_SIGNS);
    let mut possible = vec![run.value(0)];
    let (power, mut rest) = exponent(run).or_else(|| scale(run.rest, is_a_sum)).unwrap_or((0, run.rest));
    let value = run.value(power) + smaller_chinese_parts(&mut rest, power);
    possible.push(value);
    if let Some((letter_power, _)) = scale(run.rest, true) {
        possible.push(run.value(letter_power));
    }
    if let Some((_, unit_power)) = UNITS.iter().find(|(unit, _)| rest.trim_start().starts_with(unit)) {
        possible.push(run.value(power + unit_power));
    }
    if run.may_be_several {
        possible.extend(digits.split([',', ' ']).filter_map(|part| part.parse::<f64>().ok()));
    }
    if run.fraction.len() == 3 && run.whole != "0" {
        // 12.500 is 12,500 in much of Europe.
        possible.push(run.value(3));
    }
    let minus = minus_before(text, before);
    let signed = if minus.is_some() { -value } else { value };
    let bytes = minus.unwrap_or(before.len())..text.len() - rest.len();
    let may_be_rounded = power != 0 || run.whole.len() + run.fraction.len() > 1;
    WrittenFigure {
        possible: possible.into_iter().filter(|other| *other != signed).map(FigureValue::number).collect(),
        rounded_to: may_be_rounded.then(|| 10_f64.powi(power - run.fraction.len() as i32)),
        ..WrittenFigure::new(bytes, FigureValue::number(signed))
    }
}

/// Of `1e6`, `10^6` or `5 × 10^6`, with the text after it.
fn exponent<'a>(run: &DigitRun<'a>) -> Option<(i32, &'a str)> {
    let times_ten = || run.rest.trim_start().strip_prefix(['×', 'x', '*'])?.trim_start().strip_prefix("10^");
    let (raised, less) = match run.rest.strip_prefix('^') {
        Some(raised) if run.whole == "10" && run.fraction.is_empty() => (raised, 1),
        _ => (run.rest.strip_prefix(['e', 'E']).or_else(times_ten)?, 0),
    };
    let (digits, rest) = split_digits(raised.strip_prefix(['-', '−', '+']).unwrap_or(raised));
    let size = i32::from(digits.parse::<u8>().ok().filter(|_| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))?);
    Some((if raised.starts_with(['-', '−']) { -size } else { size } - less, rest))
}

/// Its power of ten, with the text after it. A small `m` is a million only in a sum of money.
fn scale(text: &str, is_a_sum: bool) -> Option<(i32, &str)> {
    let ends_a_word = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
    let spaced = text.strip_prefix([' ', '\u{a0}', '\n', '-', '多', '余']).unwrap_or(text);
    for (word, power) in SCALES {
        if let Some((head, rest)) = spaced.split_at_checked(word.len())
            && head.eq_ignore_ascii_case(word)
            && (ends_a_word(rest) || !word.is_ascii())
            && !KILO_UNITS.iter().any(|unit| spaced.starts_with(unit))
        {
            return Some((power, rest));
        }
    }
    let (letter, power) = SCALE_LETTERS.into_iter().find(|(letter, _)| text.starts_with(*letter))?;
    let rest = &text[1..];
    (ends_a_word(rest) && (is_a_sum || !matches!(letter, 'm' | 'b'))).then_some((power, rest))
}

/// The 2000万 of 1亿2000万, which it takes from `rest`.
fn smaller_chinese_parts(rest: &mut &str, mut power: i32) -> f64 {
    let mut sum = 0.0;
    while power > 0 {
        let (digits, after) = split_digits(rest);
        let Ok(part) = digits.parse::<u16>() else { break };
        let (smaller, after) = scale(after, false).unwrap_or((0, after));
        if smaller >= power {
            break;
        }
        sum += f64::from(part) * 10_f64.powi(smaller);
        power = smaller;
        *rest = after;
    }
    sum
}

/// The byte of its minus sign.
fn minus_before(text: &str, before: &str) -> Option<usize> {
    let (at, dash) = before.strip_suffix(CURRENCY_SIGNS).unwrap_or(before).char_indices().next_back()?;
    is_minus(&text[..at], dash, &text[at + dash.len_utf8()..]).then_some(at)
}

fn is_in_a_name(before: &str) -> bool {
    let ahead = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let letters = &before[ahead.len()..];
    let follows_capitals =
        before.strip_suffix('-').is_some_and(|name| name.ends_with(|c: char| c.is_ascii_uppercase()));
    !letters.is_empty() && !PREFIXES.contains(&letters) || follows_capitals || before.ends_with(['_', '^'])
}
