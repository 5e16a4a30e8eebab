//! Finds the list of results in JSON, and the fields of its items.

use std::collections::{BTreeMap, HashSet};

use bl_text::dates::Published;
use bl_text::plain;
use bl_types::Failure;
use serde_json::Value;

use super::adverts::is_advert_name;
use super::groups::are_on_topic;
use super::lines::{SNIPPET_WEIGHT, weight};
use super::targets::{Lead, Targets, is_page_address};
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Reading, Row};
use crate::shared::addresses::is_relative;
use crate::shared::api::{self, Fields};
use crate::shared::tool;

const MAX_DEPTH: usize = 6;
const MAX_FIELD_DEPTH: usize = 3;
const MAX_NAME_BYTES: usize = 60;
/// The fields are chosen by the first items.
const SAMPLE_ITEMS: usize = 20;
const MAX_ITEMS: usize = 200;

/// A list with one of these in its name stands beside the results.
#[rustfmt::skip]
const SIDE_LISTS: [&str; 14] = [
    "related", "suggest", "also", "recommend", "trending", "popular", "shopping", "image", "sitelink", "error",
    "warning", "promot", "pagination", "hot",
];
const LINK_NAMES: [&str; 4] = ["url", "link", "href", "uri"];
const TITLE_NAMES: [&str; 6] = ["title", "headline", "heading", "subject", "name", "标题"];
const DATE_NAMES: [&str; 6] = ["publish", "pub", "date", "created", "posted", "time"];
/// These tell when a page was seen or changed.
const OTHER_DATES: [&str; 8] = ["crawl", "index", "updat", "modif", "fetch", "acquir", "expir", "last"];
/// Their texts are no result's title or snippet.
#[rustfmt::skip]
const OTHER_TEXTS: [&str; 10] =
    ["author", "user", "owner", "site", "host", "domain", "publisher", "categor", "query", "display"];

pub struct FoundList {
    pub rows: Vec<Row>,
    /// The lines of a `[source.NAME]` table that would read it.
    pub settings: String,
}

/// The reply's JSON, or that of the tool that it is the answer of.
pub fn data_of(exchange: &Exchange<'_>) -> Option<Value> {
    if !exchange.reply.is_success() {
        return None;
    }
    tool::data(exchange).or_else(|| exchange.json().ok())
}

/// For a service whose "none" is the absence of its list, which a renamed list looks just like.
pub fn nothing_unless_moved(exchange: &Exchange<'_>, body: &Value) -> Result<Reading, Failure> {
    match find(exchange, body) {
        Some(_) => Err(Failure::bad_response("its list of results is not in its usual place")),
        None => api::nothing(exchange, body),
    }
}

pub fn find(exchange: &Exchange<'_>, data: &Value) -> Option<FoundList> {
    let terms = &exchange.request.terms;
    let mut lists = Vec::new();
    if !api::reports_error(data) {
        gather_lists(data, String::new(), 0, &mut lists);
    }
    let targets = Targets::new(exchange, std::iter::empty());
    let mut best = (0, None);
    for (pointer, items) in lists {
        let Some(list) = read_list(exchange, &targets, &pointer, items) else { continue };
        if list.rows.len() > best.0 && are_on_topic(list.rows.iter(), terms) {
            best = (list.rows.len(), Some(list));
        }
    }
    best.1
}

fn gather_lists<'a>(value: &'a Value, pointer: String, depth: usize, lists: &mut Vec<(String, &'a [Value])>) {
    match value {
        _ if depth > MAX_DEPTH => {}
        Value::Array(items) if items.iter().any(Value::is_object) => {
            lists.push((pointer.clone(), items));
            // Results may be in one section of several. Deeper within a result, a list is that result's own.
            for (index, item) in items.iter().enumerate().take(SAMPLE_ITEMS) {
                let has_link = columns_of(std::slice::from_ref(item), 0).values().flatten().any(|text| is_link(text));
                if !has_link && !is_advert(item) {
                    gather_lists(item, format!("{pointer}/{index}"), depth + 1, lists);
                }
            }
        }
        Value::Object(fields) => {
            for (name, inner) in fields {
                if name.len() <= MAX_NAME_BYTES && !has_any(name, &SIDE_LISTS) && !is_advert_field(name) {
                    gather_lists(inner, child(&pointer, name), depth + 1, lists);
                }
            }
        }
        _ => {}
    }
}

