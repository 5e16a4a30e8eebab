//! Publication dates, from each source's form to ISO 8601. What is ambiguous or vague gives no date.

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

const MAX_DATE_BYTES: usize = 64;
const MINUTES_A_DAY: i64 = 24 * 60;
const BEIJING: Offset = Offset::constant(8);
/// A time with no zone is at its latest here.
const WESTERNMOST: Offset = Offset::constant(-12);

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];

/// As precise as the source was, and no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Published {
    Day(Date),
    Local(DateTime),
    Exact(DateTime, Offset),
}

impl Published {
    pub fn parse(text: &str, now: Timestamp) -> Option<Self> {
        let text = text.trim();
        if text.is_empty() || text.len() > MAX_DATE_BYTES {
            return None;
        }
        let found = unix(text)
            .or_else(|| iso(text))
            .or_else(|| rfc2822(text))
            .or_else(|| year_first(text))
            .or_else(|| with_month_name(text))
            .or_else(|| relative(text, now))?;
        // Services write these for "unknown".
        let date = found.date();
        (date.year() >= 1000 && date != Date::constant(1970, 1, 1)).then_some(found)
    }

    /// Whether it is before `start` wherever on earth it was written.
    pub fn is_surely_before(self, start: Timestamp) -> bool {
        let offset = if let Self::Exact(_, offset) = self { offset } else { WESTERNMOST };
        offset.to_timestamp(self.latest_local()).is_ok_and(|latest| latest < start)
    }

    /// Where it was written.
    pub fn date(self) -> Date {
        self.latest_local().date()
    }

    fn latest_local(self) -> DateTime {
        match self {
            Self::Day(date) => date.at(23, 59, 59, 0),
            Self::Local(time) | Self::Exact(time, _) => time,
        }
    }

    pub fn iso(self) -> String {
        match self {
            Self::Day(date) => date.to_string(),
            Self::Local(time) => format!("{time:.0}"),
            Self::Exact(time, Offset::UTC) => format!("{time:.0}Z"),
            Self::Exact(time, offset) => format!("{:.0}", Pieces::from(time).with_offset(offset)),
        }
    }
}

/// Splits off the date that engines put before a snippet: `Apr 9, 2026 · …` or `2026年4月9日 - …`.
pub fn split_leading(snippet: &str, now: Timestamp) -> Option<(&str, &str)> {
    let mut splits = [" · ", " - ", " — "].into_iter().filter_map(|separator| snippet.split_once(separator));
    splits.find(|(date, _)| Published::parse(date, now).is_some())
}

fn unix(text: &str) -> Option<Published> {
    let number = text.parse().ok()?;
    let time = match text.len() {
        9 | 10 => Timestamp::from_second(number),
        12 | 13 => Timestamp::from_millisecond(number),
        _ => return None,
    };
    Some(Published::Exact(Offset::UTC.to_datetime(time.ok()?), Offset::UTC))
}

fn iso(text: &str) -> Option<Published> {
    let pieces = Pieces::parse(text).ok()?;
    Some(match (pieces.time().map(|time| pieces.date().to_datetime(time)), pieces.to_numeric_offset()) {
        (Some(time), Some(offset)) => Published::Exact(time, offset),
        (Some(time), None) => Published::Local(time),
        (None, _) => Published::Day(pieces.date()),
    })
}

fn rfc2822(text: &str) -> Option<Published> {
    let time = jiff::fmt::rfc2822::DateTimeParser::new().relaxed_weekday(true).parse_zoned_datetime(text).ok()?;
    Some(Published::Exact(time.datetime(), time.offset()))
}

/// `2025-4-24`, `2025/04/24 11:58`, `2025年4月24日`.
fn year_first(text: &str) -> Option<Published> {
    let parts: Vec<_> =
        text.split(['-', '/', '.', ' ', ':', '年', '月', '日']).filter(|part| !part.is_empty()).collect();
    let (year, rest) = parts.split_first().filter(|(year, _)| year.len() == 4)?;
    let numbers = rest.iter().map(|part| part.parse().ok()).collect::<Option<Vec<i8>>>()?;
    let year = year.parse().ok()?;
    match numbers[..] {
        [month, day] => Date::new(year, month, day).map(Published::Day).ok(),
        [month, day, hour, minute] => DateTime::new(year, month, day, hour, minute, 0, 0).map(Published::Local).ok(),
        [month, day, hour, minute, second] => {
            DateTime::new(year, month, day, hour, minute, second, 0).map(Published::Local).ok()
        }
        _ => None,
    }
}

