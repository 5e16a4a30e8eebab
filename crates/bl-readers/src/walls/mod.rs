//! Tells a page that stands in front of the content from the content.
//!
//! Honest pages talk of captchas and have sign-in boxes, so the more text there is, the more evidence it takes. A wall
//! is short, is headed by its notice, and speaks to its reader. An article about one does none of that.

mod challenge;
mod consent;
mod evidence;
mod headline;
mod login;
mod missing;
mod scripts;

use bl_document::Document;
use bl_text::html::HtmlPage;
use bl_text::plain::excerpt;
use bl_types::{Failure, PageCause, RawReply};
use url::Url;

pub use self::challenge::in_scripts as challenge_in_scripts;
use self::evidence::Evidence;
pub use self::login::part_behind as part_behind_a_login;
use crate::conversion::Rules;

const EXCERPT_CHARS: usize = 300;

/// In order: a challenge may also ask for scripts, and an empty app may show a cookie banner.
const WALLS: [fn(&Evidence<'_>) -> Option<Failure>; 6] =
    [challenge::find, challenge::find_throttle, missing::find, login::find, scripts::find, consent::find];

pub fn check_headers(reply: &RawReply) -> Result<(), Failure> {
    match bl_text::challenge::declared(reply, "", None) {
        Some(failure) => Err(Failure::of_page(PageCause::Challenge, failure.reason)),
        None => Ok(()),
    }
}

/// `url` is where the page came from, after redirects.
pub fn check_page(document: &Document, page: &HtmlPage, url: &Url, rules: &Rules) -> Result<(), Failure> {
    check_at(url, Evidence::of(document, Some(page), rules.min_text), rules)
}

/// For a remote reader's text. `url` is where its redirects led.
pub fn check_copy(document: &Document, url: &Url, rules: &Rules) -> Result<(), Failure> {
    check_at(url, Evidence::of(document, None, rules.min_text), rules)
}

fn check_at(url: &Url, mut evidence: Evidence<'_>, rules: &Rules) -> Result<(), Failure> {
    evidence.was_sent_to_log_in = login::is_its_address(url) && !login::is_its_address(&rules.address);
    check(&evidence, rules.min_text)
}

/// For text that came without its markup.
pub fn check_text(document: &Document, min_text: usize) -> Result<(), Failure> {
    check(&Evidence::of(document, None, min_text), min_text)
}

/// For a line of plain text, which has no headline but itself.
pub fn check_notice(document: &Document) -> Result<(), Failure> {
    let mut evidence = Evidence::of(document, None, 0);
    evidence.headlines.push(evidence.lower.clone());
    check(&evidence, 0)
}

fn check(evidence: &Evidence<'_>, min_text: usize) -> Result<(), Failure> {
    let mut failure = match WALLS.iter().find_map(|find| find(evidence)) {
        Some(wall) => wall,
        None if evidence.chars == 0 => Failure::of_page(PageCause::NoText, "it has no content that is text"),
        None if evidence.chars < min_text => {
            let advice = "if it is simply short, list its host in [fetch] short_ok";
            let reason = format!("its main text has {} characters, under {min_text}; {advice}", evidence.chars);
            Failure::of_page(PageCause::TooShort, reason)
        }
        None => return Ok(()),
    };
    failure.excerpt = excerpt_of(&evidence.text).or_else(|| excerpt_of(&evidence.page_text));
    Err(failure)
}

pub fn excerpt_of(text: &str) -> Option<Box<str>> {
    let text = excerpt(text, EXCERPT_CHARS);
    (!text.is_empty()).then(|| text.into())
}
