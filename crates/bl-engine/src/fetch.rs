//! Reads pages, for `bl fetch` and for a search's first results.

use std::sync::Arc;
use std::time::Duration;

use bl_page::{Document, PageReply, Rules, fill_page};
use bl_parser::conclude_fetch::{conclude, mark_failed, refused};
use bl_request::fetch::{DEFAULT_MAX_CHARS, FetchRequest, page_request, shown};
use bl_request::input::Fetch;
use bl_request::search::SearchRequest;
use bl_request::source::Source;
use bl_wire::{
    Failure, FetchReport, HttpRequest, Outcome, Page, RawReply, Report, Step, Warning, WarningCode, blank_page,
    page_text, warning,
};
use tokio::task::JoinSet;
use tokio::time::Instant;
use tracing::debug;

use crate::engine::Engine;
use crate::mode::RunMode;
use crate::schedule::{self, Ending, Job, Progress, Task, Workplace};
use crate::transport::Transport;
use crate::{clock, log};

impl Engine {
    pub async fn fetch(&self, fetch: &Fetch) -> FetchReport {
        let started = Instant::now();
        let exit_codes = self.config().exit_codes_of_fetch(fetch);
        let request = match FetchRequest::validate(fetch, self.config()) {
            Ok(request) => request,
            Err(error) => return refused(&error, exit_codes),
        };
        let job = Arc::new(Job::new(&self.resources, &request.settings, &RunMode::default(), started));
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
        let task = PageTask { job: Arc::clone(job), address: address.clone() };
        let request = Arc::clone(&request);
        tasks.spawn(async move { (place, read_page(task, &request).await) });
    }
    while let Some(ended) = tasks.join_next().await {
        if let Ok((place, page)) = ended {
            read[place] = page;
        }
    }
    let (pages, warnings): (_, Vec<_>) = read.into_iter().unzip();
    (pages, warnings.concat())
}

async fn read_page(task: PageTask, request: &FetchRequest) -> (Page, Vec<Warning>) {
    let mut page = blank_page(shown(&task.address));
    let job = Arc::clone(&task.job);
    let progress = Progress::new(task.source());
    let document = schedule::run(Arc::clone(&job), Arc::new(task), progress.clone()).await;
    let effort = progress.finish(&job, PageTask::ending(&document));
    let (final_url, http_status) = effort.last_reply.unzip();
    page.final_url = final_url.map(|url| shown(url.as_str()));

    let mut warnings = Vec::new();
    let mut cause = String::new();
    match document.and_then(|document| fill(&mut page, document, request)) {
        Ok(remarks) => warnings = remarks,
        Err(failure) => {
            mark_failed(&mut page, &failure, http_status);
            cause = format!(" ({})", failure.reason);
        }
    }
    let status = log::status_text(http_status);
    debug!(target: log::VERBOSE_TARGET, "{}: {}{cause}; HTTP status {status}, attempts {}", page.url, page.outcome, effort.attempts);
    (page, warnings)
}

fn fill(page: &mut Page, document: Document, request: &FetchRequest) -> Result<Vec<Warning>, Failure> {
    let budget = request.settings.max_chars.unwrap_or(DEFAULT_MAX_CHARS);
    fill_page(page, &document.content, request.settings.offset, budget, request.focus.as_ref())?;
    page.title = document.title;
    page.published_at = document.published_at;

    let mut warnings = Vec::new();
    if let Some(gap) = document.gap {
        warnings.push(warning(WarningCode::SourceIncomplete, None, format!("{}: {gap}", page.url)));
    }
    if let Some(focus) = &request.focus
        && page.truncated
        && focus.all() != 0
        && focus.found_in(page.content.as_deref().unwrap_or_default()) == 0
    {
        let message = format!("{}: nothing matches the focus, so this is its start", page.url);
        warnings.push(warning(WarningCode::WeakMatch, None, message));
    }
    Ok(warnings)
}

/// One page, asked of its own host.
struct PageTask {
    job: Arc<Job>,
    address: String,
}

impl Task for PageTask {
    type Output = Result<Document, Failure>;

    /// The page itself, and ten redirects.
    const MAX_REQUESTS: usize = 11;

    fn failed(failure: Failure) -> Self::Output {
        Err(failure)
    }

    fn ending(output: &Self::Output) -> Ending<'_> {
        match output {
            Ok(_) => Ending::Answered { pause: None },
            Err(failure) => Ending::Failed(failure),
        }
    }

    fn source(&self) -> Option<&Arc<Source>> {
        None
    }

    /// A page is no source, so it may take the whole time unless a flag says otherwise.
    fn time_allowed(&self) -> Duration {
        let settings = &self.job.settings;
        if settings.source_timeout_is_binding { settings.source_timeout } else { settings.timeout }
    }

    fn transport(&self) -> &dyn Transport {
        &self.job.resources.page_transport
    }

    fn first_request(&self) -> Result<HttpRequest, Failure> {
        checked_request(&self.address)
    }

    fn describe(&self, request: &HttpRequest) -> String {
        format!("GET {}", shown(request.url.as_str()))
    }

    fn workplace(&self, _: &RawReply) -> Workplace {
        Workplace::OtherThread(Some(Arc::clone(&self.job.resources.extractions)))
    }

    fn read(&self, sent: &HttpRequest, reply: &RawReply, deadline: Instant) -> Result<Step<Self::Output>, Failure> {
        let min_text = self.job.resources.catalog.config.fetch.min_text_for(&sent.url);
        let rules = Rules { url: &sent.url, min_text, now: clock::now(), is_late: &|| Instant::now() > deadline };
        Ok(match bl_page::read(reply, &rules)? {
            PageReply::Text(document) => Step::Done(Ok(document)),
            PageReply::Redirect(next) => Step::Next(checked_request(next.as_str())?),
        })
    }
}

/// Each hop goes through the same checks as the first.
fn checked_request(address: &str) -> Result<HttpRequest, Failure> {
    page_request(address).map_err(|error| Failure::new(Outcome::InvalidRequest, error.message))
}
