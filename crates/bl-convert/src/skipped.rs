//! The library for Office files skips a broken sheet, slide or chapter, and says so only in its log.

use std::cell::RefCell;

use log::{Level, LevelFilter, Log, Metadata, Record};

const MAX_NOTES: usize = 100;

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Takes over the process's logger, so it is for a worker process. Elsewhere those warnings go to the program's own.
pub fn listen_for_skipped_parts() {
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

/// What this thread has skipped since the last call.
pub fn take() -> Vec<String> {
    NOTES.take()
}

struct Listener;

impl Log for Listener {
    fn enabled(&self, about: &Metadata<'_>) -> bool {
        about.level() <= Level::Warn && about.target().starts_with("anydoc")
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let note = record.args().to_string();
        let tells_of_a_loss = ["skipping", "partial", "recover"].iter().any(|word| note.contains(word));
        NOTES.with_borrow_mut(|notes| {
            if tells_of_a_loss && !note.contains("image") && notes.len() < MAX_NOTES && !notes.contains(&note) {
                notes.push(note);
            }
        });
    }

    fn flush(&self) {}
}
