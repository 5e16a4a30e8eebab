//! Checks a source's rows: which are usable, whether they are about the query, and which pass the filters.

use bl_request::filters::Filter;
use bl_request::query;
use bl_text::dates::Published;
use bl_text::links;
use bl_text::plain;
use bl_text::secret::MASK;
use bl_text::terms::{TermSet, Terms};
use bl_types::{Failure, Outcome, Warning, WarningCode, warning};

use crate::reply::error_notice::is_error_notice;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Inference, Listing, Row};
use crate::reply::relevance;
use crate::reply::verdict::{Hit, Hits, Parsed, Verdict};

/// No search returns more than 50, and no source sends more than 100. Rows past this count as dropped.
const MAX_ROWS: usize = 500;
/// A longer title is a page's whole text in the wrong field.
const MAX_TITLE_CHARS: usize = 300;

pub fn judge(exchange: &Exchange<'_>, listing: Listing) -> Parsed {
    let source = &exchange.call.source;
    let total = listing.rows.len();
    let mut hits = match usable_hits(exchange, listing.rows) {
        Ok(hits) => hits,
        Err(failure) => return Parsed { dropped: total, ..failure.into() },
    };

    let mut warnings = Vec::new();
    let mut is_relevant = match_terms(&exchange.request.terms, &mut hits);
    if let Some(query) = changed_query(exchange, listing.corrected) {
        warnings.push(warning(WarningCode::QueryCorrected, Some(&source.name), format!("it searched for {query:?}")));
        is_relevant |= match_terms(&Terms::of(&query), &mut hits);
    }
    if let Some(why) = listing.incomplete {
        warnings.push(warning(WarningCode::SourceIncomplete, Some(&source.name), plain::excerpt(&why, 300)));
    }
    if (source.check_relevance || listing.inference.is_some()) && !is_relevant {
        let first = plain::excerpt(&hits[0].title, 60);
        let reason = format!("its results are about something else, or one word of the query (the first is {first:?})");
        return Parsed { warnings, dropped: total, ..irrelevant(&reason).into() };
    }

    if listing.inference == Some(Inference::AfterChange) {
        let message = "its layout has changed, so its results were found from the reply's own structure";
        warnings.push(warning(WarningCode::LayoutInferred, Some(&source.name), message));
    }

    // Behind a wrapper the site cannot be checked.
    let policy = &exchange.request.policy;
    hits.retain(|hit| if hit.link.opaque { !policy.is_set() } else { policy.allows(&hit.link.host) });
    if hits.is_empty() {
        return Parsed { warnings, dropped: total, ..irrelevant("[policy] allows none of its results").into() };
    }
    hits.retain(|hit| passes_filters(exchange, hit));
    let passed_filters = !hits.is_empty();
    if exchange.call.specialist {
        hits.retain(|hit| hit.coverage > 0.0);
    }
    warnings.append(&mut finish_hits(exchange, &mut hits));
    let dropped = total - hits.len();
    let verdict = match Hits::new(hits) {
        Some(hits) => Verdict::Results(hits),
        None if passed_filters => irrelevant("none of its results shares a term with the query"),
        None => irrelevant("none of its results passes the site and time filters"),
    };
    Parsed { warnings, dropped, ..verdict.into() }
}

fn irrelevant(reason: &str) -> Verdict {
    Verdict::Failed(Failure::new(Outcome::Irrelevant, reason))
}

/// Fails if there is none.
fn usable_hits(exchange: &Exchange<'_>, rows: Vec<Row>) -> Result<Vec<Hit>, Failure> {
    let total = rows.len();
    let mut hits = Vec::new();
    let mut first_fault = None;
    for row in rows.into_iter().take(MAX_ROWS) {
        match usable(exchange, row) {
            Ok(hit) => hits.push(hit),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    if hits.is_empty() {
        let fault = first_fault.unwrap_or("is missing");
        return Err(Failure::bad_response(format!("none of its {total} rows is usable: the first {fault}")));
    }
    Ok(hits)
}

/// The source's correction, unless it only repeats what was sent.
fn changed_query(exchange: &Exchange<'_>, corrected: Option<String>) -> Option<String> {
    let query = plain::excerpt(&corrected?, query::MAX_CHARS);
    let is_changed = !query.is_empty() && query.to_lowercase() != exchange.call.sent_query.to_lowercase();
    is_changed.then_some(query)
}

/// Raises each hit's coverage to its share of `terms`, and returns whether the list is about them.
fn match_terms(terms: &Terms, hits: &mut [Hit]) -> bool {
    let mut found_by_hit = Vec::with_capacity(hits.len());
    for hit in hits.iter_mut() {
        let found = found_in(terms, hit);
        hit.coverage = hit.coverage.max(coverage(terms, found));
        found_by_hit.push(found);
    }
    let top_row = hits.first().map(|hit| format!("{} {}", hit.title, hit.snippet)).unwrap_or_default();
    relevance::is_about(terms, &found_by_hit, &top_row)
}

/// Cuts long titles, and returns what the user should know about the hits that are left.
fn finish_hits(exchange: &Exchange<'_>, hits: &mut [Hit]) -> Vec<Warning> {
    let source = &exchange.call.source;
    let name = Some(source.name.as_str());
    let mut warnings = Vec::new();
    if !hits.is_empty() && hits.iter().all(|hit| hit.coverage == 0.0) {
        warnings.push(warning(WarningCode::WeakMatch, name, "none of its results shares a term with the query"));
    }
    if cut_long_titles(hits) {
        let message = format!("a title was cut to {MAX_TITLE_CHARS} characters");
        warnings.push(warning(WarningCode::Truncated, name, message));
    }
    let is_masked = |hit: &Hit| [&hit.title, &hit.snippet, &hit.link.url].iter().any(|text| text.contains(MASK));
    if !source.redactor.is_empty() && hits.iter().any(is_masked) {
        let message = format!("its results hold its key or password, shown as {MASK}");
        warnings.push(warning(WarningCode::Redacted, name, message));
    }
    warnings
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
    let mut link = links::clean(&row.link).map_err(|_| "has no link to a web page")?;
    link.opaque |= row.is_opaque;
    // A key that tags or invisible characters had split is whole only now.
    let cleaned = |text| exchange.call.source.redactor.reply_text(plain::one_line(text).into()).into_owned();
    let title = cleaned(&row.title);
    let snippet = cleaned(&row.snippet);
    let lost =
        title.matches(char::REPLACEMENT_CHARACTER).count() + snippet.matches(char::REPLACEMENT_CHARACTER).count();
    if title.is_empty() && snippet.is_empty() {
        Err("has no title or snippet")
    } else if 3 * lost > title.chars().count() + snippet.chars().count() {
        Err("is not in the text encoding that the reply declares")
    } else if is_error_notice(&title, &exchange.request.query) {
        Err("is an error notice")
    } else {
        Ok(Hit { link, title, snippet, published: Published::parse(&row.date, exchange.now), coverage: 0.0 })
    }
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
    let on_site = if hit.link.opaque { !call.unapplied.contains(&Filter::Site) } else { call.sites.allow(&hit.link) };
    on_site && hit.published.is_none_or(|published| exchange.request.times.allow(published, exchange.now))
}