/// `Jun 1, 2023`, `1 June 2023`, `16. Aug. 2019`.
fn with_month_name(text: &str) -> Option<Published> {
    let text = text.to_lowercase();
    let parts: Vec<_> = text.split([' ', ',', '.']).filter(|part| !part.is_empty()).collect();
    let [first, second, year] = parts[..] else { return None };
    let (month, day) = match month_named(first) {
        Some(month) => (month, second),
        None => (month_named(second)?, first),
    };
    Date::new(year.parse().ok()?, month, day.parse().ok()?).map(Published::Day).ok()
}

/// From 1, for an English name or its first three letters or more.
pub fn month_named(name: &str) -> Option<i8> {
    let is_it =
        |month: &&str| name.len() >= 3 && month.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    MONTHS.iter().position(is_it).map(|place| place as i8 + 1)
}

/// `3 hours ago`, `2 天之前` and `昨天` name a day. Weeks and months ago name none.
fn relative(text: &str, now: Timestamp) -> Option<Published> {
    let day = |minutes: i64, offset: Offset| {
        let then = now.checked_sub(SignedDuration::from_mins(minutes)).ok()?;
        Some(Published::Day(offset.to_datetime(then).date()))
    };
    let named = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':' || c == ' ');
    if let Some(days) = ["今天", "昨天", "前天"].iter().position(|name| *name == named) {
        return day(days as i64 * MINUTES_A_DAY, BEIJING);
    }
    let (count, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let count = i64::from(count.parse::<u16>().ok()?);
    match unit.trim().replace("s ago", " ago").replace("之前", "前").as_str() {
        "min ago" | "minute ago" => day(count, Offset::UTC),
        "hour ago" => day(count * 60, Offset::UTC),
        "day ago" => day(count * MINUTES_A_DAY, Offset::UTC),
        "分钟前" | "分鐘前" => day(count, BEIJING),
        "小时前" | "小時前" => day(count * 60, BEIJING),
        "天前" => day(count * MINUTES_A_DAY, BEIJING),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn now() -> Timestamp {
        "2026-03-05T20:00:00Z".parse().unwrap()
    }

    #[test]
    fn each_form_keeps_its_precision() {
        for (text, iso) in [
            ("2024-01-18T00:00:00.000Z", "2024-01-18T00:00:00Z"),
            ("2026-07-23T15:48:29+08:00", "2026-07-23T15:48:29+08:00"),
            ("2025-06-05T00:00:00.0000000", "2025-06-05T00:00:00"),
            ("2025-04-27 18:02:00", "2025-04-27T18:02:00"),
            ("2025-5-20 11:58", "2025-05-20T11:58:00"),
            ("2025-4-24", "2025-04-24"),
            ("2024年9月5日", "2024-09-05"),
            ("Mon, 14 Jul 2026 04:08:56 GMT", "2026-07-14T04:08:56Z"),
            ("Sept 1, 2023", "2023-09-01"),
            ("16. Aug. 2019", "2019-08-16"),
            ("1700000000", "2023-11-14T22:13:20Z"),
            ("1700000000000", "2023-11-14T22:13:20Z"),
            ("10 hours ago", "2026-03-05"),
            ("3 days ago", "2026-03-02"),
            ("2 天之前", "2026-03-04"),
            ("昨天15:56", "2026-03-05"),
        ] {
            assert_eq!(Published::parse(text, now()).map(Published::iso).as_deref(), Some(iso), "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for text in [
            "",
            "N/A",
            "2023",
            "4月23日",
            "01/02/2024",
            "Jun 2023",
            "Jun 1, 23",
            "2025-02-30",
            "4 weeks ago",
            "3个月前",
            "0",
            "1970-01-01T00:00:00Z",
            "0001-01-01T00:00:00",
            "99999999999999999999 days ago",
        ] {
            assert_eq!(Published::parse(text, now()), None, "{text}");
        }
    }

    #[test]
    fn a_day_is_old_only_once_it_is_over_everywhere() {
        let is_old =
            |text| Published::parse(text, now()).unwrap().is_surely_before("2026-03-05T11:00:00Z".parse().unwrap());
        assert_eq!(["2026-03-03", "2026-03-04", "2026-03-05T10:00:00Z"].map(is_old), [true, false, true]);
    }

    #[test]
    fn only_a_date_is_split_from_a_snippet() {
        assert_eq!(split_leading("Apr 9, 2026 · Kilns - a guide", now()), Some(("Apr 9, 2026", "Kilns - a guide")));
        assert_eq!(split_leading("Kilns - a guide", now()), None);
    }
}
