//! Results found with no selectors. All pages here are constructed.

use bl_request::input::Search;
use bl_types::{Outcome, RawReply, Report};
use serde_json::{Value, json};

use crate::fixture::{self, QUERY};
use crate::trial::Trial;

const SNIPPET: &str = "High water at the harbour comes at noon, and low water six hours later, say the tide tables.";
const MENU: &str =
    "<nav><a href='/about'>About our tide tables</a></nav><div><a href='/a'>Images</a> <a href='/b'>Maps</a></div>";

/// Markup gets the search box that a page of results has.
fn ask(table: &str, query: &str, body: &str) -> Report {
    let is_markup = body.starts_with('<');
    answer(table, query, &if is_markup { with_search_box(query, body) } else { body.to_owned() })
}

pub fn with_search_box(query: &str, body: &str) -> String {
    format!("<header><form><input name=q value='{query}'></form></header>{body}")
}

pub fn answer(table: &str, query: &str, body: &str) -> Report {
    let text = format!("[source.own]\nurl = 'https://find.test/search?q={{query}}'\n{table}");
    let trial = Trial::configured(&text, Search::new(query).source("own").max_results(10)).unwrap();
    trial.report(&RawReply { status: 200, headers: Vec::new(), body: body.into() })
}

fn on_page(body: &str) -> Report {
    ask("", QUERY, &format!("<html><body>{MENU}<main>{body}</main><footer><a href='/terms'>Terms</a></footer>"))
}

/// Four rows, in which `{n}`, `{url}`, `{title}` and `{snippet}` are filled.
pub fn rows(shape: &str) -> String {
    let row = |n: usize| {
        let row = shape.replace("{url}", "https://h{n}.test/page").replace("{title}", "Tide tables, part {n}");
        row.replace("{snippet}", SNIPPET).replace("{n}", &n.to_string())
    };
    (1..=4).map(row).collect()
}

pub fn plain_rows() -> String {
    rows("<div><h3><a href='{url}'>{title}</a></h3><p>{snippet}</p></div>")
}

pub fn assert_four(report: &Report, context: &str) {
    let found: Vec<_> = report.results.iter().map(|r| format!("{} | {} | {}", r.url, r.title, r.snippet)).collect();
    let wanted: Vec<_> =
        (1..=4).map(|n| format!("https://h{n}.test/page | Tide tables, part {n} | {SNIPPET}")).collect();
    assert_eq!(found, wanted, "{context}\n{:?}", report.error);
}

