//! One search's dealings with the state. None of them can fail it: the first fault becomes its warning.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bl_core::report::{Report, Warning, warning};
use bl_core::sources::Source;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout};

use super::file::Database;
use super::history::NewRow;
use super::sqlite::learn_all;
use super::store::{CacheEntry, Health, Lesson, Slot, Store, Stored};
use super::{State, random_client_id};

const MAX_CACHED_REPORT_BYTES: usize = 2 << 20;

/// What a search that has run to its deadline may still spend on writing what it learnt.
const LAST_WRITE: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Ledger {
    state: Arc<State>,
    /// The longest that one call may hold up the search.
    patience: Option<Duration>,
    /// A call took longer, so the search keeps to this process's own state.
    has_given_up: Arc<AtomicBool>,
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

    pub fn add_history(&mut self, report: &Report) {
        self.history = Some(NewRow::of(report));
    }
}

impl Ledger {
    pub(super) fn new(state: Arc<State>, patience: Option<Duration>) -> Self {
        Self { state, patience, has_given_up: Arc::default(), fault: Arc::default() }
    }

    /// Runs `work` off the event loop, as every call below may wait for a disk or a lock.
    pub async fn aside<T: Send + 'static>(&self, work: impl Fn(&Self) -> T + Clone + Send + 'static) -> T {
        if !self.has_given_up() {
            if let Some(done) = self.within(self.patience, work.clone()).await {
                return done;
            }
            self.has_given_up.store(true, Ordering::Relaxed);
        }
        work(self)
    }

    pub async fn write(&self, notes: Notes, deadline: Instant) {
        let limit = self.patience.map(|_| deadline.saturating_duration_since(Instant::now()).max(LAST_WRITE));
        self.within(limit, |ledger| ledger.note(notes)).await;
    }

    /// Work that is late cannot be stopped, so it is left to end by itself.
    async fn within<T: Send + 'static>(
        &self,
        limit: Option<Duration>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Option<T> {
        let ledger = self.clone();
        let working = spawn_blocking(move || work(&ledger));
        let done = match limit {
            Some(limit) => {
                let late = |_| format!("the state is locked or slow: it gave no answer in {} ms", limit.as_millis());
                self.or_warn(timeout(limit, working).await.map_err(late))?
            }
            None => working.await,
        };
        self.or_warn(done.map_err(|crash| format!("the state failed: {crash}")))
    }

    fn has_given_up(&self) -> bool {
        self.has_given_up.load(Ordering::Relaxed)
    }

    pub fn recall(&self, cache_key: Option<&str>) -> Recalled {
        if self.has_given_up() {
            return Recalled { report: None, health: self.health(), client_id: random_client_id() };
        }
        match cache_key.and_then(|key| self.cached(key)) {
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

    pub fn give_back(&self, account: &str, slot: i64) {
        self.shared_or_own(|store| store.learn(&[(account.to_owned(), Lesson::SlotUnused(slot))], None));
    }

    fn note(&self, mut notes: Notes) {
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
        if has_news && (in_redis.or(in_file).flatten().is_none() || self.has_given_up()) {
            self.or_warn(self.state.own.with(|store| store.learn(lessons, None)));
        }
    }

    pub fn warning(&self) -> Option<Warning> {
        self.fault.get().map(|fault| warning("state_unavailable", None, fault))
    }

    fn shared_or_own<T: Default>(&self, work: impl Fn(&mut dyn Store) -> Stored<T>) -> T {
        if !self.has_given_up() {
            let shared = self.or_warn(self.state.shared(&work));
            // If the search has given up meanwhile, it has made this call again by itself.
            if shared.is_some() || self.has_given_up() {
                return shared.unwrap_or_default();
            }
        }
        self.or_warn(self.state.own.with(|store| work(store))).unwrap_or_default()
    }

    fn or_warn<T>(&self, done: Stored<T>) -> Option<T> {
        done.map_err(|fault| self.fault.set(fault)).ok()
    }
}
