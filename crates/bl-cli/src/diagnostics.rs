//! Writes the engine's `tracing` events to standard error, for `--verbose` and `--debug-sent-query`.

use std::{fmt, io};

use bl_engine::{REQUESTS_TARGET, VERBOSE_TARGET};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use crate::args::Common;

/// Without either flag nothing is set up, so an ordinary search pays nothing.
pub fn start(common: &Common) {
    if !common.verbose && !common.debug_sent_query {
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
    let lines =
        tracing_subscriber::fmt::layer().event_format(PlainLine).with_writer(io::stderr).log_internal_errors(false);
    tracing_subscriber::registry().with(lines.with_filter(targets)).init();
}

struct PlainLine;

impl<S: Subscriber + for<'a> LookupSpan<'a>, F: for<'a> FormatFields<'a> + 'static> FormatEvent<S, F> for PlainLine {
    fn format_event(&self, context: &FmtContext<'_, S, F>, mut line: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        write!(line, "bl: ")?;
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}
