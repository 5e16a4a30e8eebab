//! A row for each search.

use std::time::Duration;

use bl_core::outcome::Outcome;
use bl_core::report::{Report, SourceOutcome};
use rusqlite::{Connection, Result, params};

use super::file::{Database, micros, span};
use super::store::Stored;

const KEPT_FOR: Duration = Duration::from_secs(30 * 86_400);
const MAX_ROWS: i64 = 2_000_000;
/// Old rows go this many at a time, so that no search pays for a long absence.
const SWEEP: i64 = 2000;

pub struct NewRow {
    outcome: Outcome,
    exit_code: u8,
    elapsed_ms: u32,
    results: u32,
    sources: String,
    empty_query: Option<String>,
}

impl NewRow {
    pub fn of(report: &Report) -> Self {
        let asked = report.source_debug.iter().filter(|row| !report.cached && row.outcome != SourceOutcome::Skipped);
        let lines = asked.map(|row| {
            format!("{} {} {} {} {}\n", row.source, row.outcome.name(), row.elapsed_ms, row.result_count, row.attempts)
        });
        Self {
            outcome: report.outcome,
            exit_code: report.exit_code,
            elapsed_ms: report.elapsed_ms.try_into().unwrap_or(u32::MAX),
            results: report.results.len() as u32,
            sources: lines.collect(),
            empty_query: (report.outcome == Outcome::NoResults).then(|| report.query.clone()),
        }
    }

    pub fn insert(&self, db: &Connection, now: i64) -> Result<()> {
        let Self { outcome, exit_code, elapsed_ms, results, sources, empty_query } = self;
        let mut add = db.prepare_cached("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")?;
        add.execute(params![now, outcome.name(), exit_code, elapsed_ms, results, sources, empty_query])?;
        sweep(db, now - micros(KEPT_FOR), db.last_insert_rowid() - MAX_ROWS)
    }
}

/// A whole search, or one source's part in it.
#[derive(Clone, Copy)]
pub struct Measure<'a> {
    pub outcome: &'a str,
    pub elapsed_ms: u32,
    pub results: u32,
    pub retries: u32,
}

pub struct Row<'a> {
    pub age: Duration,
    pub exit_code: u8,
    pub search: Measure<'a>,
    pub sources: Vec<(&'a str, Measure<'a>)>,
    pub empty_query: Option<&'a str>,
}

impl Database {
    /// Oldest first.
    pub fn each_search(&mut self, since: Duration, mut visit: impl FnMut(&Row<'_>)) -> Stored<()> {
        self.read(|db, now| {
            let mut select = db.prepare(
                "SELECT noted, outcome, exit_code, elapsed_ms, results, sources, empty_query FROM history WHERE noted >= ?",
            )?;
            let mut rows = select.query([now - micros(since)])?;
            while let Some(row) = rows.next()? {
                let sources: Vec<_> = row.get_ref(5)?.as_str()?.lines().filter_map(source_line).collect();
                let retries = sources.iter().map(|(_, measure)| measure.retries).fold(0, u32::saturating_add);
                let outcome = row.get_ref(1)?.as_str()?;
                visit(&Row {
                    age: span(now.saturating_sub(row.get(0)?)),
                    exit_code: row.get(2)?,
                    search: Measure { outcome, elapsed_ms: row.get(3)?, results: row.get(4)?, retries },
                    sources,
                    empty_query: row.get_ref(6)?.as_str_or_null()?,
                });
            }
            Ok(())
        })
    }

    pub fn client_id(&mut self) -> Stored<String> {
        self.read(|db, _| db.prepare_cached("SELECT id FROM client")?.query_row([], |row| row.get(0)))
    }
}

fn sweep(db: &Connection, oldest_time: i64, oldest_id: i64) -> Result<()> {
    let mut first = db.prepare_cached("SELECT id, noted FROM history ORDER BY id LIMIT 1")?;
    let (id, noted): (i64, i64) = first.query_row([], |row| Ok((row.get(0)?, row.get(1)?)))?;
    // A row from the future would otherwise shield all that came after it.
    if noted < oldest_time || id <= oldest_id || noted > oldest_time + 2 * micros(KEPT_FOR) {
        let sql = "DELETE FROM history WHERE id < ?1 AND (id <= ?2 OR noted NOT BETWEEN ?3 AND ?4)";
        db.execute(sql, [id.saturating_add(SWEEP), oldest_id, oldest_time, oldest_time + 2 * micros(KEPT_FOR)])?;
    }
    Ok(())
}

fn source_line(line: &str) -> Option<(&str, Measure<'_>)> {
    let mut words = line.split_ascii_whitespace();
    let (name, outcome) = (words.next()?, words.next()?);
    let mut number = || words.next()?.parse::<u32>().ok();
    Some((name, Measure { outcome, elapsed_ms: number()?, results: number()?, retries: number()?.saturating_sub(1) }))
}
