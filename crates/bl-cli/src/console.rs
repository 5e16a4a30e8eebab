//! Standard output, standard error and the exit code: the three must always tell the same story.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use bl_core::conclude::refused;
use bl_core::config::peek;
use bl_core::failure::Refusal;
use bl_core::outcome::ExitCodes;
use bl_core::pages::{self, FetchReport};
use bl_core::parser::text;
use bl_core::report::Report;
use bl_core::request::settings::{Format, one_of};
use bl_engine::Setup;
use serde::Serialize;

use crate::args::Common;
use crate::render;

/// `EX_IOERR` of sysexits.h.
pub const CANNOT_WRITE: u8 = 74;
/// An alert fired, or a baseline drifted.
const NEEDS_ATTENTION: u8 = 9;

pub struct Console {
    pub format: Format,
    /// Whether a flag asked for JSON. Commands other than a search print text unless one did.
    wants_json: bool,
    pub exit_codes: ExitCodes,
    /// Why a flag for one of the above was passed over.
    pub bad_flag: Option<Refusal>,
}

impl Console {
    /// Never fails, as it is needed to report a failure.
    pub fn new(common: &Common, setup: &Setup) -> Self {
        let mut bad_flag = None;
        let format = if common.json { Some("json") } else { common.format.as_deref() };
        let format = choose("format", format, &Format::NAMES, setup, &mut bad_flag);
        let exit_codes = choose("exit_codes", common.exit_codes.as_deref(), &ExitCodes::NAMES, setup, &mut bad_flag);
        let usual = if io::stdout().is_terminal() { Format::Markdown } else { Format::Json };
        let wants_json = (common.json || common.format.is_some()) && format != Some(Format::Markdown);
        Self { format: format.unwrap_or(usual), wants_json, exit_codes: exit_codes.unwrap_or_default(), bad_flag }
    }

    /// Prints the report, and returns the exit code. Snippets that had no budget are cut for a person.
    pub fn report(&self, report: &Report, had_budget: bool) -> u8 {
        let shown = match self.format {
            Format::Json => render::json(report),
            Format::Brief => render::json(&render::Brief::of(report)),
            Format::Markdown => render::markdown(report, had_budget),
        };
        if report.exit_code != 0 {
            note(&failure_line(report));
        }
        print_then(&shown, report.exit_code)
    }

    pub fn pages(&self, report: &FetchReport) -> u8 {
        let shown = match self.format {
            Format::Json => render::json(report),
            Format::Brief => render::json(&render::Brief::of_pages(report)),
            Format::Markdown => render::pages(report),
        };
        report.error.iter().for_each(|error| note(&format!("bl: {}: {}", report.outcome, error.message)));
        print_then(&shown, report.exit_code)
    }

    pub fn refuse_fetch(&self, refusal: &Refusal) -> u8 {
        self.pages(&pages::refused(refusal, self.exit_codes))
    }

    /// Prints what a command other than a search found, and returns `code` unless that failed.
    pub fn show(&self, found: &impl Serialize, as_text: impl FnOnce() -> String, code: u8) -> u8 {
        print_then(&if self.wants_json { render::json(found) } else { as_text() }, code)
    }

    pub fn refuse(&self, raw_query: &str, refusal: &Refusal) -> u8 {
        self.report(&refused(raw_query, refusal, self.exit_codes), false)
    }
}

fn choose<T: Copy>(
    name: &str,
    flag: Option<&str>,
    names: &[(&str, T)],
    setup: &Setup,
    bad_flag: &mut Option<Refusal>,
) -> Option<T> {
    let from_flag = flag.and_then(|value| {
        let label = format!("--{}", name.replace('_', "-"));
        one_of(value.trim(), names).map_err(|expected| *bad_flag = Some(expected.refusal(&label, value))).ok()
    });
    from_flag.or_else(|| one_of(peek(name, &setup.config_text, &setup.env)?.trim(), names).ok())
}

pub fn failure_line(report: &Report) -> String {
    let cause = report.error.as_ref().map(|error| &error.message).or(report.advice.as_ref());
    format!("bl: {}: {}", report.outcome, text::one_line(cause.map_or("", String::as_str)))
}

/// The exit code of a check, whose cause also goes to standard error.
pub fn attention(cause: Option<impl Display>) -> u8 {
    cause.inspect(|cause| note(&format!("bl: {cause}"))).map_or(0, |_| NEEDS_ATTENTION)
}

pub fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

/// Prints `text`, and returns `code` unless that failed.
pub fn print_then(text: &str, code: u8) -> u8 {
    print(text).map_or_else(|error| after_failed_print(&error, code), |()| code)
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn after_failed_print(error: &io::Error, code: u8) -> u8 {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return code;
    }
    note(&format!("bl: the output cannot be written: {error}"));
    CANNOT_WRITE
}

/// A line on standard error. If that fails too, only the exit code is left to speak.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", line.trim_end());
}
