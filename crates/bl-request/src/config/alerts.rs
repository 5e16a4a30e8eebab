//! `[alerts]`: when the history is cause for alarm.

use bl_types::Error;

use super::file::{File, checked};
use super::hints;
use crate::values::number;

/// One for each alert, by the name of its rule.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    pub failure_rate: f64,
    pub timeouts: f64,
    pub auth_or_quota: f64,
    pub remote_errors: f64,
    pub bad_responses: f64,
    pub layout_inferred: f64,
    pub slow_source: f64,
    pub no_data: f64,
    /// Below this many searches, a share of them means little.
    pub min_searches: f64,
}

impl Thresholds {
    pub(super) fn read(file: &File) -> Result<Self, Error> {
        let mut given = file.alerts.clone();
        let mut take = |name: &str, default: f64, most: f64| {
            let value = given.remove(name);
            let value = checked(&value, &format!("[alerts] {name}"), |text| number(text, 0.0..=most, "a number"));
            value.map(|value| value.unwrap_or(default))
        };
        let thresholds = Self {
            failure_rate: take("failure_rate", 0.2, 1.0)?,
            timeouts: take("timeouts", 0.1, 1.0)?,
            auth_or_quota: take("auth_or_quota", 1.0, 1e9)?,
            remote_errors: take("remote_errors", 2.0, 1e9)?,
            bad_responses: take("bad_responses", 0.2, 1.0)?,
            layout_inferred: take("layout_inferred", 1.0, 1e9)?,
            slow_source: take("slow_source", 3.0, 3600.0)?,
            no_data: take("no_data", 1.0, 1e9)?,
            min_searches: take("min_searches", 10.0, 1e9)?,
        };
        match given.first_key_value() {
            Some((name, _)) => {
                let hint = hints::for_key(name, thresholds.by_name().map(|(name, _)| name));
                Err(Error::config(format!("there is no option [alerts] {name}{hint}")))
            }
            None => Ok(thresholds),
        }
    }

    pub(crate) fn by_name(&self) -> [(&'static str, f64); 9] {
        [
            ("failure_rate", self.failure_rate),
            ("timeouts", self.timeouts),
            ("auth_or_quota", self.auth_or_quota),
            ("remote_errors", self.remote_errors),
            ("bad_responses", self.bad_responses),
            ("layout_inferred", self.layout_inferred),
            ("slow_source", self.slow_source),
            ("no_data", self.no_data),
            ("min_searches", self.min_searches),
        ]
    }
}
