//! The progress bar, drawn only on a terminal.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::commands::query_file::MAX_LINE_BYTES;
use crate::lines::Lines;

pub fn bar(input: &Path) -> ProgressBar {
    let bar = ProgressBar::no_length();
    let mut template = "line {pos}, {msg} failed";
    // A stream cannot be read twice, so its length stays unknown.
    if !bar.is_hidden()
        && input.is_file()
        && let Ok(lines) = Lines::open(input, MAX_LINE_BYTES)
        && let Some(last) = lines.last()
    {
        bar.set_length(last.number);
        template = "{bar:24} {pos}/{len}, {msg} failed";
    }
    bar.with_style(ProgressStyle::with_template(template).expect("both templates are valid")).with_message("0")
}
