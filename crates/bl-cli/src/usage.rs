//! A command line that does not parse still gets a report, in the format and with the exit code that it asked for.

use std::ffi::OsString;

use bl_engine::Setup;
use bl_text::plain;
use bl_wire::Error;
use clap::error::ErrorKind;

use crate::args::Common;
use crate::console::{self, Console};

pub fn explain(error: &clap::Error, words: &[OsString]) -> u8 {
    let rendered = error.to_string();
    let cause = || plain::one_line(rendered.trim_start_matches("error: ").split("\nUsage:").next().unwrap_or_default());
    let message = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => return console::print_then(&rendered, 0),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand | ErrorKind::MissingSubcommand => {
            console::note(&rendered);
            "a command is missing; try: bl search web WORDS".into()
        }
        ErrorKind::InvalidUtf8 => "an argument is not UTF-8 text".into(),
        ErrorKind::UnknownArgument => {
            format!("{}; to search for words that begin with a dash, put -- before them", without_tips(&cause()))
        }
        _ => cause().replace(" For more information, try '--help'.", ""),
    };
    let common = salvage(words);
    let mut setup = Setup::from_env();
    // The usage error is the one to report; the file only lends its format and exit codes.
    let _ = setup.read_config(common.config.as_deref());
    let (console, refusal) = (Console::new(&common, &setup), Error::request(message));
    if words.get(1).is_some_and(|word| word == "fetch") {
        console.refuse_fetch(&refusal)
    } else {
        console.refuse("", &refusal)
    }
}

/// Keeps the parser's guess at a misspelt flag, and drops its own words on `--`.
fn without_tips(cause: &str) -> &str {
    cause.split(" tip: to pass").next().unwrap_or(cause)
}

/// The flags that shape a report, picked out of a command line that is wrong elsewhere.
fn salvage(words: &[OsString]) -> Common {
    let mut common = Common::default();
    let words = words.iter().map(|word| word.to_string_lossy().into_owned());
    let mut words = words.take_while(|word| word != "--").peekable();
    while let Some(word) = words.next() {
        let (flag, value) = match word.split_once('=') {
            Some((flag, value)) => (flag, Some(value.to_owned())),
            None => (word.as_str(), words.peek().cloned()),
        };
        match flag {
            "--config" => common.config = value.map(Into::into),
            "--exit-codes" => common.exit_codes = value,
            "--format" => (common.format, common.json) = (value, false),
            "--json" => common.json = true,
            _ => {}
        }
    }
    common
}
