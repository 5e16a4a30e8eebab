//! One search's dealings with the state. None of them can fail it: the first fault becomes its warning.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bl_core::report::{Report, Warning, warning};
use bl_core::sources::Source;
use tokio::task::spawn_blocking;

use super::State;
use super::file::Database;
use super::history::NewRow;
use super::sqlite::learn_all;
use super::store::{CacheEntry, Health, Lesson, Slot, Store, Stored};

const MAX_CACHED_REPORT_BYTES: usize = 2 << 20;

#[derive(Clone)]
pub struct Ledger {
    state: Arc<State>,
    fault: Arc<OnceLock<String>>,
}

/// What is known before a search.
#[derive(Default)]
pub struct Recalled {
    pub report: Option<Report>,
    pub health: Health,
    pub client_id: String,
}

/// What is written after it.
#[derive(Default)]
pub struct Notes {
    lessons: Vec<(String, Lesson)>,
    report: Option<(String, String)>,
    history: Option<NewRow>,
}

impl Notes {
    /// Leaves out what would change nothing, so that most searches need no lock for it.
    pub fn add_lessons(&mut self, source: &Source, lessons: Vec<Lesson>, health: &Health) {
        for mut lesson in lessons {
            match &mut lesson {
                Lesson::Answered if !health.on_probation.contains(&source.account) => continue,
                Lesson::Reached if !health.demoted.contains(&source.account) => continue,
                Lesson::Refused { rest, .. } => rest.reason = source.redactor.text(&rest.reason),
                _ => {}
            }
            self.lessons.push((source.account.clone(), lesson));
        }
    }

    pub fn add_to_cache(&mut self, key: String, report: &Report) {
        let report = serde_json::to_string(report).ok().filter(|json| json.len() <= MAX_CACHED_REPORT_BYTES);
        self.report = report.map(|report| (key, report));
    }

    pub fn add_history(&mut self, report: Option<&Report>) {
        self.history = report.map(NewRow::of);
    }
}

impl Ledger {
    pub(super) fn new(state: Arc<State>) -> Self {
        Self { state, fault: Arc::default() }
    }

    /// Runs `work` off the event loop, as every call below may wait for a disk or a lock.
    pub async fn aside<T: Default + Send + 'static>(&self, work: impl FnOnce(&Self) -> T + Send + 'static) -> T {
        let ledger = self.clone();
        let done = spawn_blocking(move || work(&ledger)).await;
        self.or_warn(done.map_err(|crash| format!("the state failed: {crash}"))).unwrap_or_default()
    }

    pub fn recall(&self, cache_key: Option<String>) -> Recalled {
        match cache_key.and_then(|key| self.cached(&key)) {
            Some(report) => Recalled { report: Some(report), ..Recalled::default() },
            None => Recalled { report: None, health: self.health(), client_id: self.state.client_id().to_owned() },
        }
    }

    fn cached(&self, key: &str) -> Option<Report> {
        let (report, age) = self.or_warn(self.state.shared(|store| store.cached(key)))??;
        let report = serde_json::from_str(&report).map_err(|error| format!("a cached report is damaged: {error}"));
        let mut report: Report = self.or_warn(report)?;
        (report.cached, report.cache_age_s) = (true, Some(age.as_secs()));
        Some(report)
    }

    pub fn health(&self) -> Health {
        if self.state.keeping.cooldown { self.shared_or_own(|store| store.health()) } else { Health::default() }
    }

    pub fn book(&self, source: &Source, patience: Duration) -> Slot {
        self.shared_or_own(|store| store.book(&source.account, &source.pace, patience))
    }

    pub fn note(&self, mut notes: Notes) {
        let keeping = &self.state.keeping;
        notes.lessons.retain(|(_, lesson)| keeping.cooldown || matches!(lesson, Lesson::SlotUnused(_)));
        let entry = notes.report.map(|(key, report)| CacheEntry { key, report, ttl: keeping.cache_ttl });
        let (lessons, entry, row) = (&notes.lessons, entry.as_ref(), notes.history.filter(|_| keeping.history));
        let has_news = entry.is_some() || !lessons.is_empty();
        let in_redis = self.state.redis.as_ref().filter(|_| has_news);
        let in_redis = in_redis.map(|redis| self.or_warn(redis.with(|redis| redis.learn(lessons, entry))));
        let is_for_file = has_news && in_redis.is_none();
        // One transaction for all that goes into the file.
        let write = |file: &mut Database| {
            file.write(|db, now| {
                row.iter().try_for_each(|row| row.insert(db, now))?;
                if is_for_file { learn_all(db, now, lessons, entry) } else { Ok(()) }
            })
        };
        let in_file = (is_for_file || row.is_some()).then(|| self.or_warn(self.state.file.with(write)));
        if has_news && in_redis.or(in_file).flatten().is_none() {
            self.or_warn(self.state.own.with(|store| store.learn(lessons, None)));
        }
    }

    pub fn warning(&self) -> Option<Warning> {
        self.fault.get().map(|fault| warning("state_unavailable", None, fault))
    }

    fn shared_or_own<T: Default>(&self, work: impl Fn(&mut dyn Store) -> Stored<T>) -> T {
        let shared = self.or_warn(self.state.shared(&work));
        shared.or_else(|| self.or_warn(self.state.own.with(|store| work(store)))).unwrap_or_default()
    }

    fn or_warn<T>(&self, done: Stored<T>) -> Option<T> {
        done.map_err(|fault| self.fault.set(fault)).ok()
    }
}
