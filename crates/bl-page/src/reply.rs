//! Tells what a reply is, by its content where its header is wrong.

use bl_text::html::HtmlPage;
use bl_text::invisible::printable;
use bl_text::plain::excerpt;
use bl_text::{challenge, decode, waits};
use bl_wire::{Failure, Outcome, RawReply};
use jiff::Timestamp;
use serde_json::value::RawValue;

use crate::document::{Document, PageReply, Rules, redirect};
use crate::{pdf, walls, web_page};

pub fn read(reply: &RawReply, rules: &Rules<'_>) -> Result<PageReply, Failure> {
    if let Some(target) = reply.redirect() {
        return redirect(rules.url, target);
    }
    if !reply.is_success() {
        return Err(refusal(reply, rules.now));
    }
    if reply.body.trim_ascii_start().starts_with(b"%PDF-") {
        return pdf::read(&reply.body, rules).map(PageReply::Text);
    }
    let kind = reply.header("content-type").unwrap_or_default().to_ascii_lowercase();
    let text = decode::text(&reply.body, Some(&kind));
    if text.chars().take(2000).any(|c| c == '\0') && !starts_as_html(&text) {
        return Err(Failure::bad_response(format!("it is no text, but a file of type {:?}", excerpt(&kind, 60))));
    }
    let reading = if is_html(&text, &kind) { web_page::read(reply, &text, rules)? } else { plain(reply, &text)? };
    if let PageReply::Text(document) = &reading
        && is_garbled(&document.content)
    {
        return Err(Failure::bad_response("it is not in the text encoding that it declares"));
    }
    Ok(reading)
}

fn is_garbled(text: &str) -> bool {
    4 * text.matches(char::REPLACEMENT_CHARACTER).count() > text.chars().count()
}

fn starts_as_html(text: &str) -> bool {
    let start = text.trim_start();
    let head = start[..start.floor_char_boundary(1024)].to_ascii_lowercase();
    head.starts_with('<') && ["<!doctype html", "<html", "<head>", "<body"].iter().any(|tag| head.contains(tag))
}

fn is_html(text: &str, kind: &str) -> bool {
    let is_json = || text.trim_start().starts_with(['{', '[']) && serde_json::from_str::<&RawValue>(text).is_ok();
    // A bare notice sent as HTML is held to the rules for pages.
    let is_long_prose = || text.len() > 1000 && !text.contains("</") && !text.contains("<br") && !text.starts_with('<');
    starts_as_html(text) || kind.contains("html") && !is_json() && !is_long_prose()
}

fn plain(reply: &RawReply, text: &str) -> Result<PageReply, Failure> {
    let content = printable(text);
    if content.trim().is_empty() {
        return Err(Failure::bad_response("the reply is empty"));
    }
    let is_notice = content.chars().nth(walls::NOTICE_CHARS).is_none();
    let notice = if is_notice { HtmlPage::parse(&content).ok() } else { None };
    if let Some(failure) = challenge::declared(reply, "", notice.as_ref()) {
        return Err(failure);
    }
    Ok(PageReply::Text(Document { content, ..Document::default() }))
}

fn refusal(reply: &RawReply, now: Timestamp) -> Failure {
    let page = HtmlPage::parse(&decode::text(&reply.body, reply.header("content-type"))).ok();
    let is_gone = matches!(reply.status, 404 | 410);
    let mut failure = match challenge::detect(reply, "", page.as_ref()) {
        Some(challenge) if !is_gone => challenge,
        _ => status_failure(reply.status, page.as_ref()),
    };
    failure.transient = matches!(reply.status, 429 | 503) && failure.outcome != Outcome::Blocked;
    failure.retry_after = waits::retry_after(reply, now);
    if failure.retry_after.is_none()
        && failure.outcome == Outcome::RateLimited
        && let Some(page) = page
    {
        failure.retry_after = waits::in_words(&page.text(), "");
    }
    failure
}

fn status_failure(status: u16, page: Option<&HtmlPage>) -> Failure {
    let outcome = match status {
        401 => Outcome::Auth,
        429 => Outcome::RateLimited,
        _ => Outcome::HttpError,
    };
    let title = page.map(|page| excerpt(&page.title(), 100)).unwrap_or_default();
    let reason = if title.is_empty() { format!("HTTP {status}") } else { format!("HTTP {status}: {title}") };
    Failure::new(outcome, reason)
}
