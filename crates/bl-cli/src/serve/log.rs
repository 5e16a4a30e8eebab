//! A JSON line for each request, on standard error. A reader that stalls loses lines, and never holds up a search.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::render;

const BACKLOG: usize = 8192;

enum Entry {
    Line(String),
    Flushed(Sender<()>),
}

pub struct Log {
    entries: SyncSender<Entry>,
    pub lost: AtomicU64,
}

impl Log {
    pub fn start() -> Self {
        let (entries, backlog) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || {
            for entry in backlog {
                match entry {
                    Entry::Line(line) => drop(io::stderr().write_all(line.as_bytes())),
                    Entry::Flushed(waiter) => drop(waiter),
                }
            }
        });
        Self { entries, lost: AtomicU64::new(0) }
    }

    pub fn write(&self, mut line: Value) {
        line["time"] = json!(format!("{:.3}", jiff::Timestamp::now()));
        if self.entries.try_send(Entry::Line(render::json(&line))).is_err() {
            self.lost.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub fn flush(&self) {
        let (waiter, flushed) = mpsc::channel();
        drop(self.entries.try_send(Entry::Flushed(waiter)));
        let _ = flushed.recv_timeout(Duration::from_secs(1));
    }
}
