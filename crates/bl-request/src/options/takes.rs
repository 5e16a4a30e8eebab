//! The values that an option takes.

use crate::values::{Expected, LONGEST_WAIT, position_in, positive_seconds, seconds, whole};

/// The bounds that `[limits]` may move.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_results: usize,
    pub timeout: f64,
}

impl Limits {
    /// The most that the file may allow.
    pub(crate) const WIDEST: Self = Self { max_results: 50, timeout: LONGEST_WAIT };
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_results: 10, timeout: 30.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Takes {
    /// The least and the most.
    Whole(usize, usize),
    /// A whole number up to `[limits] max_results`.
    ResultCount,
    /// The least and the most.
    Seconds(f64, f64),
    /// Seconds up to `[limits] timeout`.
    Timeout,
    PositiveSeconds,
    Choice(&'static [&'static str]),
    /// The name of a route, which the configuration checks.
    Category,
    /// True or false. Its flag has no value.
    Switch,
    /// Text that the stored type checks. The word stands for it in help.
    Text(&'static str),
    /// As `Text`, in any letter case, given several times or between commas.
    List(&'static str),
    /// As `Text`, given up to so many times. Each keeps its commas and its letter case.
    Texts(&'static str, usize),
}

impl Takes {
    /// With the bound that `limits` sets filled in, so never `ResultCount` or `Timeout`.
    pub fn within(self, limits: &Limits) -> Self {
        match self {
            Self::ResultCount => Self::Whole(1, limits.max_results),
            Self::Timeout => Self::Seconds(1.0, limits.timeout),
            other => other,
        }
    }

    /// The value in its plainest spelling, if it is in range.
    pub(super) fn check(self, value: &str, limits: &Limits) -> Result<String, Expected> {
        const SWITCH: &[&str] = &["true", "false"];
        Ok(match self {
            Self::ResultCount | Self::Timeout => self.within(limits).check(value, limits)?,
            Self::Whole(least, most) => whole(value, least..=most)?.to_string(),
            Self::Seconds(least, most) => seconds(value, least..=most)?.as_secs_f64().to_string(),
            Self::PositiveSeconds => positive_seconds(value)?.as_secs_f64().to_string(),
            Self::Choice(names) => names[position_in(value, names)?].to_owned(),
            Self::Switch => SWITCH[position_in(value, SWITCH)?].to_owned(),
            Self::Text(_) | Self::Texts(..) => value.to_owned(),
            Self::List(_) | Self::Category => value.to_ascii_lowercase(),
        })
    }

    /// For help.
    pub(super) fn range(self, limits: &Limits) -> Option<String> {
        match self {
            Self::ResultCount | Self::Timeout => self.within(limits).range(limits),
            Self::Whole(least, most) => Some(format!("{least} to {most}")),
            Self::Seconds(least, most) => Some(format!("{least} to {most} seconds")),
            Self::PositiveSeconds => Some(format!("above 0 and up to {LONGEST_WAIT} seconds")),
            Self::Choice(names) => Some(names.join(", ")),
            Self::Switch | Self::Category | Self::Text(_) | Self::List(_) | Self::Texts(..) => None,
        }
    }

    /// The word that stands for the value in help.
    pub fn value_name(self) -> &'static str {
        match self {
            Self::Whole(..) | Self::ResultCount => "N",
            Self::Seconds(..) | Self::Timeout | Self::PositiveSeconds => "SECONDS",
            Self::Choice(_) | Self::Category | Self::Switch => "NAME",
            Self::Text(name) | Self::List(name) | Self::Texts(name, _) => name,
        }
    }
}
