//! Gets a page's whole text: from the cache where that keeps offsets true, else by its ways.

use std::sync::Arc;

use bl_page::ReadText;
use bl_parser::conclude_fetch::mark_failed;
use bl_parser::present::{fences_of_text, has_what_is_sought};
use bl_request::fetch::{FetchRequest, page_address, shown};
use bl_text::credentials;
use bl_ways::REMOTE;
use bl_wire::{Failure, Page, PageCause, Warning, WarningCode, blank_page, warning};

use super::page_cache::{Audience, CachedPage, PageCache};
use super::ways;
use crate::schedule::Job;

pub struct Obtained {
    pub page: Page,
    /// Until its part has been put in `page`.
    pub text: Option<ReadText>,
    pub remarks: Vec<(WarningCode, String)>,
}

pub async fn page(job: &Arc<Job>, request: &Arc<FetchRequest>, address: &str) -> Obtained {
    let mut obtained = Obtained { page: blank_page(shown(address)), text: None, remarks: Vec::new() };
    let cache = page_address(address).ok().and_then(|address| PageCache::of(job, request, address));
    let earlier = match &cache {
        Some(cache) if request.reads_on() => usable_copy(job, request, cache).await,
        _ => None,
    };
    obtained.page.cached = earlier.is_some();
    let read = match earlier {
        Some(earlier) => Some(earlier),
        None => obtained.read_from_site(job, address, cache.as_ref()).await,
    };
    let Some(read) = read else { return obtained };
    if let Some(cache) = &cache
        && cache.has_changed(&read, !obtained.page.cached).await
        && request.reads_on()
    {
        let remark = "its text has changed since an earlier read, whose offsets no longer hold";
        obtained.remarks.push((WarningCode::PageChanged, remark.into()));
    }
    obtained.with(read)
}

/// Only the site can say that a page lacks a text, as it may have gained it since.
async fn usable_copy(job: &Job, request: &Arc<FetchRequest>, cache: &PageCache<'_>) -> Option<CachedPage> {
    let copy = cache.earlier_read().await?;
    if request.settings.find.is_none() {
        return Some(copy);
    }
    let request = Arc::clone(request);
    let bytes = copy.text.written.markdown.len();
    job.compute(bytes, move || has_what_is_sought(&request, &copy.text.written).then_some(copy)).await
}

impl Obtained {
    pub fn failed(address: &str, failure: &Failure) -> Self {
        let mut page = blank_page(shown(address));
        mark_failed(&mut page, failure, None);
        Self { page, text: None, remarks: Vec::new() }
    }

    /// `None` if it failed, which the page then says.
    async fn read_from_site(
        &mut self,
        job: &Arc<Job>,
        address: &str,
        cache: Option<&PageCache<'_>>,
    ) -> Option<CachedPage> {
        let tried = ways::read(Arc::clone(job), address).await;
        let ended_at_credential = tried.final_url.as_ref().is_some_and(credentials::is_in_address);
        let audience = if ended_at_credential { Audience::Nobody } else { tried.audience };
        let final_url = tried.final_url.map(|url| shown(url.as_str()));
        self.page.ways = tried.ways;
        if let Some(error) = tried.record_error {
            self.remarks.push((WarningCode::RecordFailed, format!("its replies were not saved: {error}")));
        }
        match tried.text {
            Ok(text) => {
                let via = self.page.ways.last().map(|way| way.via.clone());
                let read = CachedPage { final_url, via, audience, text };
                match cache {
                    Some(cache) => Some(cache.store(read).await),
                    None => Some(read),
                }
            }
            Err(failure) => {
                if let Some(cache) = cache.filter(|_| failure.page_cause == Some(PageCause::NotFound)) {
                    cache.forget();
                }
                self.page.final_url = final_url;
                mark_failed(&mut self.page, &failure, tried.http_status);
                None
            }
        }
    }

    fn with(mut self, CachedPage { final_url, via, text, .. }: CachedPage) -> Self {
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
        self.page.fences = fences_of_text(&text.written);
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
