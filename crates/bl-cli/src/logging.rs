//! Writes `tracing` events to standard error: plain lines for `--verbose` and `--debug-sent-query`, and JSON lines
//! for the server.

use std::{fmt, io};

use bl_engine::{REQUESTS_TARGET, VERBOSE_TARGET};
use serde_json::{Map, Value, json};
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, layer};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use crate::args::Common;

pub const SERVER_TARGET: &str = "bl::serve";
const SERVER_BACKLOG: usize = 8192;

/// A reader that stalls loses lines, and never holds up a search. Dropping the guard writes out the rest.
pub fn server_writer() -> (NonBlocking, WorkerGuard) {
    NonBlockingBuilder::default().buffered_lines_limit(SERVER_BACKLOG).lossy(true).finish(io::stderr())
}

/// Call it once. With nothing to log nothing is set up, so an ordinary search pays nothing.
pub fn start(common: &Common, server: Option<NonBlocking>) {
    if !common.verbose && !common.debug_sent_query && server.is_none() {
        return;
    }
    // Only our own targets: the events of other libraries may hold a key.
    let mut targets = Targets::new();
    if common.verbose {
        targets = targets.with_target(VERBOSE_TARGET, Level::DEBUG);
    }
    if common.debug_sent_query {
        targets = targets.with_target(REQUESTS_TARGET, Level::DEBUG);
    }
    let plain_lines = layer().event_format(PlainLine).with_writer(io::stderr).log_internal_errors(false);
    let json_lines = server.map(|writer| {
        let target = Targets::new().with_target(SERVER_TARGET, Level::INFO);
        layer().event_format(JsonLine).with_writer(writer).log_internal_errors(false).with_filter(target)
    });
    tracing_subscriber::registry().with(plain_lines.with_filter(targets)).with(json_lines).init();
}

struct PlainLine;

impl<S: Subscriber + for<'a> LookupSpan<'a>, F: for<'a> FormatFields<'a> + 'static> FormatEvent<S, F> for PlainLine {
    fn format_event(&self, context: &FmtContext<'_, S, F>, mut line: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        write!(line, "bl: ")?;
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}

/// Unlike the library's JSON, it keeps a field that has no value, as `null`.
struct JsonLine;

impl<S: Subscriber + for<'a> LookupSpan<'a>, F: for<'a> FormatFields<'a> + 'static> FormatEvent<S, F> for JsonLine {
    fn format_event(&self, _: &FmtContext<'_, S, F>, mut line: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        let mut fields = JsonFields(event.fields().map(|field| (field.name().to_owned(), Value::Null)).collect());
        event.record(&mut fields);
        fields.0.insert("time".into(), json!(format!("{:.3}", jiff::Timestamp::now())));
        writeln!(line, "{}", Value::Object(fields.0))
    }
}

struct JsonFields(Map<String, Value>);

impl Visit for JsonFields {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.0.insert(field.name().into(), value.into());
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.0.insert(field.name().into(), value.into());
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
