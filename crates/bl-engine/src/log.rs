//! The diagnosis that `--verbose` and `--debug-sent-query` write to standard error.

use std::io::Write;

use bl_core::conclude::Answer;
use bl_core::outcome::Outcome;
use bl_core::pages::Page;
use bl_core::parser::text;
use bl_core::report::{Report, SourceOutcome};
use bl_core::request::fetch;
use bl_core::sources::Source;
use bl_wire::HttpRequest;

#[derive(Clone, Copy, Default)]
pub struct Log {
    pub verbose: bool,
    pub sent: bool,
}

impl Log {
    pub(crate) fn query(self, raw: &str) {
        if self.verbose {
            write(&format!("raw query: {raw:?}"));
        }
    }

    pub(crate) fn request(self, source: &Source, request: &HttpRequest) {
        if self.sent {
            let body = request.body.as_deref().unwrap_or_default();
            write(&source.redactor.text(&format!("{}: {} {} {body}", source.name, request.method(), request.url)));
        }
    }

    pub(crate) fn event(self, source: &Source, event: impl FnOnce() -> String) {
        if self.verbose {
            write(&source.redactor.text(&format!("{}: {}", source.name, text::one_line(&event()))));
        }
    }

    pub(crate) fn answer(self, answer: &Answer) {
        let row = &answer.debug;
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
        self.event(&answer.call.source, || {
            let time = row.timings;
            let phases = [
                ("dns", time.dns_ms),
                ("connect", time.connect_ms),
                ("first byte", time.first_byte_ms),
                ("body", time.body_ms),
                ("parse", time.parse_ms),
            ];
            let phases = phases.iter().filter_map(|(name, ms)| Some(format!(", {name} {} ms", (*ms)?)));
            format!(
                "{} ({}); HTTP status {}, own code {}, attempts {}, {} ms{}",
                row.outcome.name(),
                row.reason
                    .clone()
                    .unwrap_or_else(|| format!("{} rows kept, {} dropped", row.result_count, row.dropped)),
                or_none(row.http_status.map(|status| status.to_string())),
                or_none(row.remote_code.clone()),
                row.attempts,
                row.elapsed_ms,
                phases.collect::<String>(),
            )
        });
    }

    pub(crate) fn page_request(self, address: &str) {
        if self.sent {
            write(&format!("GET {}", fetch::shown(address)));
        }
    }

    pub(crate) fn page(self, page: &Page, status: Option<u16>, attempts: u32) {
        if self.verbose {
            let cause = page.error.as_ref().map(|error| format!(" ({})", error.message)).unwrap_or_default();
            let status = status.map_or("none".into(), |status| status.to_string());
            write(&format!("{}: {}{cause}; HTTP status {status}, attempts {attempts}", page.url, page.outcome));
        }
    }

    pub(crate) fn conclusion(self, report: &Report) {
        if !self.verbose {
            return;
        }
        let rows = report.source_debug.iter().filter(|row| row.outcome == SourceOutcome::Ended(report.outcome));
        let sources = rows.map(|row| row.source.as_str()).collect::<Vec<_>>().join(", ");
        let why = match report.outcome {
            _ if sources.is_empty() => "no source was asked".to_owned(),
            Outcome::Results if report.cached => format!("the cache holds usable results from {sources}"),
            Outcome::Results => format!("usable results came from {sources}"),
            Outcome::NoResults => format!("no source gave results, and {sources} said that there are none"),
            _ => format!("no source gave results or a trusted \"none\", and the failure of {sources} ranks first"),
        };
        write(&format!("exit code {} for {}: {why}", report.exit_code, report.outcome));
    }
}

/// A log that cannot be written has nowhere to say so, and must not fail the search.
fn write(line: &str) {
    let _ = writeln!(std::io::stderr(), "bl: {}", line.trim_end());
}
