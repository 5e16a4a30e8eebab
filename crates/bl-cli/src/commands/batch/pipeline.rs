//! Runs many searches at once, and hands their reports back in order, in constant memory.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use bl_engine::Searched;
use bl_request::input::Search;
use bl_wire::Error;
use tokio::runtime::{Builder, Handle};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use super::super::runtime;
use super::super::search::Searcher;

/// Searches may run this many times their number ahead of a slow one.
const LOOKAHEAD: usize = 4;

/// A search, or the line that could not be made into one.
pub type Item<T> = (T, Search, Option<Error>);

/// The searches run on other threads, so a reader that is slow to take reports cannot make them time out.
pub struct Pipeline<T> {
    pub events: Handle,
    searcher: Arc<Searcher>,
    running: Receiver<(T, Search, JoinHandle<Searched>)>,
}

impl<T: Send + 'static> Pipeline<T> {
    pub fn start(
        searcher: Searcher,
        concurrency: usize,
        items: impl Iterator<Item = Item<T>> + Send + 'static,
    ) -> Result<Self, Error> {
        // Left to the end of the process, which never waits for what is still running.
        let events = Box::leak(Box::new(runtime(Builder::new_multi_thread().worker_threads(1))?)).handle().clone();
        let (sender, running) = mpsc::sync_channel(LOOKAHEAD * concurrency);
        let pipeline = Self { events: events.clone(), searcher: Arc::new(searcher), running };
        let (searcher, places) = (Arc::clone(&pipeline.searcher), Arc::new(Semaphore::new(concurrency)));
        thread::spawn(move || {
            for (tag, search, refusal) in items {
                let place = events.block_on(Arc::clone(&places).acquire_owned());
                let (searcher, own) = (Arc::clone(&searcher), search.clone());
                let task = events.spawn(async move {
                    let _place = place;
                    match refusal {
                        Some(refusal) => searcher.engine.refuse(&own, &refusal).into(),
                        None => searcher.search(&own).await,
                    }
                });
                if sender.send((tag, search, task)).is_err() {
                    return;
                }
            }
        });
        Ok(pipeline)
    }
}

impl<T> Iterator for Pipeline<T> {
    type Item = (T, Searched);

    fn next(&mut self) -> Option<(T, Searched)> {
        let (tag, search, task) = self.running.recv().ok()?;
        let crashed = |crash| {
            self.searcher.engine.refuse(&search, &Error::request(format!("bl failed on this line: {crash}"))).into()
        };
        Some((tag, self.events.block_on(task).unwrap_or_else(crashed)))
    }
}
