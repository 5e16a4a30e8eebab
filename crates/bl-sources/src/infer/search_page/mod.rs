//! Whether a list stands on a page of results: one that shows the query, is no article, and has no notice above it.

mod controls;
mod echo;
mod lead_in;
mod meaning;
mod notices;
mod wording;
mod words;

use bl_request::kind::Group;
use bl_text::html::HtmlPage;
use bl_text::{css, plain};
use bl_types::{Failure, Outcome};

use self::echo::Echo;
use self::lead_in::{LeadLine, Voice};
use self::meaning::{Gist, Notice};
use self::notices::Notices;
use super::flat::FlatPage;
use super::lines::weight;
use super::rows::FoundRow;
use crate::reply::exchange::Exchange;

const MIN_PARAGRAPH_WEIGHT: usize = 100;
/// With this much prose under a headline, a page is an article.
const MIN_ARTICLE_WEIGHT: usize = 300;
const MAX_TITLE_BYTES: usize = 1000;
const MAX_QUOTED_CHARS: usize = 100;

/// Why a page's list is not its results.
pub struct Objection {
    pub failure: Failure,
    /// It may be the source's page for a search that found nothing.
    pub may_mean_none: bool,
}

pub fn objection(
    exchange: &Exchange<'_>,
    html: &HtmlPage,
    page: &FlatPage<'_>,
    rows: &[FoundRow],
) -> Option<Objection> {
    // A lone row's element may be most of the page.
    let start = if rows.len() > 1 { rows[0].part } else { rows.first()?.title };
    let request = exchange.request;
    let echo = Echo::of(exchange);
    let lines = lead_in::above(page, start, echo.search_box(page), &request.terms);
    let title = plain::excerpt(&html.title(), MAX_TITLE_BYTES);

    let is_named = echo.is_named_as_a_search(&title)
        || lines.iter().any(|line| line.voice != Voice::Controls && echo.is_named_as_a_search(line.text));
    let is_in_field = echo.fills_a_field(html);
    // An article may say anything, so its words are not taken for a notice.
    if !(is_named && is_in_field) && is_article(html, page, &lines, is_in_field) {
        return Some(no_search_page("it is an article, and no page of results"));
    }
    let notices = Notices {
        page,
        start,
        lines: &lines,
        echo: &echo,
        title: &title,
        query: &request.query,
        terms: &request.terms,
    };
    let shows_query = is_named || is_in_field;
    match notices.find().or_else(|| notice_in_title(&title, &echo)) {
        Some((notice, text)) if shows_query || notice != Notice::Unknown && is_short(&lines) => {
            Some(of_notice(exchange, notice, text))
        }
        _ if !shows_query => Some(no_search_page("it does not show the query, so its links may be no results")),
        _ => None,
    }
}

fn is_article(html: &HtmlPage, page: &FlatPage<'_>, lines: &[LeadLine<'_>], is_in_field: bool) -> bool {
    let mark = css!("meta[property='og:type'][content=article i], meta[property='article:published_time']");
    let is_headline = |line: &LeadLine<'_>| {
        line.voice != Voice::Controls && page.parts[line.part].heading.is_some_and(|own| page.tag(own) == "h1")
    };
    let prose = prose_weight(lines);
    match html.find(mark) {
        // Some sites mark every page so.
        Some(_) => !is_in_field || prose > 0,
        None => prose >= MIN_ARTICLE_WEIGHT && (!is_in_field || lines.iter().any(is_headline)),
    }
}

fn prose_weight(lines: &[LeadLine<'_>]) -> usize {
    let own = lines.iter().filter(|line| line.voice == Voice::Page);
    own.map(|line| weight(line.text)).filter(|weight| *weight >= MIN_PARAGRAPH_WEIGHT).sum()
}

/// On a long page that does not show the query, "blocked" is likelier a word of its text than a notice to us.
fn is_short(lines: &[LeadLine<'_>]) -> bool {
    lines.iter().filter(|line| line.voice == Voice::Page).map(|line| weight(line.text)).sum::<usize>()
        < MIN_ARTICLE_WEIGHT
}

fn notice_in_title<'a>(title: &'a str, echo: &Echo<'_>) -> Option<(Notice, &'a str)> {
    // Beside the query a title has the site's name, which may be any word.
    let has_query = echo.beside(&words::Words::of(title)).is_some();
    match meaning::of_line(title, echo) {
        Gist::Notice(notice) if !has_query || notice == Notice::None && echo.is_named_as_a_search(title) => {
            Some((notice, title))
        }
        _ => None,
    }
}

fn no_search_page(reason: &str) -> Objection {
    Objection { failure: Failure::bad_response(reason), may_mean_none: false }
}

fn of_notice(exchange: &Exchange<'_>, notice: Notice, text: &str) -> Objection {
    // A built-in engine takes no key that its user could mend.
    let is_own = exchange.call.source.info().group == Group::Own;
    let (outcome, what) = match notice {
        Notice::None => (Outcome::BadResponse, "a notice that it found nothing"),
        Notice::Fault => (Outcome::RemoteError, "a notice of an error"),
        Notice::Block => (Outcome::Blocked, "a notice that refuses access"),
        Notice::Limit => (Outcome::RateLimited, "a notice of too many searches"),
        Notice::Login => (if is_own { Outcome::Auth } else { Outcome::Blocked }, "a request to sign in"),
        Notice::Parked => (Outcome::BadResponse, "a notice that the site is parked or closed"),
        Notice::OtherList => (Outcome::BadResponse, "the heading of another list"),
        Notice::Unknown => (Outcome::BadResponse, "a notice"),
    };
    let mut reason = format!("its links are no results, as they stand under {what}");
    if !text.is_empty() {
        reason += &format!(" ({:?})", plain::excerpt(text, MAX_QUOTED_CHARS));
    }
    let may_mean_none = matches!(notice, Notice::None | Notice::OtherList | Notice::Unknown);
    Objection { failure: Failure::new(outcome, reason), may_mean_none }
}
