//! Standard output, standard error and the exit code: the three must always tell the same story.

use std::io::{self, IsTerminal, Write};

use bl_document::conclude as conclude_fetch;
use bl_engine::Setup;
use bl_request::config::settings_despite_errors;
use bl_request::options::{self, Format, Limits};
use bl_sources::report::conclude::refused;
use bl_text::plain;
use bl_types::{Error, ExitCodes, FetchReport, Report};
use serde::Serialize;

use crate::args::Common;
use crate::render;
use crate::screen::Screen;

/// `EX_IOERR` of sysexits.h.
pub const CANNOT_WRITE: u8 = 74;
/// An alert fired, or a baseline drifted.
const NEEDS_ATTENTION: u8 = 9;

pub struct Console {
    pub format: Format,
    /// Whether a flag asked for JSON. Commands other than a search print text unless one did.
    wants_json: bool,
    /// Where a person reads the report. It is `None` if a format was named, as a program may have a terminal too.
    screen: Option<Screen>,
    /// `--format csv`, which only a batch can print.
    pub wants_csv: bool,
    pub exit_codes: ExitCodes,
    /// Why a flag for one of the above was passed over.
    pub bad_flag: Option<Error>,
}

impl Console {
    /// Never fails, as it is needed to report a failure.
    pub fn new(common: &Common, setup: &Setup) -> Self {
        let mut settings = settings_despite_errors(&setup.config_text, &setup.env);
        let format = if common.json { Some("json") } else { common.format.as_deref() };
        let wants_csv = format.is_some_and(|format| format.trim().eq_ignore_ascii_case("csv"));
        let format = if wants_csv { None } else { format };
        let mut bad_flag = None;
        for (name, value) in [("format", format), ("exit_codes", common.exit_codes.as_deref())] {
            if let (Some(spec), Some(value)) = (options::find(name), value)
                && let Err(error) = settings.set(spec, value, &format!("--{}", spec.flag_name()), &Limits::default())
            {
                bad_flag = Some(error);
            }
        }
        let usual = if io::stdout().is_terminal() { Format::Markdown } else { Format::Json };
        let wants_json = format.is_some() && settings.format != Some(Format::Markdown);
        let format = settings.format.unwrap_or(usual);
        let screen = if settings.format.is_none() { Screen::find() } else { None };
        Self { format, wants_json, screen, wants_csv, exit_codes: settings.exit_codes, bad_flag }
    }

    /// Prints the report, and returns the exit code. Snippets that had no budget are cut for a person.
    pub fn report(&self, report: &Report, had_budget: bool) -> u8 {
        let shown = match self.format {
            Format::Json => render::json(report),
            Format::Brief => render::json(&render::Brief::of(report)),
            Format::Markdown => match self.screen {
                Some(screen) => render::terminal::search(screen, report, had_budget),
                None => render::markdown(report, had_budget),
            },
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
            Format::Markdown => match self.screen {
                Some(screen) => render::terminal::pages(screen, report),
                None => render::pages(report),
            },
        };
        if let Some(cause) = report.error.as_ref().map(|error| &error.message).or(report.advice.as_ref()) {
            note(&format!("bl: {}: {cause}", report.outcome));
        }
        print_then(&shown, report.exit_code)
    }

    pub fn refuse_fetch(&self, refusal: &Error) -> u8 {
        self.pages(&conclude_fetch::refused(refusal, self.exit_codes))
    }

    /// Prints what a command other than a search found, and returns `code` unless that failed.
    pub fn show(&self, found: &impl Serialize, as_text: impl FnOnce() -> String, code: u8) -> u8 {
        let shown = if self.wants_json { render::json(found) } else { as_text() };
        print_then(&shown, code)
    }

    pub fn refuse(&self, raw_query: &str, refusal: &Error) -> u8 {
        self.report(&refused(raw_query, refusal, self.exit_codes), false)
    }
}

pub fn failure_line(report: &Report) -> String {
    let cause = match &report.error {
        Some(error) => &error.message,
        None => report.advice.as_deref().unwrap_or_default(),
    };
    format!("bl: {}: {}", report.outcome, plain::one_line(cause))
}

/// Says why a check failed, and returns its exit code.
pub fn needs_attention(cause: &str) -> u8 {
    note(&format!("bl: {cause}"));
    NEEDS_ATTENTION
}

pub fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Prints `text`, and returns `code` unless that failed.
pub fn print_then(text: &str, code: u8) -> u8 {
    match print(text) {
        Ok(()) => code,
        Err(error) => after_failed_print(&error, code),
    }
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
