//! `bl baseline record` and `check`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use bl_engine::{RunMode, Searched, read_versioned};
use bl_request::input::Search;
use bl_wire::{Error, Outcome, Report};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Context;
use super::batch::input;
use super::batch::pipeline::{Item, Pipeline};
use super::search::Searcher;
use crate::args::{Diagnosis, SearchFlags};
use crate::{console, render};

const VERSION: u64 = 1;
const CONCURRENCY: usize = 4;

#[derive(Serialize, Deserialize)]
struct Baseline {
    version: u64,
    recorded_at: Timestamp,
    queries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    query: String,
    options: Vec<(String, String)>,
    #[serde(flatten)]
    found: Found,
}

#[derive(Serialize, Deserialize)]
struct Found {
    outcome: Outcome,
    result_count: usize,
    first_url: Option<String>,
    elapsed_ms: u64,
}

impl Found {
    fn of(report: &Report) -> Self {
        let first_url = report.results.first().map(|result| result.url.clone());
        Self { outcome: report.outcome, result_count: report.results.len(), first_url, elapsed_ms: report.elapsed_ms }
    }

    fn drift_from(&self, before: &Self) -> Option<String> {
        if self.outcome != before.outcome {
            Some(format!("{} became {}", before.outcome, self.outcome))
        } else if self.first_url != before.first_url {
            Some(format!("the first result is now {}", self.first_url.as_deref().unwrap_or_default()))
        } else {
            let has_halved = self.result_count < before.result_count && 2 * self.result_count <= before.result_count;
            has_halved.then(|| format!("{} results became {}", before.result_count, self.result_count))
        }
    }
}

#[derive(Serialize)]
struct Drift {
    query: String,
    reason: String,
    before: Found,
    now: Found,
}

fn ask<T: Send + 'static>(
    context: &Context<'_>,
    items: impl Iterator<Item = Item<T>> + Send + 'static,
) -> Result<Pipeline<T>, Error> {
    let mode = RunMode { waits_for_sources: true, ..RunMode::default() };
    let items =
        items.map(|(tag, search, refusal)| (tag, search.option("wait", "all").option("no_cache", true), refusal));
    Pipeline::start(Searcher::new(&context.engine, &Diagnosis::default(), mode)?, CONCURRENCY, items)
}

pub fn record(context: &Context<'_>, queries: &Path, file: &Path, flags: &SearchFlags) -> Result<u8, Error> {
    let base = flags.search("", context.common.exit_codes.as_deref());
    context.engine.check_options(&base)?;
    if fs::canonicalize(file).is_ok_and(|file| fs::canonicalize(queries).is_ok_and(|queries| queries == file)) {
        return Err(Error::request("the baseline would overwrite its own queries"));
    }
    let items = input::searches(queries, base)?;
    let items = items.map(|(place, search, refusal)| ((place.line, search.clone()), search, refusal));
    let mut entries = Vec::new();
    for ((line, search), Searched { report, .. }) in ask(context, items)? {
        // A failure kept as the norm would hide the same failure later.
        if !report.outcome.is_ok() {
            console::note(&format!("bl: line {line} failed, so no baseline was written"));
            return Ok(context.console.report(&report, false));
        }
        let options = search.options().map(|(name, value)| (name.into(), value.into())).collect();
        entries.push(Entry { query: search.query().to_owned(), options, found: Found::of(&report) });
    }
    let count = entries.len();
    if count == 0 {
        return Err(Error::request(format!("{} holds no queries", queries.display())));
    }
    if let Err(error) = replace(file, &Baseline { version: VERSION, recorded_at: Timestamp::now(), queries: entries }) {
        console::note(&format!("bl: {} cannot be written: {error}", file.display()));
        return Ok(console::CANNOT_WRITE);
    }
    Ok(context.console.show(&json!({"recorded": count}), || format!("Recorded {count} queries.\n"), 0))
}

/// The old baseline stays whole until the new one is.
fn replace(path: &Path, baseline: &Baseline) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        writeln!(file, "{}", serde_json::to_string_pretty(baseline)?)?;
        file.sync_all().and_then(|()| fs::rename(&draft, path))
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub fn check(context: &Context<'_>, file: &Path) -> Result<u8, Error> {
    let baseline: Baseline = read_versioned(file, VERSION)
        .map_err(|error| Error::request(format!("the baseline {} cannot be read: {error}", file.display())))?;
    let checked = baseline.queries.len();
    if checked == 0 {
        return Err(Error::request(format!("the baseline {} holds no queries", file.display())));
    }
    let items = baseline.queries.into_iter().map(|entry| {
        let search =
            entry.options.iter().fold(Search::new(&entry.query), |search, (name, value)| search.option(name, value));
        (entry, search, None)
    });
    let drifted = ask(context, items)?.filter_map(|(entry, Searched { report, .. })| {
        let now = Found::of(&report);
        let cause = report.error.map(|error| format!(" ({})", error.message)).unwrap_or_default();
        Some(Drift { reason: now.drift_from(&entry.found)? + &cause, query: entry.query, before: entry.found, now })
    });
    let drifted: Vec<_> = drifted.collect();
    let summary = format!("{} of {checked} queries drifted", drifted.len());
    let as_text = || match &drifted[..] {
        [] => format!("{summary}.\n"),
        drifted => {
            render::table(["QUERY", "DRIFT"], drifted.iter().map(|drift| [drift.query.clone(), drift.reason.clone()]))
        }
    };
    let code = console::attention((!drifted.is_empty()).then_some(&summary));
    Ok(context.console.show(&json!({"checked": checked, "drifted": drifted}), as_text, code))
}
