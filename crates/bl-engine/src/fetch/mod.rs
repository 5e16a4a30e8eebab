//! Reads pages, for `bl fetch` and for a search's first results.
//!
//! `ways` tries one way after another. Each request of a way is a `RequestTask` for the scheduler, and a worker
//! converts its reply.

mod cookies;
mod fill;
mod page_read;
mod readers;
mod recording;
mod request_task;
mod ways;

use std::sync::Arc;

use bl_parser::conclude_fetch::{conclude, mark_failed, refused};
use bl_request::fetch::{FetchRequest, shown};
use bl_request::input::Fetch;
use bl_request::search::SearchRequest;
use bl_wire::{Failure, FetchReport, Page, Report, Warning, blank_page, page_text};
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::engine::Engine;
use crate::mode::RunMode;
use crate::schedule::Job;

impl Engine {
    pub async fn fetch(&self, fetch: &Fetch, mode: &RunMode) -> FetchReport {
        let started = Instant::now();
        let exit_codes = self.config().exit_codes_of_fetch(fetch);
        let request = match FetchRequest::validate(fetch, self.config()) {
            Ok(request) => request,
            Err(error) => return refused(&error, exit_codes),
        };
        let job = Arc::new(Job::new(&self.resources, &request.settings, mode, started));
        let (pages, mut warnings) = read_pages(&job, request).await;
        job.close().await;
        warnings.extend(job.state.warning());
        let mut report = conclude(pages, warnings, exit_codes);
        report.elapsed_ms = started.elapsed().as_millis() as u64;
        report
    }
}

/// Gives the first results their pages, as many as the search asks for.
pub async fn read_results(job: &Arc<Job>, search: &SearchRequest, report: &mut Report) {
    if search.settings.fetch == 0 {
        return;
    }
    let urls = report.results.iter().take(search.settings.fetch).map(|result| result.url.clone()).collect();
    let (pages, warnings) = read_pages(job, FetchRequest::for_results(search, urls)).await;
    for (result, page) in report.results.iter_mut().zip(pages) {
        result.page = Some(page_text(page));
    }
    report.warnings.extend(warnings);
}

/// All at once. They come back in the order given.
async fn read_pages(job: &Arc<Job>, request: FetchRequest) -> (Vec<Page>, Vec<Warning>) {
    let request = Arc::new(request);
    let mut tasks = JoinSet::new();
    let mut read = Vec::new();
    for (place, address) in request.urls.iter().enumerate() {
        // This stands if the task crashes.
        let mut lost = blank_page(shown(address));
        mark_failed(&mut lost, &Failure::bad_response("bl failed on this page"), None);
        read.push((lost, Vec::new()));
        let job = Arc::clone(job);
        let request = Arc::clone(&request);
        tasks.spawn(async move {
            let address = &request.urls[place];
            (place, fill::page(address, ways::read(job, address).await, &request))
        });
    }
    while let Some(ended) = tasks.join_next().await {
        if let Ok((place, page)) = ended {
            read[place] = page;
        }
    }
    let (pages, warnings): (_, Vec<_>) = read.into_iter().unzip();
    (pages, warnings.concat())
}
