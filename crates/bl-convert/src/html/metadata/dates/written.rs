//! Finds the dates in a line, as people write them.

use std::ops::Range;

use bl_text::terms::is_unspaced;
use jiff::civil::Date;

use super::months::month;

/// No web page is older.
const FIRST_YEAR: i16 = 1991;
/// Words that stand between the parts of a date.
#[rustfmt::skip]
const LINKING_WORDS: [&str; 14] =
    ["st", "nd", "rd", "th", "of", "de", "del", "er", "tháng", "năm", "年", "月", "년", "월"];

/// How `3/4/2024` is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum DayOrder {
    DayFirst,
    MonthFirst,
    Unknown,
}

impl DayOrder {
    pub fn of(language: Option<&str>) -> Self {
        match language {
            Some("en-US") => Self::MonthFirst,
            None | Some("en" | "en-CA" | "en-PH") => Self::Unknown,
            Some(tag) if ["zh", "ja", "ko"].iter().any(|start| tag.starts_with(start)) => Self::Unknown,
            Some(_) => Self::DayFirst,
        }
    }
}

/// Each whole date in `line`, with its bytes. One that could be either of two days is passed over.
pub fn dates_in(line: &str, order: DayOrder) -> Vec<(Range<usize>, Date)> {
    if !line.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let mut tokens = tokens(line);
    tokens.retain(|token| !LINKING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(&line[token.clone()])));
    let mut dates = Vec::new();
    let mut rest = &tokens[..];
    while let [first, second, third, ..] = rest {
        let parts = [first, second, third].map(|token| &line[token.clone()]);
        let gaps = [&line[first.end..second.start], &line[second.end..third.start]].map(str::trim);
        // As in "Regatta 2024 - April 9".
        let is_parted = line[first.end..third.start].contains(" - ");
        let is_before_a_time = line[third.end..].starts_with(':');
        match date_of(parts, gaps, is_before_a_time, order).filter(|date| date.year() >= FIRST_YEAR && !is_parted) {
            Some(date) => {
                dates.push((first.start..third.end, date));
                rest = &rest[3..];
            }
            None => rest = &rest[1..],
        }
    }
    dates
}

/// The runs of digits and the words. Neighbouring elements often leave no space, as in `PublishedMay 3`.
fn tokens(line: &str) -> Vec<Range<usize>> {
    // Devanagari has signs within its words that are no letters.
    let is_letter = |c: char| c.is_alphabetic() || matches!(c, '\u{900}'..='\u{963}');
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut before = ' ';
    for (at, c) in line.char_indices() {
        let starts_a_word = is_unspaced(c) || is_unspaced(before) || before.is_lowercase() && c.is_uppercase();
        let goes_on =
            c.is_ascii_digit() && before.is_ascii_digit() || is_letter(c) && is_letter(before) && !starts_a_word;
        match tokens.last_mut() {
            Some(last) if goes_on => last.end = at + c.len_utf8(),
            _ if c.is_ascii_digit() || is_letter(c) => tokens.push(at..at + c.len_utf8()),
            _ => {}
        }
        before = c;
    }
    tokens
}

fn date_of(parts: [&str; 3], gaps: [&str; 2], is_before_a_time: bool, order: DayOrder) -> Option<Date> {
    let [first, second, third] = parts;
    if gaps.iter().any(|gap| gap.len() > 8 || gap.contains(['|', ':', '·', '•'])) {
        return None;
    }
    let has_numbers_only = matches!(gaps, ["-", "-"] | ["/", "/"] | [".", "."] | ["年", "月"] | ["년", "월"]);
    if let Some(year) = year(first).filter(|_| first.len() == 4) {
        // The hour may be written on to the day.
        let day = if is_before_a_time && third.len() == 4 { third.get(..2)? } else { third };
        // `2024.1.2` is the number of a version.
        let is_a_version = gaps == [".", "."] && (second.len() < 2 || day.len() < 2) && !is_before_a_time;
        let month = if has_numbers_only && !is_a_version { small(second) } else { None };
        let named_month = || month_named(second).filter(|_| matches!(gaps[0], "" | "." | "-" | "/"));
        return Date::new(year, month.or_else(named_month)?, small(day)?).ok();
    }
    let year = year(third)?;
    match (small(first), small(second)) {
        (Some(day), None) => Date::new(year, month_named(second)?, day).ok(),
        (None, Some(day)) => Date::new(year, month_named(first)?, day).ok(),
        (Some(day), Some(month)) if gaps[0] == "tháng" => Date::new(year, month, day).ok(),
        (Some(a), Some(b)) if has_numbers_only && third.len() == 4 => {
            let order = if gaps[0] == "." { DayOrder::DayFirst } else { order };
            match (Date::new(year, b, a).ok(), Date::new(year, a, b).ok()) {
                (Some(day_first), Some(_)) if order == DayOrder::DayFirst || a == b => Some(day_first),
                (Some(_), Some(month_first)) => (order == DayOrder::MonthFirst).then_some(month_first),
                (day_first, month_first) => day_first.or(month_first),
            }
        }
        _ => None,
    }
}

fn month_named(token: &str) -> Option<i8> {
    if token.starts_with(|c: char| c.is_ascii_digit()) { None } else { month(token) }
}

/// The next element's number may be written on to it, as in `May 3, 20245 min read`.
fn year(token: &str) -> Option<i16> {
    token.get(..4).filter(|_| token.len() <= 6)?.parse().ok()
}

fn small(token: &str) -> Option<i8> {
    if token.len() <= 2 { token.parse().ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(line: &str, language: &str) -> Vec<String> {
        dates_in(line, DayOrder::of(Some(language))).into_iter().map(|(_, date)| date.to_string()).collect()
    }

    #[test]
    fn a_date_is_found_in_each_form() {
        for (line, language) in [
            ("PublishedApril 9th, 20245 min read", "en"),
            ("Tuesday, 09 Apr 2024 10:00", "en"),
            ("04/09/2024", "en-US"),
            ("9/4/2024", "en-GB"),
            ("Stand: 9.4.2024", "en"),
            ("martes 9 de abril de 2024", "es"),
            ("9 апреля 2024 г.", "ru"),
            ("2024 Apr 9;15(1)", "en"),
            ("2024. április 9.", "hu"),
            ("ngày 9 tháng 4 năm 2024", "vi"),
            ("来源：港湾网2024年4月9日 08:10", "zh"),
            ("2024.04.0905:39", "zh"),
            ("2024년 4월 9일", "ko"),
            ("9 अप्रैल 2024", "hi"),
        ] {
            assert_eq!(found(line, language), ["2024-04-09"], "{line}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for line in
            ["04/09/2024", "April 2024", "9 April", "Version 2024.1.2", "30 February 2024", "1 2 2024", "4 May 1821"]
        {
            assert_eq!(found(line, "en"), [""; 0], "{line}");
        }
    }
}
