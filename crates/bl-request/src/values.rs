//! Reading one value within its range, and saying what was expected instead.

use std::ops::RangeInclusive;
use std::time::Duration;

use bl_text::plain;
use bl_types::Error;

/// The longest that any wait may be set to, in seconds.
pub const LONGEST_WAIT: f64 = 3600.0;

/// What an option takes, when it was given something else.
#[derive(Debug)]
pub struct Expected(pub String);

impl Expected {
    pub fn error(self, label: &str, given: &str) -> Error {
        let Self(expected) = self;
        Error::request(format!("{label} must be {expected}, not {:?}", plain::excerpt(given, 60)))
    }
}

pub fn number(value: &str, range: RangeInclusive<f64>, what: &str) -> Result<f64, Expected> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| Expected(format!("{what} from {} to {}", range.start(), range.end())))
}

/// Takes `4.0` too, as models and spreadsheets write it.
pub fn whole(value: &str, range: RangeInclusive<usize>) -> Result<usize, Expected> {
    let number = value.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number >= 0.0);
    let whole = number.map(|number| number as usize).filter(|whole| range.contains(whole));
    whole.ok_or_else(|| Expected(format!("a whole number from {} to {}", range.start(), range.end())))
}

pub fn seconds(value: &str, range: RangeInclusive<f64>) -> Result<Duration, Expected> {
    number(value, range, "a number of seconds").map(|seconds| Duration::from_secs_f64(seconds.abs()))
}

pub fn positive_seconds(value: &str) -> Result<Duration, Expected> {
    let duration = seconds(value, 0.0..=LONGEST_WAIT).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| Expected(format!("a number of seconds above 0 and at most {LONGEST_WAIT}")))
}

pub fn one_of<T: Copy>(value: &str, names: &[(&str, T)]) -> Result<T, Expected> {
    let all: Vec<_> = names.iter().map(|(name, _)| *name).collect();
    Ok(names[position_in(value, &all)?].1)
}

/// Letter case does not matter.
pub fn position_in(value: &str, names: &[&str]) -> Result<usize, Expected> {
    let position = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    position.ok_or_else(|| Expected(format!("one of {}", names.join(", "))))
}

pub(crate) fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
