//! The times between which a page must have been published.

use bl_text::dates::Published;
use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use crate::values::{Expected, position_in};

/// How recent a page must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Since {
    /// From the last 24 hours.
    Day,
    /// From the last 7 days.
    Week,
    /// From the last 31 days.
    Month,
    /// From the last 366 days.
    Year,
}

/// A [`Since`] as sources use it. It is a type of its own so that these methods are not public API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period(pub Since);

impl Period {
    const ALL: [Self; 4] = [Self(Since::Day), Self(Since::Week), Self(Since::Month), Self(Since::Year)];
    pub const NAMES: [&str; 4] = ["day", "week", "month", "year"];

    /// Picks from a source's spellings of day, week, month and year.
    pub fn pick<T: Copy>(self, spellings: [T; 4]) -> T {
        spellings[self.0 as usize]
    }

    pub fn name(self) -> &'static str {
        self.pick(Self::NAMES)
    }

    /// The longest month and year, so that we never remove what a source's own filter let through.
    pub fn start(self, now: Timestamp) -> Timestamp {
        now.checked_sub(SignedDuration::from_hours(24 * self.pick([1, 7, 31, 366]))).unwrap_or(Timestamp::MIN)
    }
}

/// A calendar date from 1900 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(pub Date);

impl Day {
    /// Takes the date of a whole timestamp too, as models write one.
    pub fn parse(text: &str) -> Result<Self, Expected> {
        let date = text.split(['T', ' ']).next().and_then(|date| Date::strptime("%Y-%m-%d", date).ok());
        let date = date.filter(|date| (1900..=3000).contains(&date.year()));
        date.map(Self).ok_or_else(|| Expected("a date such as 2026-01-31".into()))
    }

    /// Its first moment in UTC.
    pub fn start(self) -> Timestamp {
        Offset::UTC.to_timestamp(self.0.into()).unwrap_or_default()
    }

    pub fn end(self) -> Timestamp {
        self.start() + SignedDuration::from_secs(86_399)
    }

    pub fn of(time: Timestamp) -> Self {
        Self(Offset::UTC.to_datetime(time).date())
    }

    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0.tomorrow().unwrap_or(self.0))
    }

    pub fn iso(self) -> String {
        self.0.to_string()
    }
}

/// What `since` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Period(Period),
    Day(Day),
}

impl Start {
    pub fn parse(text: &str) -> Result<Self, Expected> {
        if let Ok(position) = position_in(text, &Period::NAMES) {
            return Ok(Self::Period(Period::ALL[position]));
        }
        let expected = || format!("one of {}, or a date such as 2026-01-31", Period::NAMES.join(", "));
        Day::parse(text).map(Self::Day).map_err(|_| Expected(expected()))
    }

    pub fn text(self) -> String {
        match self {
            Self::Period(period) => period.name().to_owned(),
            Self::Day(day) => day.iso(),
        }
    }

    pub fn time(self, now: Timestamp) -> Timestamp {
        match self {
            Self::Period(period) => period.start(now),
            Self::Day(day) => day.start(),
        }
    }

    /// The shortest period that holds all the time since, however a source counts its months and years.
    pub fn within_period(self, now: Timestamp) -> Option<Period> {
        let Self::Day(day) = self else { return None };
        let days = now.duration_since(day.start()).as_hours() / 24 + 1;
        Period::ALL.into_iter().find(|period| days < period.pick([1, 7, 28, 365]))
    }
}

/// Both ends count as within.
#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    pub since: Option<Start>,
    pub until: Option<Day>,
}

impl Times {
    pub fn allow(self, published: Published, now: Timestamp) -> bool {
        !self.is_too_old(published, now) && !self.is_too_new(published)
    }

    pub fn is_too_new(self, published: Published) -> bool {
        self.until.is_some_and(|until| published.date() > until.0)
    }

    /// A date is compared with the date as it was written, in whatever zone.
    pub fn is_too_old(self, published: Published, now: Timestamp) -> bool {
        match self.since {
            Some(Start::Period(period)) => published.is_surely_before(period.start(now)),
            Some(Start::Day(day)) => published.date() < day.0,
            None => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Timestamp = Timestamp::constant(1_772_740_800, 0); // 2026-03-05T20:00:00Z

    #[test]
    fn both_dates_are_within() {
        let times = Times { since: Start::parse("2026-01-01").ok(), until: Day::parse("2026-1-31T00:00:00Z").ok() };
        let dates = ["2025-12-31", "2026-01-01T00:30:00+08:00", "2026-01-31T23:00:00-08:00", "2026-02-01"];
        let allowed = dates.map(|date| times.allow(Published::parse(date, NOW).unwrap(), NOW));
        assert_eq!(allowed, [false, true, true, false]);
    }

    #[test]
    fn what_is_no_date_is_refused() {
        for text in ["", "2026", "2026-02-30", "01/02/2026", "26-01-31", "9999-12-31", "decade"] {
            assert!(Start::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_period_that_stands_in_for_a_date_loses_nothing() {
        let period = |text| Start::parse(text).unwrap().within_period(NOW).map(Period::name);
        let dates = ["2026-03-05", "2026-02-26", "2026-02-05", "2025-01-01"];
        assert_eq!(dates.map(period), [Some("week"), Some("month"), Some("year"), None]);
    }
}
