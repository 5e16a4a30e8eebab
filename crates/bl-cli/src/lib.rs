//! The `bl` command. This library exists only so that both binary names share their code; it is not public API.

mod args;
mod commands;
mod console;
mod lines;
mod logging;
mod mcp;
mod render;
mod runtime;
mod serve;
mod signals;
mod tools;
mod usage;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;

pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == bl_engine::WORKER_ARGUMENT) {
        bl_engine::serve_as_worker();
    }
    let code = match Cli::try_parse_from(&words) {
        Ok(cli) => commands::run(&cli),
        Err(error) => usage::explain(error, &words),
    };
    ExitCode::from(code)
}
