//! Has the user's own Chrome, Chromium or Edge run a page's scripts.
//!
//! The browser gets a new profile and no network of its own: its one way out is the proxy in `gate`.

mod arguments;
mod gate;
mod process;
mod program;

use std::sync::Arc;
use std::time::Duration;

use bl_executor::Executor;
use bl_wire::{Failure, MAX_BODY_BYTES, Outcome, PageCause};
use tokio::time::{Instant, timeout, timeout_at};
use url::Url;

use crate::gate::{Gate, HostCheck};
use crate::process::BrowserProcess;

/// How long a browser that has been killed may take to go, and its profile with it.
const TIME_TO_END: Duration = Duration::from_millis(500);

pub struct Browser {
    /// A program and its arguments. Empty if it is to be looked for.
    pub command: Vec<String>,
    pub executor: Arc<Executor>,
    pub is_allowed: HostCheck,
    pub user_agent: String,
}

pub struct Rendered {
    pub markup: Vec<u8>,
    /// Each names something that may be missing from the page.
    pub gaps: Vec<String>,
}

impl Browser {
    /// Dropping the future ends the browser.
    pub async fn render(&self, url: &Url, deadline: Instant) -> Result<Rendered, Failure> {
        let cannot = |error: std::io::Error| Failure::bad_response(format!("the browser could not be run: {error}"));
        let began = Instant::now();
        // A page that never stops loading is taken as it stands, while there is time left to read it.
        let loading_time = deadline.saturating_duration_since(began).mul_f64(0.7);
        let gate = Gate::open(Arc::clone(&self.executor), Arc::clone(&self.is_allowed)).await.map_err(cannot)?;
        let mut command = if self.command.is_empty() { vec![program::find()?] } else { self.command.clone() };
        command.extend(arguments::for_page(url, gate.port, &self.user_agent, loading_time));

        let (process, mut ending) = BrowserProcess::start(&command).map_err(cannot)?;
        let Ok(ended) = timeout_at(deadline, &mut ending).await else {
            drop(process);
            let _ = timeout(TIME_TO_END, ending).await;
            return Err(Failure::new(Outcome::Timeout, "time ran out before the browser had finished the page"));
        };
        let output = ended.map_err(std::io::Error::other).flatten().map_err(cannot)?;
        if output.markup.len() > MAX_BODY_BYTES {
            return Err(Failure::of_page(
                PageCause::TooLarge,
                format!("the browser made over {} MiB of it", MAX_BODY_BYTES >> 20),
            ));
        }
        let mut gaps = Vec::from_iter(gate.refusals());
        if output.markup.trim_ascii().is_empty() || is_error_page(&output.markup) {
            let why = gaps.pop().or(gate.last_failure()).unwrap_or(output.last_words);
            return Err(Failure::bad_response(format!("the browser gave no page: {why}")));
        }
        if began.elapsed() >= loading_time {
            gaps.push("the page may still have been loading when the browser's time ran out".into());
        }
        Ok(Rendered { markup: output.markup, gaps })
    }
}

/// The browser's own page for a site that cannot be reached or trusted.
fn is_error_page(markup: &[u8]) -> bool {
    let markup = String::from_utf8_lossy(markup);
    markup.contains("interstitial-wrapper") && markup.contains("loadTimeData")
}
