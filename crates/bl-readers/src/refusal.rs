//! What a reply with an error status means.

use bl_text::html::HtmlPage;
use bl_text::plain::excerpt;
use bl_text::{challenge, decode, waits};
use bl_types::{Failure, Outcome, PageCause, RawReply};
use jiff::Timestamp;

use crate::walls;

pub fn of(reply: &RawReply, now: Timestamp) -> Failure {
    let page = HtmlPage::parse_document(&decode::text(&reply.body, reply.header("content-type"))).ok();
    let mut failure = status_failure(reply.status, page.as_ref());
    if failure.page_cause != Some(PageCause::NotFound)
        && let Some(wall) = wall(reply, page.as_ref())
    {
        failure = wall;
    }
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

/// No article comes under an error status, so any sign of a wall is enough.
fn wall(reply: &RawReply, page: Option<&HtmlPage>) -> Option<Failure> {
    let mut failure =
        challenge::detect(reply, "", page).or_else(|| walls::challenge_in_scripts(page?, reply.status))?;
    if failure.outcome == Outcome::Blocked {
        failure.page_cause = Some(PageCause::Challenge);
    }
    failure.excerpt = page.and_then(|page| walls::excerpt_of(&page.text()));
    Some(failure)
}

fn status_failure(status: u16, page: Option<&HtmlPage>) -> Failure {
    let outcome = match status {
        401 => Outcome::Auth,
        429 => Outcome::RateLimited,
        _ => Outcome::HttpError,
    };
    let title = page.map(|page| excerpt(&page.title(), 100)).unwrap_or_default();
    let reason = if title.is_empty() { format!("HTTP {status}") } else { format!("HTTP {status}: {title}") };
    let page_cause = matches!(status, 404 | 410).then_some(PageCause::NotFound);
    Failure { page_cause, ..Failure::new(outcome, reason) }
}