#[test]
fn rows_of_every_usual_shape_are_found() {
    for (before, shape, after) in [
        ("<ol>", "<li><h2><a href='{url}'>{title}</a></h2><cite>h{n}.test › page</cite><p>{snippet}</p></li>", "</ol>"),
        ("", "<div><a href='{url}'><span>Harbour</span><h3>{title}</h3></a><div>{snippet}</div></div>", ""),
        ("", "<div><a href='{url}'><p>Harbour</p><cite>h{n}.test</cite><p>{title}</p></a><p>{snippet}</p></div>", ""),
        ("", "<a href='{url}'><div>{title}</div><div>{snippet}</div></a>", ""),
        ("", "<div><a href='{url}'>h{n}.test › page</a><a href='{url}'>{title}</a><p>{snippet}</p></div>", ""),
        ("", "<div><div><a href='{url}'>{title}</a></div><a href='{url}'>{snippet}</a></div>", ""),
        ("", "<h3><a href='{url}'>{title}</a></h3><p>{snippet}</p>", ""),
        ("<dl>", "<dt><a href='{url}'>{title}</a></dt><dd>{snippet}</dd>", "</dl>"),
        ("", "<p><a href='{url}'>{title}</a><br>{snippet}<br>h{n}.test/page - <a href='/c/{n}'>Cached</a></p>", ""),
        ("<table>", "<tr><td>{n}.<td><a href='{url}'>{title}</a><tr><td><td>{snippet}", "</table>"),
        ("<table>", "<tr><td><a href='{url}'>{title}</a><p>{snippet}<td><a href='/u/{n}'>Sailor {n}</a>", "</table>"),
        ("", r#"<div data-log='{"mu": "{url}"}'><h3>{title}</h3><p>{snippet}</p></div>"#, ""),
    ] {
        let report = on_page(&format!("{before}{}{after}", rows(shape)));
        assert_four(&report, shape);
        assert!(report.warnings.is_empty());
    }
}

#[test]
fn a_link_leads_to_its_real_target() {
    for link in [
        "href='/url?sa=t&amp;to=https%3A%2F%2Fh{n}.test%2Fpage'",
        "href='https://r.find.test/t=1/RU=https%3a%2f%2fh{n}.test%2fpage/RK=2'",
        "href='/link?m=aaaaaaaaaaaaaaaaaaaaaaaa{n}' data-icon='https://icons.test/{n}' data-target='{url}'",
    ] {
        assert_four(&on_page(&rows(&format!("<div><h3><a {link}>{{title}}</a></h3><p>{{snippet}}</p></div>"))), link);
    }
    let shape = "<div><h3><a href='LINK'>{title}</a></h3><p>{snippet}</p></div>";
    let hidden = on_page(&rows(&shape.replace("LINK", "/link?m=aaaaaaaaaaaaaaaaaaaaaaaa{n}")));
    assert_eq!((hidden.results.len(), hidden.warnings[0].code.as_str()), (4, "opaque_url"));
    let own = on_page(&rows(&shape.replace("LINK", "../topic/{n}?q=tide+tables")));
    assert_eq!(own.results[3].url, "https://find.test/topic/4?q=tide+tables");
}

#[test]
fn a_result_of_another_shape_is_kept_and_the_links_under_one_are_not() {
    let row = |n: usize, inner: &str| {
        let title = format!("<h3><a href='https://h{n}.test/page'>Tide tables, part {n}</a></h3>");
        format!("<div>{}</div>", inner.replace("TITLE", &title).replace("TEXT", &format!("<p>{SNIPPET}</p>")))
    };
    let under = rows("<li><a href='https://h1.test/{n}'>Tide tables of day {n}</a><p>{snippet}</p></li>");
    let page = [
        row(1, &format!("TITLE TEXT<ul>{under}</ul>")),
        row(2, "<figure><div>TITLE</div></figure>TEXT"),
        "<div><h3><a href='/videos?q=tide+tables'>Videos of tide tables</a></h3><p>Watch the tide come in at noon</p></div>".into(),
        row(3, "TITLE TEXT"),
        row(4, "TITLE TEXT"),
    ];
    assert_four(&on_page(&page.concat()), "");
}

#[test]
fn adverts_are_left_out() {
    let advert = format!("<h3><a href='https://shop.test/'>Buy tide tables</a></h3><p>{SNIPPET}</p>");
    for marked in [
        format!("<div>{advert}<span>Ad</span></div>"),
        format!("<div><i>广告</i>{advert}</div>"),
        format!("<div class='result result--ad'>{advert}</div>"),
        format!("<div>{}</div>", advert.replace("<a ", "<a rel='sponsored' ")),
        format!("<div>{}</div>", advert.replace("shop.test/", "find.test/aclk?id=1")),
        format!("<section><h2>Sponsored results</h2>{}</section>", plain_rows().replace("//h", "//shop").repeat(2)),
    ] {
        assert_four(&on_page(&format!("{marked}{}", plain_rows())), &marked);
        assert_eq!(on_page(&marked).outcome, Outcome::BadResponse, "{marked}");
    }
    assert_four(&ask("ad = '.paid'", QUERY, &format!("<div class=paid>{advert}</div>{}", plain_rows())), "");
    assert_four(&on_page(&format!("<div>Advertisement</div>{}", plain_rows())), "a banner's place");
    let about_them = rows(
        "<div><h3><a href='{url}'><em>广告</em>法 {n}</a></h3><p>这部法律规范<em>广告</em>活动，保护消费者的合法权益</p></div>",
    );
    assert_eq!(ask("", "广告", &about_them).results.len(), 4);
}

#[test]
fn a_date_is_given_only_where_there_is_one() {
    for (text, date) in [
        ("<p>Apr 9, 2025 · {snippet}</p>", Some("2025-04-09")),
        ("<time datetime='2025-04-09'>last spring</time><p>{snippet}</p>", Some("2025-04-09")),
        ("<p><span>2025年4月9日 - </span>{snippet}</p>", Some("2025-04-09")),
        ("<p>{snippet}</p><i>2025-04-09</i><i>2026-01-01</i>", None),
        ("<p>{snippet}</p><i>1744156800</i>", None),
    ] {
        let report = on_page(&rows(&format!("<div><h3><a href='{{url}}'>{{title}}</a></h3>{text}</div>")));
        assert_four(&report, text);
        assert_eq!(report.results[0].published_at.as_deref(), date, "{text}");
    }
}

#[test]
fn what_is_no_list_of_results_is_a_failure_and_never_none() {
    let shape = |link: &str| rows(&format!("<div><h3><a href='{link}'>{{title}}</a></h3><p>{{snippet}}</p></div>"));
    let popular =
        plain_rows().replace("Tide tables", "Knots").replace(SNIPPET, "A bowline makes a loop that will not slip.");
    for (page, outcome) in [
        (String::new(), Outcome::BadResponse),
        (shape("/search?q=tide+tables+{n}"), Outcome::BadResponse),
        (shape("/search/tide-tables-part-{n}"), Outcome::BadResponse),
        (shape("https://engine{n}.test/?q=tide+tables"), Outcome::BadResponse),
        (rows("<li><a href='{url}'>{title}</a></li>"), Outcome::BadResponse),
        (format!("<p>No results for tide tables. You may like:</p>{}", plain_rows()), Outcome::BadResponse),
        (popular.replacen("Knots", "Tide tables", 1), Outcome::BadResponse),
        (
            rows(
                "<p>To go on to tide tables, first <a href='/{n}'>sign in as guest {n}</a> with your room's number.</p>",
            ),
            Outcome::BadResponse,
        ),
        (plain_rows().replace("tables", "detergent"), Outcome::Irrelevant),
        (format!("<p>Please complete the captcha</p>{}", plain_rows()), Outcome::Blocked),
    ] {
        assert_eq!(ask("check_relevance = false", QUERY, &page).outcome, outcome, "{page}");
    }
    assert_eq!(on_page(&plain_rows().replace("High water", "Too many requests")).results.len(), 4);
    assert_eq!(ask("empty = '.none'", QUERY, "<p class=none>Sorry</p>").outcome, Outcome::NoResults);
}

#[test]
fn selectors_that_find_nothing_get_others_suggested_and_are_not_replaced() {
    let page = rows(
        "<li class='hit n{n}'><h3><a href='{url}'>{title}</a></h3><p class=by>Ann</p><p class=sum>{snippet}</p></li>",
    );
    let error = ask("row = '.old'\ntitle = 'h3'", QUERY, &page).error.unwrap().message;
    let settings = error.split_once("set ").unwrap().1.split_once(", or remove").unwrap().0;
    assert_eq!(settings, r#"row = "li.hit", title = "a", snippet = "p.sum""#);
    assert_four(&ask(&settings.replace(", ", "\n"), QUERY, &page), settings);
}

fn items(link: &str, title: &str, snippet: &str) -> Vec<Value> {
    let item = |n: usize| {
        json!({
            link: format!("https://h{n}.test/page"), title: format!("Tide tables, part {n}"), snippet: SNIPPET,
            "icon": format!("https://icons.test/{n}"), "author": "The harbour master of this town", "crawled": "2026-01-01",
        })
    };
    (1..=4).map(item).collect()
}

#[test]
fn the_list_in_json_is_found_by_its_shape() {
    let mut with_advert = items("href", "headline", "summary");
    with_advert.push(json!({"href": "https://shop.test/", "headline": "Buy tide tables", "is_ad": true}));
    let others: Vec<_> =
        (0..9).map(|n| json!({"url": format!("https://o.test/{n}"), "title": "tide tables"})).collect();
    let nested: Vec<_> = items("u", "t", "s").into_iter().map(|item| json!({"_source": item})).collect();
    for body in [
        json!(items("u", "t", "s")),
        json!({"hits": {"hits": nested}}),
        json!({"sections": [{"name": "web", "rows": with_advert}], "ads": others, "related_searches": others}),
    ] {
        for table in ["", "kind = 'json'"] {
            let report = ask(table, QUERY, &body.to_string());
            assert_four(&report, &body.to_string());
            assert_eq!(report.results[0].published_at, None);
        }
    }
    for body in [json!({"hits": []}), json!({"error": "down", "hits": items("u", "t", "s")}), json!({"ads": others})] {
        assert!(!ask("", QUERY, &body.to_string()).outcome.is_ok(), "{body}");
    }
    let body = json!({"code": 0, "data": items("u", "t", "s")}).to_string();
    let error = ask("kind = 'json'\nitems = '/old'", QUERY, &body).error.unwrap().message;
    assert!(error.ends_with(r#"items = "/data", link = "/u", title = "/t", snippet = "/s""#), "{error}");
}

#[test]
fn only_a_relative_link_in_json_is_resolved() {
    let links = ["/wiki/1", "wiki/2", "12345", "a.test/3", "N/A"].map(|link| json!({"url": link, "title": QUERY}));
    let report = ask("kind = 'json'", QUERY, &json!({"code": 0, "items": links}).to_string());
    let urls: Vec<_> = report.results.iter().map(|result| result.url.as_str()).collect();
    assert_eq!(urls, ["https://find.test/wiki/1", "https://find.test/wiki/2"]);
}

#[test]
fn every_built_in_source_outlives_a_new_layout_and_says_so() {
    let moved = json!({"type": "search", "query": {}, "request_id": "1", "data": {"found": items("u", "t", "s")}});
    let mut tried = 0;
    for (info, fixture) in fixture::all() {
        let case = &fixture.reply[0];
        let trial = case.trial(info);
        let body = match trial.call().request.body.as_deref() {
            _ if info.scraped => with_search_box(&trial.call().sent_query, &plain_rows()),
            Some(sent) if sent.contains("jsonrpc") => {
                json!({"id": 1, "result": {"structuredContent": moved}}).to_string()
            }
            _ => moved.to_string(),
        };
        let report = trial.report(&RawReply { status: 200, headers: Vec::new(), body: body.into() });
        assert_four(&report, info.name);
        assert_eq!(report.warnings[0].code, "layout_inferred", "{}", info.name);
        tried += 1;
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn one_renamed_class_does_not_cost_the_snippets_in_silence() {
    let page =
        rows("<div class=web-result><a class=result__a href='{url}'>{title}</a><p class=new>{snippet}</p></div>");
    let reply = RawReply { status: 200, headers: Vec::new(), body: format!("<div id=links>{page}</div>").into() };
    let report = Trial::new("duckduckgo", false, QUERY.into()).unwrap().report(&reply);
    assert_four(&report, "");
    assert_eq!(report.warnings[0].code, "layout_inferred");
}
