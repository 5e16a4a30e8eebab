//! What all requests share.

use std::sync::Arc;
use std::time::Duration;

use bl_engine::{Engine, RunMode};
use bl_request::input::Search;
use bl_types::Report;
use tracing_appender::non_blocking::ErrorCounter;

use super::access::Access;
use super::bodies::BodyRoom;
use super::metrics::Metrics;
use super::outbox::Outbox;
use super::queue::RequestQueue;
use super::shared_searches::{SearchKey, SharedSearches};

pub type App = axum::extract::State<Arc<Server>>;

pub struct Server {
    pub engine: Engine,
    pub access: Access,
    pub bodies: BodyRoom,
    /// For requests whose headers hold no token. They have their own room, so that they cannot fill the other.
    pub strangers_bodies: BodyRoom,
    pub queue: RequestQueue,
    pub outbox: Outbox,
    pub metrics: Metrics,
    shared_searches: SharedSearches,
}

impl Server {
    pub fn new(engine: Engine, access: Access, lost_log_lines: ErrorCounter) -> Self {
        let settings = &engine.config().serve;
        Self {
            access,
            bodies: BodyRoom::new(1 << 20, 32 << 20),
            strangers_bodies: BodyRoom::new(256 << 10, 4 << 20),
            queue: RequestQueue::new(settings.concurrency, settings.queue),
            outbox: Outbox::default(),
            metrics: Metrics::new(lost_log_lines),
            shared_searches: SharedSearches::default(),
            engine,
        }
    }

    pub async fn search(self: &Arc<Self>, search: Search, queued_for: Duration) -> Arc<Report> {
        let key = SearchKey::of(&search);
        let server = Arc::clone(self);
        let work = async move {
            let mode = RunMode { queued_for, ..RunMode::default() };
            let report = server.engine.search(&search, &mode).await.report;
            server.metrics.count_search(&report);
            report
        };
        self.shared_searches.join_or_start(key, work).await
    }
}
