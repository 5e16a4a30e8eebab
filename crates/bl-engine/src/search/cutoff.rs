//! When a search stops waiting for slow sources, so that there is time to read the pages of the results in hand.

use std::sync::Arc;

use bl_request::options::Settings;
use tokio::sync::SetOnce;
use tokio::time::{Instant, sleep_until};

use crate::mode::RunMode;

/// All the queries of one search share it.
#[derive(Clone, Default)]
pub struct Cutoff {
    is_needed: bool,
    time: Arc<SetOnce<Instant>>,
}

impl Cutoff {
    /// A batch needs none: it waits for its sources, and gives the pages their time afterwards.
    pub fn new(settings: &Settings, mode: &RunMode) -> Self {
        Self { is_needed: settings.fetch > 0 && !mode.waits_for_sources, time: Arc::default() }
    }

    /// From the first results on, the sources have half of the time that is left. Before, there is no page to read.
    pub fn note_results(&self, deadline: Instant) {
        if self.is_needed {
            let now = Instant::now();
            // Later results leave it as it is.
            let _ = self.time.set(now + deadline.saturating_duration_since(now) / 2);
        }
    }

    pub async fn reached(&self) {
        sleep_until(*self.time.wait().await).await;
    }
}
