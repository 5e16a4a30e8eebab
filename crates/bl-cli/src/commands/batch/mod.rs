//! `bl search batch`

pub mod input;
pub mod pipeline;
mod progress;
mod resume;
mod stop;

use std::io::{self, IsTerminal};
use std::{process, thread};

use bl_engine::RunMode;
use bl_request::options::Format;
use bl_request::values::whole;
use bl_wire::{Error, Report};
use serde::Serialize;

use self::input::Place;
use self::pipeline::Pipeline;
use self::progress::Progress;
use self::resume::Done;
use self::stop::StopRule;
use super::Context;
use super::search::Searcher;
use crate::args::Batch;
use crate::signals::Stop;
use crate::{console, render};

#[derive(Serialize)]
struct Numbered<'a, T> {
    #[serde(flatten)]
    place: &'a Place,
    #[serde(flatten)]
    report: T,
}

pub fn run(context: &Context<'_>, args: &Batch) -> Result<u8, Error> {
    let pipeline = start(context, args)?;
    stop_between_lines(&pipeline.events);
    let (mut progress, shares_terminal) = (Progress::new(&args.file), io::stdout().is_terminal());
    let (mut failed, mut first_failure, mut stopped) = (0, None, None);
    let code = |failure: &Option<(u64, Report)>| failure.as_ref().map_or(0, |(_, report)| report.exit_code);
    let mut stop_rule = StopRule::default();
    for (place, searched) in pipeline {
        let place = &place;
        if place.follows_done_line {
            stop_rule.note_done_line();
        }
        let wait = stop_rule.after(&searched);
        let report = searched.report;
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

fn start(context: &Context<'_>, args: &Batch) -> Result<Pipeline<Place>, Error> {
    if context.common.format.is_some() && context.console.format == Format::Markdown {
        return Err(Error::request("a batch prints a report a line, so --format must be json or brief"));
    }
    let concurrency = whole(&args.concurrency, 1..=1000);
    let concurrency = concurrency.map_err(|expected| expected.error("--concurrency", &args.concurrency))?;
    let base = args.flags.search("", context.common.exit_codes.as_deref());
    context.engine.check_options(&base)?;
    let done = Done::read(&args.resume)?;
    let searches = input::searches(&args.file, base)?;
    let engine = context.engine.clone();
    let mut last_was_done = false;
    let searches = searches.filter_map(move |(mut place, search, refusal)| {
        if refusal.is_none() {
            place.request_id = engine.request_id(&search);
        }
        place.follows_done_line = last_was_done;
        last_was_done = done.has(&place, search.query());
        if last_was_done { None } else { Some((place, search, refusal)) }
    });
    let mode = RunMode { waits_for_sources: true, one_source_at_a_time: true, ..RunMode::default() };
    Pipeline::start(Searcher::new(&context.engine, &args.diagnosis, mode)?, concurrency, searches)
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
