//! Inferred rows need a page of results. All pages here are constructed.

use bl_types::{Outcome, RawReply};

use crate::fixture::QUERY;
use crate::inference::{answer, assert_four, plain_rows, with_search_box};
use crate::trial::Trial;

const PROSE: &str = "<p>The harbour office has printed the times of high and low water since the first lock was built, \
    and its clerks still check each figure against the gauge on the north quay before the sheets go out.</p>";

fn under(lead_in: &str, query: &str) -> String {
    with_search_box(query, &format!("<main>{lead_in}{}</main>", plain_rows()))
}

#[test]
fn what_stands_above_the_rows_decides() {
    check_each(include_str!("lead_ins.txt"), "");
}

#[test]
fn a_heading_of_results_excuses_no_notice() {
    for heading in ["", "<h1>Search results for “tide tables”</h1>"] {
        check_each(include_str!("notices.txt"), heading);
    }
}

/// Each line has an outcome, and the markup between `heading` and the rows.
fn check_each(cases: &str, heading: &str) {
    let mut wrong = Vec::new();
    for line in cases.lines().filter(|line| !line.is_empty()) {
        let (outcome, lead_in) = line.split_once(' ').unwrap();
        let report = answer("", QUERY, &under(&format!("{heading}{lead_in}"), QUERY));
        if report.outcome.name() != outcome {
            wrong.push(format!("{line} gave {}: {:?}", report.outcome, report.error.map(|error| error.message)));
        }
    }
    assert!(wrong.is_empty(), "{heading} {wrong:#?}");
}

#[test]
fn a_query_about_a_notice_has_results_and_can_have_none() {
    for words in ["no results", "error", "access denied", "please sign in", "too many requests", "未找到结果"] {
        let query = format!("{words} tide");
        let page = |lead_in: &str| {
            let page = under(&lead_in.replace("{}", &query), &query).replace("High water", words);
            answer("", &query, &format!("<title>{query} - Search</title>{page}")).outcome
        };
        for lead_in in ["", "<h1>Results for {}</h1>", "<h1>{}</h1>", "<p>Found 4 pages for <b>{}</b>.</p>"] {
            assert_eq!(page(lead_in), Outcome::Results, "{words}: {lead_in}");
        }
        for lead_in in ["<p>No results for “{}”.</p>", "<p>No results.</p>"] {
            assert_eq!(page(lead_in), Outcome::BadResponse, "{words}: {lead_in}");
        }
    }
}

#[test]
fn the_page_must_show_the_query_as_a_search() {
    let page = |start: &str| answer("", QUERY, &format!("{start}{}", plain_rows()));
    for start in [
        "<input type=search value='Tide Tables'>",
        "<textarea name=q>tide tables</textarea>",
        "<input type=hidden name=q value='tide tables'>",
        "<title>tide tables - Harbour Search</title>",
        "<title>tide tables_港口搜索</title>",
        "<h1>You searched for <em>tide tables</em></h1>",
        "<p>4 hits for “tide tables”</p>",
        "<h2>tide tables search results</h2>",
    ] {
        assert_four(&page(start), start);
    }
    for start in [
        "",
        "<title>Search</title><input name=q>",
        "<input name=q value='tide tables of old'>",
        "<input type=hidden name=subject value='tide tables'>",
        "<title>Tide tables - Harbour News</title><h1>Tide tables</h1>",
        "<h1>Tide tables search for new readers</h1>",
    ] {
        assert!(page(start).error.unwrap().message.contains("does not show the query"), "{start}");
    }
}

#[test]
fn an_articles_links_are_no_results() {
    for page in [
        under(&format!("<h1>Tide tables and their makers</h1>{PROSE}{PROSE}"), QUERY),
        format!("<title>The search for tide tables</title>{PROSE}{PROSE}{}", plain_rows()),
        format!("<meta property=og:type content=article><h1>Our search for tide tables</h1>{}", plain_rows()),
    ] {
        assert!(answer("", QUERY, &page).error.unwrap().message.contains("an article"), "{page}");
    }
}

#[test]
fn only_the_users_marker_makes_a_notice_mean_none() {
    let outcome = |notice: &str| answer("empty = '.note'", QUERY, &under(notice, QUERY)).outcome;
    assert_eq!(outcome("<p class=note>Nothing found.</p>"), Outcome::NoResults);
    assert_eq!(outcome("<p class=note>Search is down for maintenance.</p>"), Outcome::RemoteError);
}

#[test]
fn a_built_in_engine_that_asks_for_a_login_is_blocked() {
    let body = under("<h1>Please sign in to search</h1>", QUERY).into();
    let trial = Trial::new("bing", false, QUERY.into()).unwrap();
    assert_eq!(trial.report(&RawReply { status: 200, headers: Vec::new(), body }).outcome, Outcome::Blocked);
}
