//! `/metrics`: what this process has served since it started.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::header;
use axum::response::IntoResponse;
use bl_wire::Report;

use super::App;
use crate::render::prometheus::{family, label};

const BUCKETS: [f64; 9] = [0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, f64::INFINITY];

#[derive(Default)]
pub struct Metrics(Mutex<Counts>);

/// Each map is by labels.
#[derive(Default)]
struct Counts {
    requests: BTreeMap<String, u64>,
    searches: BTreeMap<String, u64>,
    sources: BTreeMap<String, u64>,
    within_bucket: [u64; BUCKETS.len()],
    seconds: f64,
}

impl Metrics {
    pub fn count_request(&self, route: &str, status: u16) {
        *self.lock().requests.entry(label("path", route) + &label("status", status)).or_default() += 1;
    }

    pub fn count_search(&self, report: &Report) {
        let (mut counts, seconds) = (self.lock(), report.elapsed_ms as f64 / 1000.0);
        *counts.searches.entry(label("outcome", report.outcome) + &label("cached", report.cached)).or_default() += 1;
        for row in report.source_debug.iter().filter(|_| !report.cached) {
            *counts.sources.entry(label("source", &row.source) + &label("outcome", row.outcome.name())).or_default() +=
                1;
        }
        counts.seconds += seconds;
        counts.within_bucket.iter_mut().zip(BUCKETS).for_each(|(count, bound)| *count += u64::from(seconds <= bound));
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn show(server: App) -> impl IntoResponse {
    const TIME: &str = "bl_serve_search_seconds";
    let (counts, lost) = (server.metrics.lock(), server.log.lost.load(Ordering::Relaxed));
    let buckets = BUCKETS.iter().zip(counts.within_bucket).map(|(bound, count)| {
        format!("{TIME}_bucket{{le=\"{}\"}} {count}\n", bound.to_string().replace("inf", "+Inf"))
    });
    let text = [
        family("bl_serve_requests_total", "counter", "HTTP requests.", counts.requests.clone()),
        family(
            "bl_serve_searches_total",
            "counter",
            "Searches, but for MCP's; a shared one counts once.",
            counts.searches.clone(),
        ),
        family("bl_serve_source_answers_total", "counter", "Each source's part in them.", counts.sources.clone()),
        family::<u64>(TIME, "histogram", "The time that they took.", []),
        buckets.collect(),
        format!("{TIME}_sum {}\n{TIME}_count {}\n", counts.seconds, counts.searches.values().sum::<u64>()),
        family(
            "bl_serve_in_flight",
            "gauge",
            "Requests running or queued.",
            [(String::new(), server.queue.in_flight())],
        ),
        family(
            "bl_serve_log_lines_lost_total",
            "counter",
            "Lines that no reader took in time.",
            [(String::new(), lost)],
        ),
    ];
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text.concat())
}
