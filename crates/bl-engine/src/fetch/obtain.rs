//! Gets a page's whole text: from the cache where that keeps offsets true, else by its ways.

use std::sync::Arc;

use bl_document::Written;
use bl_document::conclude::mark_failed;
use bl_document::present::has_what_is_sought;
use bl_readers::REMOTE;
use bl_request::fetch::{FetchRequest, page_address, shown};
use bl_text::credentials;
use bl_types::{Failure, Page, PageCause, PageLink, Warning, WarningCode, blank_page, warning};

use super::page_cache::{Audience, CachedPage, PageCache};
use super::ways;
use crate::schedule::Job;

pub struct Obtained {
    pub page: Page,
    /// Until its part has been put in `page`.
    pub text: Option<WholeText>,
    pub remarks: Vec<(WarningCode, String)>,
}

pub struct WholeText {
    pub written: Written,
    pub links: Vec<PageLink>,
}

pub async fn page(job: &Arc<Job>, request: &Arc<FetchRequest>, address: &str) -> Obtained {
    let cache = page_address(address).ok().and_then(|address| PageCache::of(job, request, address));
    let earlier = match &cache {
        Some(cache) if request.reads_on() => from_cache(job, request, address, cache).await,
        _ => None,
    };
    let mut obtained = match earlier {
        Some(earlier) => earlier,
        None => from_site(job, address, cache.as_ref()).await,
    };
    if let (Some(cache), Some(text)) = (&cache, &obtained.text)
        && cache.has_changed(&text.written, !obtained.page.cached).await
        && request.reads_on()
    {
        let remark = "its text has changed since an earlier read, whose offsets no longer hold";
        obtained.remarks.push((WarningCode::PageChanged, remark.into()));
    }
    obtained
}

/// Only the site can say that a page lacks a text, as it may have gained it since.
async fn from_cache(job: &Job, request: &Arc<FetchRequest>, address: &str, cache: &PageCache<'_>) -> Option<Obtained> {
    let copy = cache.earlier_read().await?;
    let mut obtained = Obtained::blank(address);
    obtained.page.cached = true;
    let request = Arc::clone(request);
    let bytes = copy.text.document.bytes();
    let work = move || {
        let obtained = obtained.with(copy);
        has_what_is_sought(&request, &obtained.text.as_ref()?.written).then_some(obtained)
    };
    job.compute(bytes, work).await
}

async fn from_site(job: &Arc<Job>, address: &str, cache: Option<&PageCache<'_>>) -> Obtained {
    let mut obtained = Obtained::blank(address);
    let tried = ways::read(Arc::clone(job), address).await;
    let ended_at_credential = tried.final_url.as_ref().is_some_and(credentials::is_in_address);
    let audience = if ended_at_credential { Audience::Nobody } else { tried.audience };
    let final_url = tried.final_url.map(|url| shown(url.as_str()));
    obtained.page.ways = tried.ways;
    if let Some(error) = tried.record_error {
        obtained.remarks.push((WarningCode::RecordFailed, format!("its replies were not saved: {error}")));
    }
    match tried.text {
        Ok(text) => {
            let via = obtained.page.ways.last().map(|way| way.via.clone());
            let mut read = CachedPage { final_url, via, audience, fetched_at: tried.fetched_at, text };
            if let Some(cache) = cache {
                read = cache.store(read).await;
            }
            job.compute(read.text.document.bytes(), move || obtained.with(read)).await
        }
        Err(failure) => {
            if let Some(cache) = cache.filter(|_| failure.page_cause == Some(PageCause::NotFound)) {
                cache.forget();
            }
            obtained.page.final_url = final_url;
            mark_failed(&mut obtained.page, &failure, tried.http_status);
            obtained
        }
    }
}

impl Obtained {
    fn blank(address: &str) -> Self {
        Self { page: blank_page(shown(address)), text: None, remarks: Vec::new() }
    }

    pub fn failed(address: &str, failure: &Failure) -> Self {
        let mut obtained = Self::blank(address);
        mark_failed(&mut obtained.page, failure, None);
        obtained
    }

    fn with(mut self, CachedPage { final_url, via, fetched_at, text, .. }: CachedPage) -> Self {
        if let Some(reader) = REMOTE.iter().find(|reader| via.as_deref() == Some(reader.name())) {
            let date = text.copied_at.as_ref().map_or("of unknown date".into(), |date| format!("from {date}"));
            self.remarks
                .push((WarningCode::SecondHand, format!("this is a copy {date}, by the reader {}", reader.name())));
        }
        for gap in &text.document.gaps {
            self.remarks.push((WarningCode::SourceIncomplete, gap.clone()));
        }
        if text.undecodable > 0 {
            let lost = format!("{} of its characters were not valid in its encoding", text.undecodable);
            self.remarks
                .push((WarningCode::Undecodable, format!("{lost}, and stand as U+FFFD; --encoding can name another")));
        }
        self.page.final_url = final_url;
        self.page.via = via;
        let about = text.document.about.clone();
        self.page.title = about.title;
        self.page.author = about.author;
        self.page.language = about.language;
        self.page.published_at = about.published_at;
        self.page.modified_at = about.modified_at;
        self.page.next_page = about.next_page;
        self.page.fetched_at = Some(format!("{fetched_at:.0}"));
        self.page.text_hash = Some(text.document.text_hash());
        let written = Written::of(text.document);
        self.page.fences = written.fences();
        Self { text: Some(WholeText { written, links: text.links }), ..self }
    }

    pub fn text_bytes(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.written.document().bytes())
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let named =
            |(code, remark): &(WarningCode, String)| warning(*code, None, format!("{}: {remark}", self.page.url));
        self.remarks.iter().map(named).collect()
    }
}
