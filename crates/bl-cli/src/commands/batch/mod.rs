//! `bl search batch`

pub mod input;
pub mod pipeline;
mod progress;
mod resume;

use std::io::{self, IsTerminal};
use std::{process, thread};

use bl_core::failure::Refusal;
use bl_core::report::Report;
use bl_core::request::settings::{Format, whole};
use bl_engine::{LONGEST_PATIENCE, Manner, Searched};
use serde::Serialize;

use self::input::Place;
use self::pipeline::Pipeline;
use self::progress::Progress;
use self::resume::Done;
use super::Context;
use super::search::Searcher;
use crate::args::Batch;
use crate::signals::Stop;
use crate::{console, render};

/// While a source is in a long cooldown, this many failed lines in a row show that the others cannot stand in for it.
const FAILURES_TO_STOP: u32 = 3;

#[derive(Serialize)]
struct Numbered<'a, T> {
    #[serde(flatten)]
    place: &'a Place,
    #[serde(flatten)]
    report: T,
}

pub fn run(context: &Context<'_>, args: &Batch) -> Result<u8, Refusal> {
    let pipeline = start(context, args)?;
    stop_between_lines(&pipeline.events);
    let (mut progress, shares_terminal) = (Progress::new(&args.file), io::stdout().is_terminal());
    let (mut failed, mut first_failure, mut stopped) = (0, None, None);
    let code = |failure: &Option<(u64, Report)>| failure.as_ref().map_or(0, |(_, report)| report.exit_code);
    let mut failed_in_a_row = 0;
    for (place, Searched { report, source_back_in }) in pipeline {
        let place = &place;
        let long_wait = source_back_in.filter(|wait| *wait > LONGEST_PATIENCE);
        if long_wait.is_some() {
            failed_in_a_row += 1;
        } else if report.outcome.is_ok() {
            failed_in_a_row = 0;
        }
        let none_was_asked = report.source_debug.iter().all(|row| row.attempts == 0);
        let wait = long_wait.filter(|_| none_was_asked || failed_in_a_row >= FAILURES_TO_STOP);
        let shown = match context.console.format {
            Format::Brief => render::json(&Numbered { place, report: render::Brief::of(&report) }),
            _ => render::json(&Numbered { place, report: &report }),
        };
        if !report.outcome.is_ok() {
            failed += 1;
            first_failure.get_or_insert((place.line, report));
        }
        if shares_terminal {
            progress.erase();
        }
        if let Err(error) = console::print(&shown) {
            progress.erase();
            return Ok(console::after_failed_print(&error, code(&first_failure)));
        }
        progress.draw(place.line, failed);
        stopped = wait.map(|wait| (place.line, render::span(wait.as_secs_f64().ceil())));
        if stopped.is_some() {
            break;
        }
    }
    progress.erase();
    if let Some((line, report)) = &first_failure {
        console::note(&format!("{} (line {line}, the first of {failed} that failed)", console::failure_line(report)));
    }
    if let Some((line, wait)) = stopped {
        let advice = format!("go on in {wait} with --resume, or sooner after bl sources reset");
        console::note(&format!("bl: stopped at line {line}, as no source can answer; {advice}"));
    }
    Ok(code(&first_failure))
}

fn start(context: &Context<'_>, args: &Batch) -> Result<Pipeline<Place>, Refusal> {
    if context.common.format.is_some() && context.console.format == Format::Markdown {
        return Err(Refusal("a batch prints a report a line, so --format must be json or brief".into()));
    }
    let concurrency = whole(&args.concurrency, 1..=1000);
    let concurrency = concurrency.map_err(|expected| expected.refusal("--concurrency", &args.concurrency))?;
    let base = args.flags.search("", context.common);
    context.engine.check_options(&base)?;
    let done = Done::read(&args.resume)?;
    let searches = input::searches(&args.file, base)?;
    let engine = context.engine.clone();
    let searches = searches.filter_map(move |(mut place, search, refusal)| {
        if refusal.is_none() {
            place.request_id = engine.request_id(&search);
        }
        (!done.has(&place, search.query())).then_some((place, search, refusal))
    });
    let manner = Manner { is_patient: true, is_thrifty: true, ..Manner::default() };
    Pipeline::start(Searcher::new(&context.engine, &args.mode, manner)?, concurrency, searches)
}

/// On Ctrl-C or SIGTERM, ends once the line being printed is whole. A second signal does not wait for that.
fn stop_between_lines(events: &tokio::runtime::Handle) {
    let _entered = events.enter();
    let mut stop = Stop::listen();
    events.spawn(async move {
        let code = stop.next().await;
        thread::spawn(move || {
            let _no_more_lines = io::stdout().lock();
            console::note("bl: interrupted; go on with --resume");
            process::exit(code);
        });
        process::exit(stop.next().await);
    });
}
