//! Reads pages, for `bl fetch` and for a search's first results.

use std::sync::Arc;

use bl_core::failure::{Failure, Refusal};
use bl_core::outcome::Outcome;
use bl_core::pages::{self, FetchReport, Page};
use bl_core::parser::terms::Terms;
use bl_core::report::{Report, Warning, page_text, warning};
use bl_core::request::fetch::{self, DEFAULT_MAX_CHARS, FetchRequest};
use bl_core::request::{Fetch, SearchRequest, fetch_exit_codes};
use bl_executor::{Limits, Trace};
use bl_page::{Document, Reading, Rules};
use bl_wire::RawReply;
use jiff::Timestamp;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{Instant, sleep, timeout_at};
use url::Url;

use crate::Engine;
use crate::schedule::retry::{late_in_parsing, wait_before_retry};

const MAX_REDIRECTS: usize = 10;

/// How far a page has come.
#[derive(Default)]
struct Trail {
    url: Option<Url>,
    status: Option<u16>,
}

impl Engine {
    pub async fn fetch(&self, fetch: &Fetch) -> FetchReport {
        let (started, exit_codes) = (Instant::now(), fetch_exit_codes(fetch, self.config()));
        let request = match fetch::validate(fetch, self.config()) {
            Ok(request) => request,
            Err(refusal) => return pages::refused(&refusal, exit_codes),
        };
        let deadline = started + request.settings.timeout;
        let (pages, warnings) = self.read_pages(request, deadline).await;
        let mut report = pages::conclude(pages, warnings, exit_codes);
        report.elapsed_ms = started.elapsed().as_millis() as u64;
        report
    }

    pub(crate) async fn read_results(&self, search: &SearchRequest, report: &mut Report, deadline: Instant) {
        let urls = report.results.iter().take(search.settings.fetch).map(|result| result.url.clone());
        let (pages, warnings) = self.read_pages(FetchRequest::for_results(search, urls.collect()), deadline).await;
        for (result, page) in report.results.iter_mut().zip(pages) {
            result.page = Some(page_text(page));
        }
        report.warnings.extend(warnings);
    }

    async fn read_pages(&self, request: FetchRequest, deadline: Instant) -> (Vec<Page>, Vec<Warning>) {
        let (request, mut tasks) = (Arc::new(request), JoinSet::new());
        let lost = Failure::bad_response("bl failed on this page");
        let blank = |url: &String| pages::blank_page(fetch::shown(url));
        let mut read: Vec<_> =
            request.urls.iter().map(|url| (pages::failed_page(blank(url), &lost, None), Vec::new())).collect();
        for (at, page) in request.urls.iter().map(blank).enumerate() {
            let (engine, request) = (self.clone(), Arc::clone(&request));
            tasks.spawn(async move { (at, engine.read_page(&request, at, page, deadline).await) });
        }
        while let Some(ended) = tasks.join_next().await {
            ended.into_iter().for_each(|(at, page)| read[at] = page);
        }
        let (pages, warnings): (_, Vec<_>) = read.into_iter().unzip();
        (pages, warnings.concat())
    }

    async fn read_page(
        &self,
        request: &FetchRequest,
        at: usize,
        mut page: Page,
        deadline: Instant,
    ) -> (Page, Vec<Warning>) {
        let (settings, mut trail, mut retries) = (&request.settings, Trail::default(), 0);
        let deadline = deadline.min(Instant::now() + request.time_for_a_page());
        let limits = Limits { connect: settings.connect_timeout, read: settings.read_timeout, deadline };
        let document = loop {
            let read = self.follow(&request.urls[at], limits, &mut trail).await;
            match read.as_ref().err().and_then(|failure| wait_before_retry(failure, retries, settings, deadline)) {
                Some(wait) => sleep(wait).await,
                None => break read,
            }
            retries += 1;
        };
        page.final_url = trail.url.map(|url| fetch::shown(url.as_str()));
        let mut warnings = Vec::new();
        let filled = document.and_then(|document| {
            let budget = settings.max_chars.unwrap_or(DEFAULT_MAX_CHARS);
            pages::fill_page(&mut page, &document.content, request.offset, budget, request.focus.as_ref())?;
            (page.title, page.published_at) = (document.title, document.published_at);
            let about_page = |code, message: &str| warning(code, None, format!("{}: {message}", page.url));
            warnings.extend(document.gap.map(|gap| about_page("source_incomplete", &gap)));
            let misses =
                |focus: &Terms| focus.all() != 0 && focus.found_in(page.content.as_deref().unwrap_or_default()) == 0;
            let is_unmatched = page.truncated && request.focus.as_ref().is_some_and(misses);
            warnings.extend(
                is_unmatched.then(|| about_page("weak_match", "nothing matches the focus, so this is its start")),
            );
            Ok(())
        });
        if let Err(failure) = filled {
            page = pages::failed_page(page, &failure, trail.status);
        }
        self.0.log.page(&page, trail.status, retries + 1);
        (page, warnings)
    }

    /// Each hop goes through the same checks as the first.
    async fn follow(&self, address: &str, limits: Limits, trail: &mut Trail) -> Result<Document, Failure> {
        let mut address = address.to_owned();
        for _ in 0..=MAX_REDIRECTS {
            let refused = |refusal: Refusal| Failure::new(Outcome::InvalidRequest, refusal.0);
            let request = fetch::page_request(&address).map_err(refused)?;
            self.0.log.page_request(&address);
            let reply = self.0.page_executor.send(&request, limits, &Trace::default()).await?;
            *trail = Trail { url: Some(request.url.clone()), status: Some(reply.status) };
            let reading = timeout_at(limits.deadline, self.extract(reply, request.url, limits.deadline)).await;
            match reading.map_err(|_| late_in_parsing())?? {
                Reading::Text(document) => return Ok(document),
                Reading::Redirect(next) => address = next.into(),
            }
        }
        Err(Failure::new(Outcome::HttpError, format!("no page after {MAX_REDIRECTS} redirects; they may be a loop")))
    }

    /// On another thread, so that a panic or an overrun costs only this page. A few at a time, which bounds memory.
    async fn extract(&self, reply: RawReply, url: Url, deadline: Instant) -> Result<Reading, Failure> {
        let place = Arc::clone(&self.0.extractions).acquire_owned().await;
        let min_text = self.config().fetching.min_text_for(&url);
        let reading = spawn_blocking(move || {
            let _place = place;
            bl_page::read(
                &reply,
                &Rules { url: &url, min_text, now: Timestamp::now(), is_late: &|| Instant::now() > deadline },
            )
        });
        reading.await.map_err(|crash| Failure::bad_response(format!("the extractor failed on this page: {crash}")))?
    }
}
