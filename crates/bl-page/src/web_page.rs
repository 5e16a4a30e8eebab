//! An HTML page from markup to document.

use bl_text::css;
use bl_text::html::HtmlPage;
use bl_text::plain::one_line;
use bl_wire::{Failure, RawReply};

use crate::document::{Document, PageReply, Rules, redirect};
use crate::metadata::Metadata;
use crate::outline::Outline;
use crate::{hidden, main_text, markdown, walls};

/// A page with less text than this may keep its content in `<noscript>`, for readers like us.
const BARE_PAGE_CHARS: usize = 500;
/// With less than this in it, `<noscript>` holds only a notice.
const NOSCRIPT_CONTENT_BYTES: usize = 2000;

pub fn read(reply: &RawReply, markup: &str, rules: &Rules<'_>) -> Result<PageReply, Failure> {
    let page = parse(markup)?;
    let metadata = Metadata::of(&page, rules.now);
    let page_bytes = page.text().len();
    let outline = Outline::of(page.root(), |element| hidden::is_hidden(element, page_bytes));
    let kept = main_text::choose(&outline, &metadata);
    if let Err(failure) = walls::check(reply, &page, &one_line(&outline.text(&kept)), rules.min_text) {
        return match refresh_target(&page) {
            Some(target) => redirect(rules.url, target),
            None => Err(failure),
        };
    }
    let base = page.find(css!("base[href]")).and_then(|base| rules.url.join(base.attr("href")?).ok());
    let content = markdown::write(&outline, &kept, base.as_ref().unwrap_or(rules.url))?;
    Ok(PageReply::Text(Document { title: metadata.title, published_at: metadata.published_at, content, gap: None }))
}

fn parse(markup: &str) -> Result<HtmlPage, Failure> {
    let page = HtmlPage::parse_document(markup)?;
    let noscript_texts = page.root().select(css!("body noscript")).flat_map(|element| element.text());
    let noscript_bytes: usize = noscript_texts.map(str::len).sum();
    if noscript_bytes < NOSCRIPT_CONTENT_BYTES || page.text_chars() >= BARE_PAGE_CHARS {
        return Ok(page);
    }
    HtmlPage::parse_document(&markup.replace("<noscript", "<div").replace("</noscript", "</div"))
}

/// Only an immediate refresh is a redirect. Challenges reload themselves after some seconds.
fn refresh_target(page: &HtmlPage) -> Option<&str> {
    let (delay, target) = page.find(css!("meta[http-equiv=refresh i]"))?.attr("content")?.split_once(';')?;
    let target = target.split_once('=')?.1.trim().trim_matches(['\'', '"']);
    (delay.trim() == "0" && !target.is_empty()).then_some(target)
}
