//! Looks at a list's first lines before any of them is searched for.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::cells::OPENING_ROWS;
use crate::lines::InputLine;

/// A program may write one query, and wait for its report before it writes the next.
const PATIENCE: Duration = Duration::from_millis(300);

pub type MoreLines = Box<dyn Iterator<Item = InputLine> + Send>;

/// The first lines, and the rest. Of a stream, the first are those that come without a long wait.
pub fn split(mut lines: MoreLines, is_stream: bool) -> (Vec<InputLine>, MoreLines) {
    if !is_stream {
        return (lines.by_ref().take(OPENING_ROWS).collect(), lines);
    }
    let (sender, arriving) = mpsc::sync_channel(16);
    thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
    let mut opening = Vec::from_iter(arriving.recv());
    let deadline = Instant::now() + PATIENCE;
    while opening.len() < OPENING_ROWS
        && let Ok(line) = arriving.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        opening.push(line);
    }
    (opening, Box::new(arriving.into_iter()))
}
