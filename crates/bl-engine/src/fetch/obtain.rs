//! Gets a page's whole text: from the cache where that keeps offsets true, else by its ways.

use std::sync::Arc;

use bl_page::ReadText;
use bl_parser::conclude_fetch::mark_failed;
use bl_request::fetch::{FetchRequest, page_address, shown};
use bl_ways::REMOTE;
use bl_wire::{Failure, Page, PageCause, Warning, WarningCode, blank_page, warning};
use serde::{Deserialize, Serialize};

use super::ways;
use crate::schedule::Job;

/// It is in each key, so that an entry of another layout is never met.
const CACHE_FORMAT: &str = "page 1";
/// A read for links may give another text than any other read, so it is kept apart.
const LINKS_CACHE_FORMAT: &str = "links 1";
const MAX_CACHED_TEXT_BYTES: usize = 8 << 20;

pub struct Obtained {
    pub page: Page,
    /// Until its part has been put in `page`.
    pub text: Option<ReadText>,
    pub remarks: Vec<(WarningCode, String)>,
}

#[derive(Serialize, Deserialize)]
struct CachedPage {
    final_url: Option<String>,
    via: Option<String>,
    text: ReadText,
}

pub async fn page(job: &Arc<Job>, request: &FetchRequest, address: &str) -> Obtained {
    let mut obtained = Obtained { page: blank_page(shown(address)), text: None, remarks: Vec::new() };
    let format = if request.settings.wants_links() { LINKS_CACHE_FORMAT } else { CACHE_FORMAT };
    let key = cache_key(job, request, address, format);
    if request.reads_on()
        && let Some(cached) = earlier_read(job, request, address).await
    {
        obtained.page.cached = true;
        return obtained.with(cached);
    }

    let tried = ways::read(Arc::clone(job), address).await;
    let final_url = tried.final_url.map(|url| shown(url.as_str()));
    obtained.page.ways = tried.ways;
    if let Some(error) = tried.record_error {
        obtained.remarks.push((WarningCode::RecordFailed, format!("its replies were not saved: {error}")));
    }
    match tried.text {
        Ok(text) => {
            let via = obtained.page.ways.last().map(|way| way.via.clone());
            let mut read = CachedPage { final_url, via, text };
            let bytes = read.text.written.markdown.len();
            match key {
                Some(key) if tried.may_be_stored && bytes <= MAX_CACHED_TEXT_BYTES => {
                    let store = move || (serde_json::to_string(&read).ok(), read);
                    let json;
                    (json, read) = job.compute(bytes, store).await;
                    job.state.note_page(key, json);
                }
                // An older text must not be read on from this one's offsets.
                Some(key) => job.state.note_page(key, None),
                None => {}
            }
            obtained.with(read)
        }
        Err(failure) => {
            if let Some(key) = key.filter(|_| failure.page_cause == Some(PageCause::NotFound)) {
                job.state.note_page(key, None);
            }
            obtained.page.final_url = final_url;
            mark_failed(&mut obtained.page, &failure, tried.http_status);
            obtained
        }
    }
}

async fn earlier_read(job: &Arc<Job>, request: &FetchRequest, address: &str) -> Option<CachedPage> {
    let usual: Option<CachedPage> = job.state.cached_page(cache_key(job, request, address, CACHE_FORMAT)?).await;
    if !request.settings.wants_links() || usual.as_ref().is_some_and(|cached| !cached.text.came_as_markdown) {
        return usual;
    }
    job.state.cached_page(cache_key(job, request, address, LINKS_CACHE_FORMAT)?).await
}

/// `None` if this read does without the cache.
fn cache_key(job: &Job, request: &FetchRequest, address: &str, format: &str) -> Option<String> {
    let config = &job.resources.catalog.config;
    let is_rehearsed = job.mode.recorder.is_some() || job.mode.replay_from.is_some();
    if job.settings.no_cache || is_rehearsed || config.state.cache_ttl.is_zero() {
        return None;
    }
    Some(request.cache_key(&page_address(address).ok()?, config, format))
}

impl Obtained {
    pub fn failed(address: &str, failure: &Failure) -> Self {
        let mut page = blank_page(shown(address));
        mark_failed(&mut page, failure, None);
        Self { page, text: None, remarks: Vec::new() }
    }

    fn with(mut self, CachedPage { final_url, via, text }: CachedPage) -> Self {
        if let Some(reader) = REMOTE.iter().find(|reader| via.as_deref() == Some(reader.name())) {
            let date = text.copied_at.as_ref().map_or("of unknown date".into(), |date| format!("from {date}"));
            self.remarks
                .push((WarningCode::SecondHand, format!("this is a copy {date}, by the reader {}", reader.name())));
        }
        for gap in &text.gaps {
            self.remarks.push((WarningCode::SourceIncomplete, gap.clone()));
        }
        if text.undecodable > 0 {
            let lost = format!("{} of its characters were not valid in its encoding", text.undecodable);
            self.remarks
                .push((WarningCode::Undecodable, format!("{lost}, and stand as U+FFFD; --encoding can name another")));
        }
        self.page.final_url = final_url;
        self.page.via = via;
        self.page.title = text.title.clone();
        self.page.published_at = text.published_at.clone();
        self.page.total_chars = Some(text.written.markdown.chars().count());
        Self { text: Some(text), ..self }
    }

    pub fn text_bytes(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.written.markdown.len())
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let named =
            |(code, remark): &(WarningCode, String)| warning(*code, None, format!("{}: {remark}", self.page.url));
        self.remarks.iter().map(named).collect()
    }
}
