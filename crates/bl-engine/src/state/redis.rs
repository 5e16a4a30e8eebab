//! The cache, pacing, cooldowns and demotions, in Redis. The logic is in `redis.lua`, where it is atomic.

use std::time::Duration;

use bl_core::outcome::Outcome;
use bl_core::sources::Pace;
use redis::{Client, Connection, FromRedisValue, RedisResult, Script, ToRedisArgs};

use super::file::{micros, span};
use super::store::{CacheEntry, DAY, DEMOTION, Health, Lesson, MAX_DOUBLINGS, Slot, Store, Stored, windows};

/// For connecting, and for each reply.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Redis {
    connection: Connection,
    script: Script,
}

impl Redis {
    pub fn open(url: &str) -> Stored<Self> {
        let connect = || -> RedisResult<_> {
            let connection = Client::open(url)?.get_connection_with_timeout(PATIENCE)?;
            connection.set_read_timeout(Some(PATIENCE))?;
            connection.set_write_timeout(Some(PATIENCE)).map(|()| connection)
        };
        Ok(Self { connection: connect().map_err(describe)?, script: Script::new(include_str!("redis.lua")) })
    }

    fn run<T: FromRedisValue>(&mut self, operation: impl ToRedisArgs) -> Stored<T> {
        self.script.arg(operation).invoke(&mut self.connection).map_err(describe)
    }
}

fn describe(error: redis::RedisError) -> String {
    if error.is_timeout() { format!("no answer within {} ms", PATIENCE.as_millis()) } else { error.to_string() }
}

fn millis(span: Duration) -> u64 {
    span.as_millis() as u64
}

impl Store for Redis {
    fn cached(&mut self, key: &str) -> Stored<Option<(String, Duration)>> {
        let entry: Option<(String, i64)> = self.run(("cached", key))?;
        Ok(entry.map(|(report, age)| (report, span(age.saturating_mul(1000)))))
    }

    fn health(&mut self) -> Stored<Health> {
        let (cooldowns, demoted): (Vec<(String, i64, String, String)>, _) = self.run("health")?;
        let mut health = Health { demoted, ..Health::default() };
        for (account, left, outcome, reason) in cooldowns {
            health.add_cooldown(account, Outcome::named(&outcome), reason, span(left.saturating_mul(1000)));
        }
        Ok(health)
    }

    fn book(&mut self, account: &str, paces: &[Pace], patience: Duration) -> Stored<Slot> {
        let windows: Vec<_> = windows(paces).map(|(requests, per)| (requests, micros(per))).collect();
        Ok(match self.run(("book", account, micros(patience), windows))? {
            (wait, Some(id)) => Slot::Booked { wait: span(wait), id },
            (wait, None) => Slot::TooLate(span(wait)),
        })
    }

    fn learn(&mut self, lessons: &[(String, Lesson)], entry: Option<&CacheEntry>) -> Stored<()> {
        lessons.iter().try_for_each(|(account, lesson)| match lesson {
            Lesson::Refused { rest, doubles } => {
                let growth = (doubles, MAX_DOUBLINGS, millis(DAY));
                self.run(("refused", account, rest.outcome.name(), &rest.reason, millis(rest.left), growth))
            }
            Lesson::Answered => self.run(("answered", account)),
            Lesson::Unreachable => self.run(("unreachable", account, millis(DEMOTION))),
            Lesson::Reached => self.run(("reached", account)),
            Lesson::SlotUnused(at) => self.run(("slot_unused", account, at)),
        })?;
        entry.map_or(Ok(()), |entry| self.run(("cache", &entry.key, &entry.report, millis(entry.ttl))))
    }

    fn clear_cache(&mut self) -> Stored<()> {
        self.run("clear_cache")
    }

    fn reset(&mut self) -> Stored<()> {
        self.run("reset")
    }
}
