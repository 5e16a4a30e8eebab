//! A command line that does not parse still gets a report, in the format and with the exit code that it asked for.

use std::ffi::OsString;

use bl_engine::Setup;
use bl_request::verbs::VERBS;
use bl_text::plain;
use bl_text::spelling::nearest;
use bl_types::Error;
use clap::error::{ContextKind, ErrorKind};

use crate::args::{CommandGroup, Common, UnderSearch};
use crate::console::{self, Console};

pub fn explain(mut error: clap::Error, words: &[OsString]) -> u8 {
    let message = match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => return console::print_then(&error.to_string(), 0),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand | ErrorKind::MissingSubcommand => {
            console::note(&error.to_string());
            match words.get(1).and_then(|word| word.to_str()) {
                Some(group @ ("config" | "tool" | "cache" | "baseline")) => {
                    format!("bl {group} needs one of its commands")
                }
                _ => "a command is missing; try: bl search web WORDS".into(),
            }
        }
        ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument if is_search_without_web(&error, words) => {
            "a search needs the word web before its query: bl search web WORDS".into()
        }
        _ => {
            error.remove(ContextKind::Usage);
            let paragraphs: Vec<_> = error.to_string().split("\n\n").map(plain::one_line).collect();
            paragraphs.join("; ")
        }
    };
    let common = report_flags(words);
    let mut setup = Setup::from_env();
    // The usage error is the one to report; the file only lends its format and exit codes.
    let _ = setup.read_config(common.config.as_deref());
    let console = Console::new(&common, &setup);
    let is_given = |command: &[&str]| words.iter().skip(1).take(command.len()).eq(command);
    match VERBS.iter().find(|verb| is_given(verb.command)) {
        Some(verb) => console.refuse_verb(verb, "", &Error::request(message)),
        None => console.refuse(&Error::request(message)),
    }
}

/// A slip such as `bl search btach` gets clap's own suggestion instead.
fn is_search_without_web(error: &clap::Error, words: &[OsString]) -> bool {
    if words.get(1).is_none_or(|word| word != "search") {
        return false;
    }
    let known = Vec::from_iter(UnderSearch::verbs().map(|(word, _)| word).chain(["batch"]));
    match error.get(ContextKind::InvalidSubcommand) {
        Some(unknown) => nearest(&unknown.to_string(), known).is_none(),
        None => !words.iter().any(|word| known.iter().any(|known| word == known)),
    }
}

/// The flags that shape a report, picked out of a command line that is wrong elsewhere.
fn report_flags(words: &[OsString]) -> Common {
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
            "--format" => {
                common.format = value;
                common.json = false;
            }
            "--json" => common.json = true,
            _ => {}
        }
    }
    common
}
