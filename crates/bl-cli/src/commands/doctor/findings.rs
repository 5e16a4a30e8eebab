//! Sends each source one query, and keeps what came of it.

use bl_engine::{Engine, Recorder, RunMode, Searched, SourceGroup, SourceStatus};
use bl_request::input::Search;
use bl_types::{Error, Outcome, Warning, WarningCode};
use serde::Serialize;

use super::fixes::{PROBE, fix, is_out_of_reach, when_offline};
use crate::commands::pipeline::{Item, Pipeline};

const CONCURRENCY: usize = 32;

#[derive(Serialize)]
pub struct Finding {
    pub name: String,
    pub outcome: Outcome,
    pub works: bool,
    pub specialist: bool,
    pub elapsed_ms: u64,
    pub proxy: Option<String>,
    pub reason: Option<String>,
    pub fix: Option<String>,
    pub warnings: Vec<Warning>,
    #[serde(skip)]
    was_asked: bool,
    #[serde(skip)]
    is_out_of_reach: bool,
}

pub fn probe(engine: &Engine, sources: Vec<SourceStatus>, recorder: Option<Recorder>) -> Result<Vec<Finding>, Error> {
    let mode = RunMode { is_probe: true, recorder, ..RunMode::default() };
    let probes = sources.into_iter().map(|source| {
        let search = Search::new(PROBE).source(&source.name).retries(0).no_cache(true);
        Item::new(source, search)
    });
    let reports = Pipeline::start(engine, mode, CONCURRENCY, probes)?;
    let mut findings: Vec<_> = reports.map(|(source, searched)| finding(engine, source, &searched)).collect();
    // Sources that lack a key or an address were never tried.
    let tried = || findings.iter().filter(|finding| finding.was_asked);
    if tried().count() > 1 && tried().all(|finding| finding.is_out_of_reach) {
        for finding in findings.iter_mut().filter(|finding| finding.is_out_of_reach) {
            finding.fix = Some(when_offline(finding.proxy.as_deref()));
        }
    }
    Ok(findings)
}

fn finding(engine: &Engine, status: SourceStatus, searched: &Searched) -> Finding {
    let report = &searched.report;
    let works = report.outcome.is_ok() && !WarningCode::Unconfirmed.is_among(&report.warnings);
    let proxy = engine.proxy_for(&status.name);
    let fix = match engine.config().source(&status.name) {
        Ok(source) if !works => Some(fix(source, searched, proxy.as_deref())),
        _ => None,
    };
    let reason = match report.source_debug.first() {
        Some(row) => row.reason.clone(),
        None => report.advice.clone(),
    };
    Finding {
        name: status.name,
        outcome: report.outcome,
        works,
        specialist: status.group == SourceGroup::Specialist,
        elapsed_ms: report.elapsed_ms,
        proxy,
        reason,
        fix,
        warnings: report.warnings.clone(),
        was_asked: report.source_debug.iter().any(|row| row.attempts > 0),
        is_out_of_reach: is_out_of_reach(searched),
    }
}
