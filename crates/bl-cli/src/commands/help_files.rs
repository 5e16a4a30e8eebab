//! `bl man` and `bl completions`

use std::fs;
use std::path::Path;

use bl_types::Error;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::console;

pub fn write_man_pages(folder: &Path) -> Result<u8, Error> {
    let unwritable = |error| Error::file(format!("{} cannot be written: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(unwritable)?;
    clap_mangen::generate_to(Cli::command(), folder).map_err(unwritable)?;
    Ok(0)
}

pub fn print_completions(shell: Shell) -> u8 {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bl", &mut script);
    console::print_then(&String::from_utf8_lossy(&script), 0)
}
