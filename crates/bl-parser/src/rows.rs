//! Checks a source's rows: which are usable, whether they are about the query, and which pass the filters.

use bl_request::filters::Filter;
use bl_request::query;
use bl_text::dates::Published;
use bl_text::links;
use bl_text::plain;
use bl_text::secret::MASK;
use bl_text::terms::{TermSet, Terms};
use bl_wire::{Failure, Outcome, WarningCode, warning};

use crate::exchange::Exchange;
use crate::reading::{Listing, Row};
use crate::relevance;
use crate::verdict::{Hit, Hits, Parsed, Verdict};

/// No search returns more than 50, and no source sends more than 100. Rows past this count as dropped.
const MAX_ROWS: usize = 500;
/// A longer title is a page's whole text in the wrong field.
const MAX_TITLE_CHARS: usize = 300;

#[rustfmt::skip]
const ERROR_NOTICES: [&str; 20] = [
    "not found", "page not found", "file not found", "forbidden", "access denied", "unauthorized", "bad request",
    "bad gateway", "gateway timeout", "gateway time out", "service unavailable", "internal server error",
    "too many requests", "just a moment", "页面不存在", "页面未找到", "找不到页面", "页面找不到了", "拒绝访问", "访问被拒绝",
];

pub fn judge(exchange: &Exchange<'_>, listing: Listing) -> Parsed {
    let (name, total) = (Some(exchange.call.source.name.as_str()), listing.rows.len());
    let (mut hits, mut first_fault) = (Vec::new(), None);
    for row in listing.rows.into_iter().take(MAX_ROWS) {
        match usable(exchange, row) {
            Ok(hit) => hits.push(hit),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    if hits.is_empty() {
        let reason = format!("none of its {total} rows is usable: the first {}", first_fault.unwrap_or("is missing"));
        return Parsed { dropped: total, ..Failure::bad_response(reason).into() };
    }

    let mut warnings = Vec::new();
    let corrected = listing.corrected.map(|query| plain::excerpt(&query, query::MAX_CHARS));
    let is_change =
        |query: &String| !query.is_empty() && query.to_lowercase() != exchange.call.sent_query.to_lowercase();
    let corrected = corrected.filter(is_change);
    warnings.extend(
        corrected.iter().map(|query| warning(WarningCode::QueryCorrected, name, format!("it searched for {query:?}"))),
    );
    warnings
        .extend(listing.incomplete.map(|why| warning(WarningCode::SourceIncomplete, name, plain::excerpt(&why, 300))));

    let corrected = corrected.map(|query| Terms::of(&query));
    let mut is_about = false;
    for terms in [Some(&exchange.request.terms), corrected.as_ref()].into_iter().flatten() {
        let found: Vec<_> = hits.iter().map(|hit| found_in(terms, hit)).collect();
        is_about |= relevance::is_about(terms, &found);
        hits.iter_mut().zip(found).for_each(|(hit, found)| hit.coverage = hit.coverage.max(coverage(terms, found)));
    }
    let irrelevant = |reason: &str| Verdict::Failed(Failure::new(Outcome::Irrelevant, reason));
    if exchange.call.source.check_relevance && !is_about {
        let first = plain::excerpt(&hits[0].title, 60);
        let verdict = irrelevant(&format!(
            "its results are about something else, or one word of the query (the first is {first:?})"
        ));
        return Parsed { warnings, dropped: total, ..verdict.into() };
    }

    hits.retain(|hit| passes_filters(exchange, hit));
    let passed_filters = !hits.is_empty();
    hits.retain(|hit| hit.coverage > 0.0 || !exchange.call.specialist);
    if !hits.is_empty() && hits.iter().all(|hit| hit.coverage == 0.0) {
        warnings.push(warning(WarningCode::WeakMatch, name, "none of its results shares a term with the query"));
    }
    if cut_long_titles(&mut hits) {
        warnings.push(warning(
            WarningCode::Truncated,
            name,
            format!("a title was cut to {MAX_TITLE_CHARS} characters"),
        ));
    }
    let is_masked = |hit: &Hit| [&hit.title, &hit.snippet, &hit.link.url].iter().any(|text| text.contains(MASK));
    if !exchange.call.source.redactor.is_empty() && hits.iter().any(is_masked) {
        warnings.push(warning(
            WarningCode::Redacted,
            name,
            format!("its results hold its key or password, shown as {MASK}"),
        ));
    }
    let dropped = total - hits.len();
    let verdict = match Hits::new(hits) {
        Some(hits) => Verdict::Results(hits),
        None if passed_filters => irrelevant("none of its results shares a term with the query"),
        None => irrelevant("none of its results passes the site and time filters"),
    };
    Parsed { warnings, dropped, ..verdict.into() }
}

fn cut_long_titles(hits: &mut [Hit]) -> bool {
    let mut was_cut = false;
    for hit in hits {
        if hit.title.chars().nth(MAX_TITLE_CHARS).is_some() {
            hit.title = plain::excerpt(&hit.title, MAX_TITLE_CHARS);
            was_cut = true;
        }
    }
    was_cut
}

/// The error completes "the first row …".
fn usable(exchange: &Exchange<'_>, row: Row) -> Result<Hit, &'static str> {
    let link = links::clean(&row.link).map_err(|_| "has no link to a web page")?;
    // A key that tags or invisible characters had split is whole only now.
    let cleaned = |text| exchange.call.source.redactor.reply_text(plain::one_line(text).into()).into_owned();
    let title = cleaned(&row.title);
    let snippet = cleaned(&row.snippet);
    let chars = || title.chars().chain(snippet.chars());
    if chars().next().is_none() {
        Err("has no title or snippet")
    } else if 3 * chars().filter(|c| *c == char::REPLACEMENT_CHARACTER).count() > chars().count() {
        Err("is not in the text encoding that the reply declares")
    } else if is_error_notice(&title, &exchange.request.query) {
        Err("is an error notice")
    } else {
        Ok(Hit { link, title, snippet, published: Published::parse(&row.date, exchange.now), coverage: 0.0 })
    }
}

/// A title that is only "404 Not Found" or the like, when the query is not about that.
fn is_error_notice(title: &str, query: &str) -> bool {
    if title.len() > 60 {
        return false;
    }
    let (title, query) = (title.to_lowercase(), query.to_lowercase());
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_status = |word: &&str| word.parse().is_ok_and(|status: u16| (400..600).contains(&status));
    let status = words.iter().copied().find(is_status);
    let notice = words.iter().copied().skip_while(|word| is_status(word) || matches!(*word, "error" | "http"));
    let notice = notice.filter(|word| !is_status(word)).collect::<Vec<_>>().join(" ");
    let is_bare_status = notice.is_empty() && (status == Some("404") || status.is_some() && words.len() > 1);
    let is_asked_about =
        status.is_some_and(|status| query.contains(status)) || !notice.is_empty() && query.contains(&notice);
    (is_bare_status || ERROR_NOTICES.contains(&notice.as_str())) && !is_asked_about
}

fn found_in(terms: &Terms, hit: &Hit) -> TermSet {
    let address = percent_encoding::percent_decode_str(&hit.link.url).decode_utf8_lossy();
    // A wrapper's address says nothing of the page, and may echo the query.
    let address = if hit.link.opaque { "" } else { address.split('?').next().unwrap_or_default() };
    terms.found_in(&format!("{}\n{}\n{address}", hit.title, hit.snippet))
}

/// A query with no terms, such as `?.`, is matched by anything.
fn coverage(terms: &Terms, found: TermSet) -> f64 {
    if terms.all() == 0 { 1.0 } else { f64::from(found.count_ones()) / f64::from(terms.all().count_ones()) }
}

fn passes_filters(exchange: &Exchange<'_>, hit: &Hit) -> bool {
    let call = exchange.call;
    // Behind a wrapper the site cannot be checked, so only the source's own filtering vouches for it.
    let on_site =
        if hit.link.opaque { !call.unapplied.contains(&Filter::Site) } else { call.sites.allow(&hit.link.host) };
    let start = exchange.request.period().map(|since| since.start(exchange.now));
    on_site && !start.zip(hit.published).is_some_and(|(start, published)| published.is_surely_before(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_error_notices_are_told_from_titles_about_them() {
        for title in [
            "404 Not Found",
            "Access denied",
            "Error 403 - Forbidden",
            "404",
            "HTTP 500",
            "Page not found (404)",
            "页面不存在",
        ] {
            assert!(is_error_notice(title, "kiln access"), "{title}");
        }
        for title in ["Fixing 404 Not Found in nginx", "500", "Forbidden City", "Error", ""] {
            assert!(!is_error_notice(title, "kiln"), "{title}");
        }
        assert!(
            !is_error_notice("404 Not Found", "what is a 404") && !is_error_notice("Access denied", "S3 Access Denied")
        );
    }
}
