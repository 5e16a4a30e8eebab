//! Every scalar option and its range. Flags, the environment and the file all pass through [`Settings::set`].

use std::ops::RangeInclusive;
use std::time::Duration;

use super::filters::{Lang, Region, Since};
use crate::failure::Refusal;
use crate::outcome::ExitCodes;
use crate::parser::text;

/// The longest that any wait may be set to, in seconds.
pub const LONGEST_WAIT: f64 = 3600.0;

pub const MAX_BUDGET: usize = 100_000_000;
pub const MAX_FETCH: usize = 10;

/// The bounds that `[limits]` may move.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_results: usize,
    pub timeout: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_results: 10, timeout: 30.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Enough,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Json,
    Brief,
}

impl Format {
    pub const NAMES: [(&str, Self); 3] = [("markdown", Self::Markdown), ("json", Self::Json), ("brief", Self::Brief)];
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub max_results: usize,
    pub timeout: Duration,
    pub source_timeout: Duration,
    /// Set by a flag, so that it beats a source's own `timeout` in the file.
    pub source_timeout_is_binding: bool,
    pub connect_timeout: Duration,
    pub read_timeout: Duration,
    pub retries: u32,
    pub lang: Option<Lang>,
    pub region: Option<Region>,
    pub since: Option<Since>,
    pub wait: Wait,
    pub max_chars: Option<usize>,
    /// How many of the first results to read.
    pub fetch: usize,
    pub no_cache: bool,
    pub fanout: Option<usize>,
    pub hedge_after: Duration,
    pub grace: Duration,
    pub format: Option<Format>,
    pub exit_codes: ExitCodes,
}

impl Settings {
    pub fn defaults(limits: &Limits) -> Self {
        Self {
            max_results: limits.max_results.min(5),
            timeout: Duration::from_secs_f64(limits.timeout.min(10.0)),
            source_timeout: Duration::from_secs(8),
            source_timeout_is_binding: false,
            connect_timeout: Duration::from_secs(3),
            read_timeout: Duration::from_secs(5),
            retries: 2,
            lang: None,
            region: None,
            since: None,
            wait: Wait::Enough,
            max_chars: None,
            fetch: 0,
            no_cache: false,
            fanout: None,
            hedge_after: Duration::from_millis(1500),
            grace: Duration::from_millis(200),
            format: None,
            exit_codes: ExitCodes::Default,
        }
    }

    pub fn set(&mut self, name: &str, value: &str, limits: &Limits) -> Result<(), Expected> {
        let value = value.trim();
        match name {
            "max_results" => self.max_results = whole(value, 1..=limits.max_results)?,
            "timeout" => self.timeout = seconds(value, 1.0..=limits.timeout)?,
            "source_timeout" => self.source_timeout = positive_seconds(value)?,
            "connect_timeout" => self.connect_timeout = positive_seconds(value)?,
            "read_timeout" => self.read_timeout = positive_seconds(value)?,
            "retries" => self.retries = whole(value, 0..=5)? as u32,
            "lang" => self.lang = Some(Lang::parse(value)?),
            "region" => self.region = Some(Region::parse(value)?),
            "since" => self.since = Some(one_of(value, &Since::NAMES)?),
            "wait" => self.wait = one_of(value, &[("enough", Wait::Enough), ("all", Wait::All)])?,
            "max_chars" => self.max_chars = Some(whole(value, 1..=MAX_BUDGET)?),
            "fetch" => self.fetch = whole(value, 0..=MAX_FETCH)?,
            "no_cache" => self.no_cache = one_of(value, &[("true", true), ("false", false)])?,
            "fanout" => self.fanout = Some(whole(value, 1..=20)?),
            "hedge_after" => self.hedge_after = seconds(value, 0.0..=LONGEST_WAIT)?,
            "grace" => self.grace = seconds(value, 0.0..=LONGEST_WAIT)?,
            "format" => self.format = Some(one_of(value, &Format::NAMES)?),
            "exit_codes" => self.exit_codes = one_of(value, &ExitCodes::NAMES)?,
            _ => return Err(Expected::NoSuchOption),
        }
        Ok(())
    }
}

/// What an option takes, when it was given something else.
#[derive(Debug)]
pub enum Expected {
    Value(String),
    NoSuchOption,
}

impl Expected {
    pub fn refusal(self, label: &str, given: &str) -> Refusal {
        Refusal(match self {
            Self::Value(expected) => format!("{label} must be {expected}, not {:?}", text::excerpt(given, 60)),
            Self::NoSuchOption => format!("there is no option {label}"),
        })
    }
}

pub fn number(value: &str, range: RangeInclusive<f64>, what: &str) -> Result<f64, Expected> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| Expected::Value(format!("{what} from {} to {}", range.start(), range.end())))
}

/// Takes `4.0` too, as models and spreadsheets write it.
pub fn whole(value: &str, range: RangeInclusive<usize>) -> Result<usize, Expected> {
    let number = value.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number >= 0.0);
    let whole = number.map(|number| number as usize).filter(|whole| range.contains(whole));
    whole.ok_or_else(|| Expected::Value(format!("a whole number from {} to {}", range.start(), range.end())))
}

pub fn seconds(value: &str, range: RangeInclusive<f64>) -> Result<Duration, Expected> {
    number(value, range, "a number of seconds").map(|seconds| Duration::from_secs_f64(seconds.abs()))
}

pub fn positive_seconds(value: &str) -> Result<Duration, Expected> {
    let duration = seconds(value, 0.0..=LONGEST_WAIT).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| Expected::Value(format!("a number of seconds above 0 and at most {LONGEST_WAIT}")))
}

pub fn one_of<T: Copy>(value: &str, names: &[(&str, T)]) -> Result<T, Expected> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|(_, found)| *found).ok_or_else(|| {
        let names: Vec<_> = names.iter().map(|(name, _)| *name).collect();
        Expected::Value(format!("one of {}", names.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(name: &str, value: &str) -> Result<Settings, String> {
        let limits = Limits::default();
        let mut settings = Settings::defaults(&limits);
        settings.set(name, value, &limits).map_err(|expected| expected.refusal(name, value).0)?;
        Ok(settings)
    }

    #[test]
    fn values_out_of_range_are_refused_with_the_range() {
        for (name, values, range) in [
            ("max_results", &["0", "11", "2.5", "many", "-1", "1e99", ""][..], "from 1 to 10"),
            ("timeout", &["0.5", "31", "NaN", "inf"], "from 1 to 30"),
            ("read_timeout", &["0", "-0", "-1", "1e-30", "1e300"], "above 0"),
            ("retries", &["6", "-1"], "from 0 to 5"),
            ("since", &["decade"], "day, week, month, year"),
        ] {
            for value in values {
                let message = set(name, value).unwrap_err();
                assert!(message.starts_with(name) && message.contains(range), "{message}");
            }
        }
    }

    #[test]
    fn values_are_taken_as_people_write_them() {
        assert_eq!(set("max_results", " 4.0").unwrap().max_results, 4);
        assert_eq!(set("since", "Week").unwrap().since, Some(Since::Week));
        assert_eq!(set("grace", "-0").unwrap().grace, Duration::ZERO);
    }
}
