//! The policy for cooldowns and demotions. The stores keep its rows, and decide nothing.
//!
//! Times are microseconds since 1970, on the store's own clock.

use std::collections::HashMap;
use std::time::Duration;

use bl_types::{Cause, Failure, Outcome};

use crate::clock::{micros, span};

/// How long a source that could not be reached goes last.
pub const DEMOTION: Duration = Duration::from_secs(3600);
/// The longest cooldown, and how long after one the next counts as a repeat.
const DAY: Duration = Duration::from_secs(86_400);
/// A cooldown doubles with each repeat, up to this many times.
const MAX_DOUBLINGS: u32 = 6;
/// A row noted more than this far ahead is from before the clock was set back.
pub const CLOCK_SLACK: i64 = 1_000_000;

/// A source's wish to be left alone.
#[derive(Debug)]
pub struct Refusal {
    outcome: Outcome,
    pub reason: String,
    pub first_length: Duration,
    /// False when the source itself named the time.
    grows_on_repeats: bool,
}

impl Refusal {
    /// `None` for a failure that starts no cooldown.
    pub fn of(failure: &Failure) -> Option<Self> {
        let minutes = match failure.outcome {
            _ if failure.cause == Some(Cause::OneRequest) => return None,
            Outcome::Blocked => 15,
            Outcome::RateLimited if failure.cause == Some(Cause::LongLimit) => 60,
            Outcome::RateLimited => 1,
            Outcome::Quota => 60,
            _ => return None,
        };
        Some(Self {
            outcome: failure.outcome,
            reason: failure.reason.clone(),
            first_length: failure.retry_after.unwrap_or(Duration::from_secs(60 * minutes)).min(DAY),
            grows_on_repeats: failure.retry_after.is_none(),
        })
    }

    /// A wait that came with an answer.
    pub fn pause(length: Duration) -> Self {
        let reason = "it asked for a pause".into();
        Self { outcome: Outcome::RateLimited, reason, first_length: length.min(DAY), grows_on_repeats: false }
    }
}

/// What a store keeps for one account.
#[derive(Clone, Debug, PartialEq)]
pub struct CooldownRow {
    pub noted: i64,
    pub until: i64,
    pub repeats: u32,
    /// An outcome's name.
    pub outcome: String,
    pub reason: String,
}

impl CooldownRow {
    /// Another release may have stored a longer one.
    fn end(&self) -> i64 {
        self.until.min(self.noted.saturating_add(micros(DAY)))
    }

    pub fn forgotten_at(&self) -> i64 {
        self.end().saturating_add(micros(DAY))
    }

    /// A void row counts as none, and may be deleted.
    pub fn is_void(&self, now: i64) -> bool {
        self.noted > now + CLOCK_SLACK || self.forgotten_at() < now
    }
}

/// The account's row once it has refused.
pub fn after_refusal(last: Option<CooldownRow>, refusal: &Refusal, now: i64) -> CooldownRow {
    let (last_end, repeats) = match last.filter(|last| !last.is_void(now)) {
        None => (now, 0),
        // Searches that were in flight together are one refusal, not several.
        Some(last) if last.end() > now => (last.end(), last.repeats),
        Some(last) => (now, last.repeats.saturating_add(1)),
    };
    let repeats = repeats.min(MAX_DOUBLINGS);
    let growth = if refusal.grows_on_repeats { 1 << repeats } else { 1 };
    let until = last_end.max(now + micros((refusal.first_length * growth).min(DAY)));
    CooldownRow { noted: now, until, repeats, outcome: refusal.outcome.name().into(), reason: refusal.reason.clone() }
}

/// The account's row once it has answered. A cooldown that has begun since that search did still stands.
pub fn after_answer(last: Option<CooldownRow>, now: i64) -> Option<CooldownRow> {
    last.filter(|last| !last.is_void(now) && last.end() > now)
}

/// What the state says of the sources, by account.
#[derive(Default)]
pub struct Health {
    pub cooldowns: HashMap<String, Cooldown>,
    /// Their cooldown is over, and their next would be a repeat.
    pub lately_refused: Vec<String>,
    pub demoted: Vec<String>,
}

impl Health {
    pub fn add_row(&mut self, account: String, row: CooldownRow, now: i64) {
        if row.is_void(now) {
            return;
        }
        let left = span(row.end().saturating_sub(now));
        match Outcome::named(&row.outcome) {
            Some(outcome) if !outcome.is_ok() && !left.is_zero() => {
                self.cooldowns.insert(account, Cooldown { outcome, reason: row.reason, left });
            }
            _ => self.lately_refused.push(account),
        }
    }
}

/// A cooldown that is running.
#[derive(Clone, Debug)]
pub struct Cooldown {
    pub outcome: Outcome,
    pub reason: String,
    pub left: Duration,
}

impl Cooldown {
    pub fn failure(&self) -> Failure {
        let reason = format!("in cooldown for {:.0} s more, after: {}", self.left.as_secs_f64().ceil(), self.reason);
        Failure { retry_after: Some(self.left), ..Failure::new(self.outcome, reason).because(Cause::Cooldown) }
    }
}
