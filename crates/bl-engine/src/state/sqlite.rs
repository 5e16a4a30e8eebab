//! The cache, pacing, cooldowns and demotions, in SQLite.

use std::time::Duration;

use bl_core::outcome::Outcome;
use bl_core::sources::Pace;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::file::{Database, micros, span};
use super::store::{CacheEntry, DAY, DEMOTION, Health, Lesson, MAX_DOUBLINGS, Rest, Slot, Store, Stored, windows};

const MAX_CACHE_BYTES: i64 = 32 << 20;
/// A row noted later than this is from before the clock was set back.
const CLOCK_SLACK: i64 = 1_000_000;

impl Store for Database {
    fn cached(&mut self, key: &str) -> Stored<Option<(String, Duration)>> {
        self.read(|db, now| {
            let mut find =
                db.prepare_cached("SELECT report, noted FROM cache WHERE key = ? AND noted <= ? AND until > ?")?;
            let entry = params![key, now + CLOCK_SLACK, now];
            find.query_row(entry, |row| Ok((row.get(0)?, span(now.saturating_sub(row.get(1)?))))).optional()
        })
    }

    fn health(&mut self) -> Stored<Health> {
        self.read(|db, now| {
            let mut health = Health::default();
            // Another release may have stored a longer one.
            let mut cooldowns = db.prepare_cached(
                "SELECT account, min(until, noted + ?), outcome, reason FROM cooldowns WHERE noted <= ?",
            )?;
            let mut rows = cooldowns.query([micros(DAY), now + CLOCK_SLACK])?;
            while let Some(row) = rows.next()? {
                let left = span(row.get::<_, i64>(1)?.saturating_sub(now));
                health.add_cooldown(row.get(0)?, Outcome::named(&row.get::<_, String>(2)?), row.get(3)?, left);
            }
            let mut demotions = db.prepare_cached("SELECT account FROM demotions WHERE noted BETWEEN ? AND ?")?;
            let demoted = demotions.query_map([now - micros(DEMOTION), now + CLOCK_SLACK], |row| row.get(0))?;
            Ok(Health { demoted: demoted.collect::<Result<_>>()?, ..health })
        })
    }

    fn book(&mut self, account: &str, paces: &[Pace], patience: Duration) -> Stored<Slot> {
        self.write(|db, now| {
            let longest = paces.iter().map(|pace| pace.per).max().unwrap_or_default();
            let mut forget = db.prepare_cached("DELETE FROM slots WHERE account = ? AND (at < ? OR noted > ?)")?;
            forget.execute(params![account, now - micros(longest), now + CLOCK_SLACK])?;
            let mut earlier =
                db.prepare_cached("SELECT at FROM slots WHERE account = ? ORDER BY at DESC LIMIT 1 OFFSET ?")?;
            let mut at = now;
            for (requests, per) in windows(paces) {
                let oldest: Option<i64> =
                    earlier.query_row(params![account, requests - 1], |row| row.get(0)).optional()?;
                at = oldest.map_or(at, |oldest| at.max(oldest.saturating_add(micros(per))));
            }
            let wait = span(at - now);
            if wait > patience {
                return Ok(Slot::TooLate(wait));
            }
            db.prepare_cached("INSERT INTO slots VALUES (?, ?, ?)")?.execute(params![account, at, now])?;
            Ok(Slot::Booked { wait, id: at })
        })
    }

    fn learn(&mut self, lessons: &[(String, Lesson)], entry: Option<&CacheEntry>) -> Stored<()> {
        self.write(|db, now| learn_all(db, now, lessons, entry))
    }

    fn clear_cache(&mut self) -> Stored<()> {
        self.write(|db, _| db.execute_batch("DELETE FROM cache"))
    }

    fn reset(&mut self) -> Stored<()> {
        self.write(|db, _| db.execute_batch("DELETE FROM cooldowns; DELETE FROM demotions; DELETE FROM slots"))
    }
}

pub fn learn_all(db: &Connection, now: i64, lessons: &[(String, Lesson)], entry: Option<&CacheEntry>) -> Result<()> {
    lessons.iter().try_for_each(|(account, lesson)| learn(db, now, account, lesson).map(drop))?;
    entry.map_or(Ok(()), |entry| cache(db, now, entry))
}

fn learn(db: &Connection, now: i64, account: &str, lesson: &Lesson) -> Result<usize> {
    match lesson {
        Lesson::Refused { rest, doubles } => cool_down(db, now, account, rest, *doubles),
        // A cooldown that has begun since this search did still stands.
        Lesson::Answered => {
            let sql = "DELETE FROM cooldowns WHERE account = ? AND min(until, noted + ?) <= ?";
            db.execute(sql, params![account, micros(DAY), now])
        }
        Lesson::Unreachable => db.execute("REPLACE INTO demotions VALUES (?, ?)", params![account, now]),
        Lesson::Reached => db.execute("DELETE FROM demotions WHERE account = ?", [account]),
        Lesson::SlotUnused(at) => db.execute("DELETE FROM slots WHERE account = ? AND at = ?", params![account, at]),
    }
}

fn cool_down(db: &Connection, now: i64, account: &str, rest: &Rest, doubles: bool) -> Result<usize> {
    db.execute("UPDATE cooldowns SET until = noted + ?1 WHERE until > noted + ?1", [micros(DAY)])?;
    db.execute("DELETE FROM cooldowns WHERE until < ? OR noted > ?", [now - micros(DAY), now + CLOCK_SLACK])?;
    let last = db.query_row("SELECT until, repeats FROM cooldowns WHERE account = ?", [account], |row| {
        Ok((row.get::<_, i64>(0)?, row.get::<_, u32>(1)?))
    });
    // Searches that were in flight together are one refusal, not several.
    let (last_until, repeats) = last.optional()?.map_or((now, 0), |(until, repeats)| {
        (until, repeats.saturating_add(u32::from(until <= now)).min(MAX_DOUBLINGS))
    });
    let left = if doubles { (rest.left * (1 << repeats)).min(DAY) } else { rest.left };
    let row = params![account, now, last_until.max(now + micros(left)), repeats, rest.outcome.name(), rest.reason];
    db.execute("REPLACE INTO cooldowns VALUES (?, ?, ?, ?, ?, ?)", row)
}

fn cache(db: &Connection, now: i64, entry: &CacheEntry) -> Result<()> {
    let mut store =
        db.prepare_cached("REPLACE INTO cache SELECT ifnull(max(position), 0) + ?, ?, ?, ?, ? FROM cache")?;
    store.execute(params![entry.report.len() as i64, entry.key, now, now + micros(entry.ttl), entry.report])?;
    let mut drop_oldest = db.prepare_cached("DELETE FROM cache WHERE position < ?")?;
    drop_oldest.execute([db.last_insert_rowid() - MAX_CACHE_BYTES])?;
    // A few at a time, so that no search pays for a long absence.
    let mut drop_expired = db.prepare_cached(
        "DELETE FROM cache WHERE position IN (SELECT position FROM cache ORDER BY position LIMIT 8) AND until < ?",
    )?;
    drop_expired.execute([now]).map(drop)
}
