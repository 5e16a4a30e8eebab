//! Writes a date or a time, which a sheet stores as a count of days.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::code::{CodePart, DateUnit};
use super::number::sign;

const SECONDS_A_DAY: i64 = 86_400;
/// The count of 29 February 1900, a day that Excel has and the calendar lacks.
const FALSE_LEAP_DAY: i64 = 60;
const MAX_DAYS: f64 = 3e6;

/// The year from which a workbook counts days.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Epoch {
    #[default]
    From1900,
    From1904,
}

/// `None` if the value is no date.
pub fn write(tokens: &[CodePart], days: f64, epoch: Epoch) -> Option<String> {
    let has = |wanted| tokens.iter().any(|token| matches!(token, CodePart::Date(unit, _) if *unit == wanted));
    let has_a_day = tokens.iter().any(|token| matches!(token, CodePart::Date(DateUnit::Day, 1..=2)));
    let has_a_date = [DateUnit::Year, DateUnit::Month, DateUnit::Day, DateUnit::ChineseWeekday].into_iter().any(has);
    if !(0.0..MAX_DAYS).contains(&days) {
        return None;
    }
    let decimals = tokens.iter().filter(|token| **token == CodePart::Digit('0')).count().min(3);
    let ticks_a_second = 10_i64.pow(decimals as u32);
    let ticks = (days * (SECONDS_A_DAY * ticks_a_second) as f64).round() as i64;
    let seconds = ticks / ticks_a_second;
    let decimals = format!("{:0decimals$}", ticks % ticks_a_second);
    let day = day_of(seconds / SECONDS_A_DAY, epoch);
    let is_in_words = tokens.iter().any(|token| match token {
        CodePart::Literal(letter) => letter.is_alphabetic() && !letter.is_ascii(),
        _ => matches!(token, CodePart::Date(DateUnit::ChineseWeekday, _)),
    });
    // 3/4/25 is another day in each country, and the sheet shows it by its reader's settings.
    if has_a_day && has(DateUnit::Month) && !is_in_words {
        let mut clock = format!("{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60);
        if has(DateUnit::Second) {
            clock += &format!(":{:02}", seconds % 60);
        }
        if ticks_a_second > 1 {
            clock += &format!(".{decimals}");
        }
        return match day {
            Some(day) if has(DateUnit::Hour) && seconds % SECONDS_A_DAY > 0 => Some(format!("{day} {clock}")),
            Some(day) => Some(day.to_string()),
            None => (has(DateUnit::Hour) && days < 1.0).then_some(clock),
        };
    }
    let day = if has_a_date { day? } else { Date::ZERO };
    Some(as_coded(tokens, day, seconds, &decimals))
}

fn day_of(count: i64, epoch: Epoch) -> Option<Date> {
    let start = match (epoch, count) {
        (Epoch::From1904, _) => date(1904, 1, 1),
        (Epoch::From1900, 0 | FALSE_LEAP_DAY) => return None,
        (Epoch::From1900, ..FALSE_LEAP_DAY) => date(1899, 12, 31),
        (Epoch::From1900, _) => date(1899, 12, 30),
    };
    start.checked_add(count.days()).ok()
}

fn as_coded(tokens: &[CodePart], day: Date, seconds: i64, decimals: &str) -> String {
    let hour = seconds / 3600 % 24;
    let has_noon = tokens.iter().any(|token| matches!(token, CodePart::Noon(_)));
    let mut decimals = decimals.chars();
    let mut text = String::new();
    for token in tokens {
        let named = |pattern: &str| day.strftime(pattern).to_string();
        text += &match *token {
            // With two digits, `Mar-24` would read as a day.
            CodePart::Date(DateUnit::Year, _) => day.year().to_string(),
            CodePart::Date(DateUnit::Month, 4) => named("%B"),
            CodePart::Date(DateUnit::Month, 3..) => named("%b"),
            CodePart::Date(DateUnit::Month, width) => format!("{:0width$}", day.month()),
            CodePart::Date(DateUnit::Day, 4..) => named("%A"),
            CodePart::Date(DateUnit::Day, 3) => named("%a"),
            CodePart::Date(DateUnit::Day, width) => format!("{:0width$}", day.day()),
            CodePart::Date(DateUnit::ChineseWeekday, letters) => {
                let name = ["日", "一", "二", "三", "四", "五", "六"][day.weekday().to_sunday_zero_offset() as usize];
                if letters > 3 { format!("星期{name}") } else { name.into() }
            }
            CodePart::Date(DateUnit::Hour, width) if has_noon => format!("{:0width$}", (hour + 11) % 12 + 1),
            CodePart::Date(DateUnit::Hour, width) => format!("{hour:0width$}"),
            CodePart::Date(DateUnit::Minute, width) => format!("{:0width$}", seconds / 60 % 60),
            CodePart::Date(DateUnit::Second, width) => format!("{:0width$}", seconds % 60),
            CodePart::Elapsed(DateUnit::Hour, width) => format!("{:0width$}", seconds / 3600),
            CodePart::Elapsed(DateUnit::Minute, width) => format!("{:0width$}", seconds / 60),
            CodePart::Elapsed(_, width) => format!("{seconds:0width$}"),
            CodePart::Noon(words) => words[usize::from(hour >= 12)].into(),
            CodePart::Digit(_) => decimals.next().unwrap_or('0').into(),
            CodePart::Comma => ",".into(),
            _ => sign(token).map(String::from).unwrap_or_default(),
        };
    }
    text
}
