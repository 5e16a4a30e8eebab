//! The user's own `tesseract`, as the recogniser of text in pictures.

mod languages;
mod program;

use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use bl_readers::Recogniser;
use bl_types::{Failure, Outcome};
use jiff::Timestamp;

pub use self::program::{HOW_TO_INSTALL_TESSERACT, has_run};
use crate::clock;

/// Each runs on one core, and takes about 100 MiB.
const MAX_AT_ONCE: usize = 4;
/// Tesseract's guess at a script means little below this confidence.
const SURE_OF_SCRIPT: f32 = 3.0;

pub struct Tesseract {
    deadline: Instant,
    users_language: Option<String>,
    installed: OnceLock<Result<Vec<String>, Failure>>,
    /// They are chosen by the first picture.
    languages: OnceLock<String>,
}

/// Those that it can read in. It fails if there are none, or no program.
pub fn tesseract_languages(deadline: Instant) -> Result<Vec<String>, Failure> {
    let installed = languages::listed_in(&program::run(&["--list-langs"], &[], deadline)?);
    if installed.is_empty() {
        let reason = "tesseract has no language; install one, as with apt install tesseract-ocr-eng";
        return Err(Failure::new(Outcome::InvalidRequest, reason));
    }
    Ok(installed)
}

impl Tesseract {
    /// It starts no program until there is a picture to read.
    pub fn new(until: Timestamp, users_language: Option<String>) -> Self {
        let time_left = Duration::try_from(until.duration_since(clock::now())).unwrap_or_default();
        let deadline = Instant::now() + time_left;
        Self { deadline, users_language, installed: OnceLock::new(), languages: OnceLock::new() }
    }

    fn installed(&self) -> Result<&[String], Failure> {
        self.installed.get_or_init(|| tesseract_languages(self.deadline)).as_deref().map_err(Failure::clone)
    }

    /// What it says of a picture's script and direction, if it has the data for that and finds enough letters.
    fn survey(&self, picture: &[u8]) -> Option<String> {
        program::run(&["stdin", "stdout", "--psm", "0"], picture, self.deadline).ok()
    }

    fn script_of(&self, picture: &[u8]) -> Option<String> {
        let survey = self.survey(picture)?;
        let confidence: f32 = value_in(&survey, "Script confidence")?.parse().ok()?;
        value_in(&survey, "Script").filter(|_| confidence >= SURE_OF_SCRIPT).map(str::to_owned)
    }
}

fn value_in<'a>(survey: &'a str, name: &str) -> Option<&'a str> {
    survey.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
}

impl Recogniser for Tesseract {
    fn check(&self) -> Result<(), Failure> {
        self.installed().map(drop)
    }

    fn words_in(&self, picture: &[u8]) -> Result<String, Failure> {
        let installed = self.installed()?;
        let choose = || languages::choose(installed, self.users_language.as_deref(), || self.script_of(picture));
        let languages = self.languages.get_or_init(|| choose().join("+"));
        program::run(&["stdin", "stdout", "-l", languages, "-c", "tessedit_create_tsv=1"], picture, self.deadline)
    }

    fn turn_for(&self, picture: &[u8]) -> Option<u16> {
        value_in(&self.survey(picture)?, "Rotate")?.parse().ok()
    }

    fn languages(&self) -> String {
        self.languages.get().cloned().unwrap_or_default()
    }

    fn threads(&self) -> usize {
        thread::available_parallelism().map_or(1, usize::from).min(MAX_AT_ONCE)
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
