//! What is kept between searches and shared between processes.

mod file;
mod guarded;
pub mod history;
mod ledger;
mod redis;
mod sqlite;
mod store;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bl_core::config::Keeping;
use url::Position;

use self::file::Database;
use self::guarded::Guarded;
pub use self::ledger::{Ledger, Notes};
use self::redis::Redis;
pub use self::store::{Health, Lesson, Rest, Slot};
use self::store::{Store, Stored};
use crate::Engine;

pub struct State {
    keeping: Keeping,
    pub file: Guarded<Database>,
    /// Takes the file's place for all but the history.
    redis: Option<Guarded<Redis>>,
    /// Keeps this process's pace and cooldowns while the shared store cannot.
    own: Guarded<Database>,
    client_id: OnceLock<String>,
}

impl State {
    pub fn new(folder: Option<PathBuf>, keeping: Keeping) -> Self {
        let path = folder.map(|folder| folder.join("state.sqlite"));
        let place = path.as_ref().map_or("the state".into(), |path| path.display().to_string());
        let open = move || Database::open(path.as_ref().ok_or("there is no home folder; set BL_STATE_DIR")?);
        let redis = keeping.redis.clone().map(|url| {
            let place = format!("Redis at {}", &url[Position::BeforeHost..Position::AfterPort]);
            Guarded::new(place, move || Redis::open(url.as_str()))
        });
        Self {
            keeping,
            redis,
            file: Guarded::new(place, open),
            own: Guarded::new("this process's own state".into(), Database::in_memory),
            client_id: OnceLock::new(),
        }
    }

    pub fn ledger(self: &Arc<Self>) -> Ledger {
        Ledger::new(Arc::clone(self), None)
    }

    /// `timeout` is `None` for a search whose waits cost it nothing.
    pub fn ledger_for_search(self: &Arc<Self>, timeout: Option<std::time::Duration>) -> Ledger {
        // Most of a search's time must be left for its sources.
        Ledger::new(Arc::clone(self), timeout.map(|timeout| timeout / 5))
    }

    fn shared<T>(&self, work: impl FnOnce(&mut dyn Store) -> Stored<T>) -> Stored<T> {
        match &self.redis {
            Some(redis) => redis.with(|redis| work(redis)),
            None => self.file.with(|file| work(file)),
        }
    }

    /// The file's, unless it is not in use or cannot be; a search says so when it needs the file for more.
    fn client_id(&self) -> &str {
        self.client_id.get_or_init(|| {
            let is_in_use = self.keeping.history || self.keeping.cooldown;
            let stored = is_in_use.then(|| self.file.with(Database::client_id).ok()).flatten();
            stored.unwrap_or_else(random_client_id)
        })
    }
}

fn random_client_id() -> String {
    format!("{:032x}", fastrand::u128(..))
}

impl Engine {
    pub fn clear_cache(&self) -> Result<(), String> {
        self.0.state.shared(|store| store.clear_cache())
    }

    pub fn reset_sources(&self) -> Result<(), String> {
        self.0.state.shared(|store| store.reset())
    }

    /// Where the state is, if it can be written.
    pub fn check_state(&self) -> Result<String, String> {
        let state = &self.0.state;
        state.file.with(|file| file.write(|db, _| db.execute_batch("UPDATE client SET id = id")))?;
        let Some(redis) = &state.redis else { return Ok(state.file.place.clone()) };
        redis.with(Redis::health).map(|_| format!("{}; history in {}", redis.place, state.file.place))
    }

    /// For a process that is about to fork: SQLite's locks do not pass to a child. It opens again when needed.
    pub fn close_state_file(&self) {
        self.0.state.file.close();
    }
}
