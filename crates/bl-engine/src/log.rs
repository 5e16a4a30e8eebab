//! The diagnosis behind `--verbose` and `--debug-sent-query`, as `tracing` events. No event holds a key.
//!
//! A message is built only if something listens.

use bl_request::config::Config;
use bl_request::secrets;
use bl_request::source::Source;
use bl_sources::report::answer::Answer;
use bl_text::plain;
use bl_types::{Outcome, Report, SourceDebug, SourceOutcome};
use tracing::debug;

/// What each source did, and why the exit code was chosen.
pub const VERBOSE_TARGET: &str = "bl::verbose";
/// Each request, as it is sent.
pub const REQUESTS_TARGET: &str = "bl::requests";

pub fn query(raw: &str, config: &Config) {
    debug!(target: VERBOSE_TARGET, "raw query: {:?}", secrets::masked(raw, config));
}

pub fn event(source: &Source, event: impl FnOnce() -> String) {
    debug!(target: VERBOSE_TARGET, "{}: {}", source.name, source.redactor.text(&plain::one_line(&event())));
}

pub fn answer(answer: &Answer) {
    event(&answer.call.source, || describe(&answer.debug));
}

fn describe(row: &SourceDebug) -> String {
    let counts = format!("{} rows kept, {} dropped", row.result_count, row.dropped);
    let mut line = format!(
        "{} ({}); HTTP status {}, own code {}, attempts {}, {} ms",
        row.outcome.name(),
        row.reason.as_ref().unwrap_or(&counts),
        status_text(row.http_status),
        row.remote_code.as_deref().unwrap_or("none"),
        row.attempts,
        row.elapsed_ms,
    );
    let time = row.timings;
    for (phase, ms) in [
        ("dns", time.dns_ms),
        ("connect", time.connect_ms),
        ("first byte", time.first_byte_ms),
        ("body", time.body_ms),
        ("parse", time.parse_ms),
    ] {
        if let Some(ms) = ms {
            line += &format!(", {phase} {ms} ms");
        }
    }
    line
}

pub fn status_text(http_status: Option<u16>) -> String {
    http_status.map_or("none".into(), |status| status.to_string())
}

pub fn conclusion(report: &Report) {
    debug!(target: VERBOSE_TARGET, "exit code {} for {}: {}", report.exit_code, report.outcome, why(report));
}

fn why(report: &Report) -> String {
    let rows = report.source_debug.iter().filter(|row| row.outcome == SourceOutcome::Ended(report.outcome));
    let sources = rows.map(|row| row.source.as_str()).collect::<Vec<_>>().join(", ");
    match report.outcome {
        _ if sources.is_empty() => "no source was asked".to_owned(),
        Outcome::Results if report.cached => format!("the cache holds usable results from {sources}"),
        Outcome::Results => format!("usable results came from {sources}"),
        Outcome::NoResults => format!("no source gave results, and {sources} said that there are none"),
        _ => format!("no source gave results or a trusted \"none\", and the failure of {sources} ranks first"),
    }
}
