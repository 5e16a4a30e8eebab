//! What searches share with one another, and the interface of a place that keeps it.
//!
//! Every call is atomic, and times are spans on the store's own clock, so that machines need not agree on theirs.

use std::collections::HashMap;
use std::time::Duration;

use bl_core::failure::Failure;
use bl_core::outcome::Outcome;
use bl_core::sources::Pace;

pub const DEMOTION: Duration = Duration::from_secs(3600);
/// A cooldown doubles with each repeat, up to this many times.
pub const MAX_DOUBLINGS: u32 = 6;
/// The longest cooldown, and how long after one the next counts as a repeat.
pub const DAY: Duration = Duration::from_secs(86_400);

/// The error is a reason for the user.
pub type Stored<T> = Result<T, String>;

pub trait Store: Send {
    /// The entry, and its age.
    fn cached(&mut self, key: &str) -> Stored<Option<(String, Duration)>>;

    fn health(&mut self) -> Stored<Health>;

    /// Takes the first slot that keeps to every one of `paces`, unless it is further off than `patience`.
    fn book(&mut self, account: &str, paces: &[Pace], patience: Duration) -> Stored<Slot>;

    fn learn(&mut self, lessons: &[(String, Lesson)], entry: Option<&CacheEntry>) -> Stored<()>;

    fn clear_cache(&mut self) -> Stored<()>;

    /// Lifts cooldowns, demotions and booked slots.
    fn reset(&mut self) -> Stored<()>;
}

pub struct CacheEntry {
    pub key: String,
    pub report: String,
    pub ttl: Duration,
}

/// By account.
#[derive(Default)]
pub struct Health {
    pub rests: HashMap<String, Rest>,
    /// Their next cooldown would be a repeat.
    pub on_probation: Vec<String>,
    pub demoted: Vec<String>,
}

impl Health {
    pub fn add_cooldown(&mut self, account: String, outcome: Option<Outcome>, reason: String, left: Duration) {
        match outcome.filter(|outcome| !outcome.is_ok() && !left.is_zero()) {
            Some(outcome) => drop(self.rests.insert(account, Rest { outcome, reason, left })),
            None => self.on_probation.push(account),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Rest {
    pub outcome: Outcome,
    pub reason: String,
    pub left: Duration,
}

impl Rest {
    pub fn failure(&self) -> Failure {
        let reason = format!("in cooldown for {:.0} s more, after: {}", self.left.as_secs_f64().ceil(), self.reason);
        Failure { retry_after: Some(self.left), ..Failure::new(self.outcome, reason) }
    }
}

#[derive(Debug, Default, PartialEq)]
pub enum Slot {
    /// No store could keep the pace.
    #[default]
    Free,
    Booked {
        wait: Duration,
        id: i64,
    },
    TooLate(Duration),
}

/// What one search found out about a source.
#[derive(Debug)]
pub enum Lesson {
    /// `doubles` is false when the source itself named the time.
    Refused {
        rest: Rest,
        doubles: bool,
    },
    Answered,
    Unreachable,
    Reached,
    SlotUnused(i64),
}

impl Lesson {
    pub fn from_failure(failure: &Failure) -> Option<Self> {
        let minutes = match failure.outcome {
            _ if failure.concerns_one_request => return None,
            Outcome::Blocked => 15,
            Outcome::RateLimited => 1,
            Outcome::Quota => 60,
            _ => return None,
        };
        let left = failure.retry_after.unwrap_or(Duration::from_secs(60 * minutes)).min(DAY);
        let rest = Rest { outcome: failure.outcome, reason: failure.reason.clone(), left };
        Some(Self::Refused { rest, doubles: failure.retry_after.is_none() })
    }

    pub fn from_pause(left: Duration) -> Self {
        let rest = Rest { outcome: Outcome::RateLimited, reason: "it asked for a pause".into(), left: left.min(DAY) };
        Self::Refused { rest, doubles: false }
    }
}

/// Paces as "at most so many in any span this long". A limit by the second is spread evenly; one by the minute,
/// hour or day allows a burst, or a single search would wait for minutes.
pub fn windows(paces: &[Pace]) -> impl Iterator<Item = (u32, Duration)> {
    let window = |pace: &Pace| match pace.per <= Duration::from_secs(1) {
        true => (1, pace.per / pace.requests),
        false => (pace.requests, pace.per),
    };
    // The last keeps slots in order, and apart.
    paces.iter().map(window).chain([(1, Duration::from_micros(1))])
}
