//! arXiv: a paper's whole text as HTML, which keeps its formulas, or else its PDF.

use bl_types::Failure;
use url::Url;

use crate::ask;
use crate::posts::path_on;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep, ReaderText};

pub struct Arxiv;

impl Reader for Arxiv {
    fn name(&self) -> &'static str {
        "arxiv"
    }

    fn start(&self, address: &Url, _: Option<&str>) -> Option<Ask> {
        ask::page(&format!("https://arxiv.org/html/{}", paper(address)?))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let last = inquiry.last();
        // Older papers have no HTML, and a redirect leads back to the abstract.
        let has_html = last.reply.is_success() && last.url.path().starts_with("/html/");
        if inquiry.replies.len() == 1 && !has_html {
            let id = paper(inquiry.address).unwrap_or_default();
            return ReaderStep::ask(ask::page(&format!("https://arxiv.org/pdf/{id}")));
        }
        Ok(ReaderStep::Done(ReaderText {
            is_last_reply: true,
            final_url: Some(last.url.clone()),
            ..ReaderText::default()
        }))
    }
}

/// Such as `2104.12255v1` or `astro-ph/0601001`.
fn paper(address: &Url) -> Option<String> {
    let path = path_on(address, &["arxiv.org", "export.arxiv.org"])?;
    let ["abs" | "pdf", id @ ..] = &path[..] else { return None };
    let is_paper = id.len() <= 2 && id.last()?.starts_with(|c: char| c.is_ascii_digit());
    is_paper.then(|| id.join("/").trim_end_matches(".pdf").to_owned())
}
