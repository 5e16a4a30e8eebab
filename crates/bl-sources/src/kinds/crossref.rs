//! Crossref's register of scholarly works.

use bl_request::builder::RequestBuilder;
use bl_request::filters::Day;
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, Pace};
use bl_text::plain;
use bl_types::{Failure, HttpRequest};
use serde_json::Value;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Reading, Row};
use crate::shared::api::{self, Fields};

pub struct Crossref;

const INFO: KindInfo = KindInfo {
    // It takes one request at a time, or three with a contact, and most take under a second.
    pace: &[Pace::per_second(1)],
    pace_with_contact: Some(&[Pace::per_second(3)]),
    ..KindInfo::specialist("crossref", "https://api.crossref.org/works")
};

/// Without this, each work comes with all its references.
const SELECTED: &str = "DOI,URL,type,title,abstract,author,container-title,published";
const MAX_AUTHORS: usize = 3;

const FIELDS: Fields<'_> = Fields::new().link(&["/URL"]).title(&["/title/0"]).snippet(&["/abstract"]).plain(from_jats);

impl Kind for Crossref {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let mut times = Vec::new();
        if let Some(since) = builder.since() {
            times.push(format!("from-pub-date:{}", Day::of(since).iso()));
        }
        if let Some(until) = builder.until() {
            times.push(format!("until-pub-date:{}", until.iso()));
        }
        builder
            .request()
            .param("query", builder.query())
            .param("rows", builder.count())
            .param("select", SELECTED)
            .optional_param("filter", (!times.is_empty()).then(|| times.join(",")))
            .optional_param("mailto", builder.contact().filter(|contact| contact.contains('@')))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let body = api::accepted(exchange, &[])?;
        api::require_code(exchange, &body, "/status", "ok", &[])?;
        let reading = FIELDS.read_and(exchange, &body, "/message/items", complete)?;
        api::with_total(reading, &body, "/message/total-results")
    }
}

fn complete(row: &mut Row, work: &Value) {
    // A figure or a table of a work.
    if work["type"] == "component" {
        row.link.clear();
    }
    // A year or a month alone is no date.
    let parts = &work["published"]["date-parts"][0];
    if let (Some(year), Some(month), Some(day)) = (parts[0].as_u64(), parts[1].as_u64(), parts[2].as_u64()) {
        row.date = format!("{year}-{month}-{day}");
    }
    if row.snippet.is_empty() && !row.title.is_empty() {
        let authors = work["author"].as_array().into_iter().flatten();
        let mut facts: Vec<_> = authors.filter_map(|author| api::text(&author["family"])).collect();
        if facts.len() > MAX_AUTHORS {
            facts.truncate(MAX_AUTHORS);
            facts[MAX_AUTHORS - 1] += " et al.";
        }
        facts.extend([&work["container-title"][0], &parts[0]].into_iter().filter_map(api::text));
        row.snippet = from_jats(&facts.join(", "));
    }
}

/// JATS is HTML but for its tags' names.
fn from_jats(text: &str) -> String {
    let mut markup = text.replace("<jats:", "<").replace("</jats:", "</").replace("<title>Abstract</title>", "");
    for (jats, html) in
        [("italic", "i"), ("bold", "b"), ("sc", "span"), ("scp", "span"), ("sec", "div"), ("title", "p")]
    {
        markup = markup.replace(&format!("<{jats}>"), &format!("<{html}>"));
        markup = markup.replace(&format!("</{jats}>"), &format!("</{html}>"));
    }
    plain::from_markup(&markup)
}