fn read_list(exchange: &Exchange<'_>, targets: &Targets<'_>, pointer: &str, items: &[Value]) -> Option<FoundList> {
    let sample = &items[..items.len().min(SAMPLE_ITEMS)];
    let mut columns = columns_of(sample, MAX_FIELD_DEPTH);
    columns.retain(|_, texts| 2 * texts.len() >= sample.len());
    let link = link_field(&columns)?;
    let date = columns.iter().find(|(name, texts)| {
        let are_dates = texts.iter().any(|text| Published::parse(text, exchange.now).is_some());
        are_dates && has_any(name, &DATE_NAMES) && !has_any(name, &OTHER_DATES)
    });
    let date = date.map(|(name, _)| name.clone());
    let (title, snippet) = text_fields(&columns, exchange)?;

    let [link, title] = [[link], [title]];
    let fields = Fields::new().link(&link).title(&title).snippet(snippet.as_slice()).date(date.as_slice());
    let fields = fields.plain(plain::from_markup);
    let mut rows = Vec::new();
    for item in items.iter().take(MAX_ITEMS).filter(|item| !is_advert(item)) {
        let mut row = fields.row(item);
        (row.link, row.is_opaque) = match targets.follow(&row.link, &row.title, Vec::new) {
            Lead::Page(link) => (link, false),
            Lead::Hidden(link) => (link, true),
            Lead::NoResult => continue,
        };
        rows.push(row);
    }
    let mut settings = format!("items = {pointer:?}, link = {:?}, title = {:?}", link[0], title[0]);
    if let Some(snippet) = snippet {
        settings += &format!(", snippet = {snippet:?}");
    }
    Some(FoundList { rows, settings })
}

/// Each field's pointer, and its text in each item that has one.
type Columns = BTreeMap<String, Vec<String>>;

fn columns_of(items: &[Value], depth: usize) -> Columns {
    let mut columns = Columns::new();
    let mut pending: Vec<_> = items.iter().map(|item| (String::new(), item, 0)).collect();
    while let Some((pointer, value, level)) = pending.pop() {
        if let Value::Object(fields) = value {
            for (name, inner) in fields.iter().filter(|(name, _)| level <= depth && name.len() <= MAX_NAME_BYTES) {
                pending.push((child(&pointer, name), inner, level + 1));
            }
        } else if let Some(text) = api::text(value) {
            columns.entry(pointer).or_default().push(text);
        }
    }
    columns
}

/// Of the fields that hold addresses, the one that differs most between items, and then is named most plainly.
fn link_field(columns: &Columns) -> Option<String> {
    let scored = columns.iter().filter_map(|(name, texts)| {
        let is_named = has_any(name, &LINK_NAMES);
        let is_address = |text: &&String| {
            is_page_address(name, text) || is_named && is_relative(text) && is_page_address(name, "https://")
        };
        let distinct = texts.iter().filter(is_address).collect::<HashSet<_>>().len();
        // Some APIs give the address of their own record beside that of its page.
        let is_page = !texts[0].contains("://api.") && !has_any(name, &OTHER_TEXTS);
        (distinct > 0).then_some((is_page, distinct, is_named, std::cmp::Reverse(name.len()), name))
    });
    scored.max().map(|(.., name)| name.clone())
}

/// The title is named so, or is the shorter of the two longest texts. The snippet is the longest of the others.
fn text_fields(columns: &Columns, exchange: &Exchange<'_>) -> Option<(String, Option<String>)> {
    let mut by_weight = Vec::new();
    for (name, texts) in columns {
        let is_words = |text: &&String| {
            text.contains(char::is_alphabetic) && !is_link(text) && Published::parse(text, exchange.now).is_none()
        };
        let varies = texts.len() == 1 || texts.iter().any(|text| *text != texts[0]);
        let is_named = has_any(name, &TITLE_NAMES);
        let has_spaces = texts.iter().any(|text| text.contains(|c: char| c == ' ' || !c.is_ascii()));
        let are_words = 2 * texts.iter().filter(is_words).count() > texts.len();
        if are_words && (is_named || has_spaces) && !has_any(name, &OTHER_TEXTS) {
            let mean = texts.iter().map(|text| weight(text)).sum::<usize>() / texts.len();
            by_weight.push((varies, mean, name));
        }
    }
    by_weight.sort_by(|one, other| other.cmp(one));
    let named = TITLE_NAMES.iter().find_map(|word| {
        let candidates = by_weight.iter().filter(|(.., name)| has_any(name, &[word]));
        candidates.min_by_key(|(.., name)| name.len())
    });
    let shorter = by_weight.get(..2).and_then(|longest| longest.iter().min_by_key(|(_, mean, _)| *mean));
    let (.., title) = named.or(shorter)?;
    let snippet =
        by_weight.iter().find(|(_, mean, name)| name != title && (named.is_none() || *mean >= SNIPPET_WEIGHT / 3));
    Some(((*title).clone(), snippet.map(|(.., name)| (*name).clone())))
}

fn is_advert(item: &Value) -> bool {
    item.as_object().into_iter().flatten().any(|(name, value)| match value {
        Value::String(text) if has_any(name, &["type", "kind", "label", "badge"]) => {
            is_advert_name(text) || text == "广告"
        }
        _ => is_advert_field(name) && (*value == true || *value == 1 || *value == "true" || *value == "1"),
    })
}

/// Such as `ads`, `is_sponsored` or `isAd`.
fn is_advert_field(name: &str) -> bool {
    is_advert_name(name) || is_advert_name(name.trim_start_matches("is")) || name.starts_with("sponsored")
}

fn is_link(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://") || text.starts_with('/') && !text.contains(' ')
}

fn has_any(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}

fn child(pointer: &str, name: &str) -> String {
    format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"))
}
