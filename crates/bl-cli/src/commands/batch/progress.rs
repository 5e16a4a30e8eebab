//! The progress bar, drawn only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::input::MAX_LINE_BYTES;
use crate::lines::Lines;
use crate::render;

const REDRAW_AFTER: Duration = Duration::from_millis(100);

pub struct Progress {
    is_shown: bool,
    /// Unknown for a stream, which cannot be read twice.
    last_line: Option<u64>,
    drawn: Option<Instant>,
}

impl Progress {
    pub fn new(input: &Path) -> Self {
        let is_shown = io::stderr().is_terminal();
        let lines = (is_shown && input.is_file()).then(|| Lines::open(input, MAX_LINE_BYTES).ok()).flatten();
        Self { is_shown, last_line: lines.and_then(Iterator::last).map(|line| line.number), drawn: None }
    }

    pub fn draw(&mut self, line: u64, failed: u64) {
        if self.is_shown && self.drawn.is_none_or(|at| at.elapsed() >= REDRAW_AFTER) {
            let place = match self.last_line {
                Some(last) => format!("{:░<24} {line}/{last}", render::bar(line as f64 / last as f64, 24)),
                None => format!("line {line}"),
            };
            let _ = write!(io::stderr(), "\r{place}, {failed} failed\x1b[K");
            self.drawn = Some(Instant::now());
        }
    }

    pub fn erase(&mut self) {
        if self.drawn.take().is_some() {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
