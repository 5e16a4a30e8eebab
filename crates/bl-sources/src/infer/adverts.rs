//! Tells adverts by the labels that the law asks for, and by the names of their elements.

use std::collections::HashSet;
use std::ops::Range;

use scraper::Selector;

use super::flat::{FlatPage, TextNode};

#[rustfmt::skip]
const LABELS: [&str; 21] = [
    "ad", "advert", "advertisement", "sponsored", "sponsored link", "sponsored result", "promoted", "paid result",
    "广告", "廣告", "推广", "商业推广", "赞助", "anzeige", "annonce", "anuncio", "sponsorisé", "реклама", "広告", "スポンサー", "광고",
];
/// These head a whole list.
#[rustfmt::skip]
const LIST_LABELS: [&str; 8] =
    ["ads", "adverts", "advertisements", "sponsored", "sponsored links", "sponsored results", "赞助商链接", "推广链接"];
const NAMES: [&str; 10] =
    ["ad", "ads", "advert", "adverts", "advertisement", "sponsor", "sponsored", "promoted", "tuiguang", "guanggao"];
/// As in `has-ads`, which marks the page around them.
const AROUND: [&str; 7] = ["has", "with", "no", "non", "not", "without", "hide"];
/// The most text between a list's label and its first row.
const LABEL_REACH_BYTES: usize = 60;

pub struct Adverts {
    labels: Vec<AdvertLabel>,
    /// For each part, whether it or an element around it is named as an advert.
    is_named: Vec<bool>,
}

struct AdvertLabel {
    part: usize,
    text_end: usize,
    heads_list: bool,
}

impl Adverts {
    /// `marker` is the user's selector for them.
    pub fn on(page: &FlatPage<'_>, query: &str, marker: Option<&Selector>) -> Self {
        let query = query.to_lowercase();
        let labels = page.pieces.iter().filter_map(|piece| label(page, piece, &query)).collect();
        let mut is_named = vec![false; page.parts.len()];
        for (index, part) in page.parts.iter().enumerate() {
            let is_page = matches!(page.tag(index), "html" | "body" | "main");
            let is_marked = marker.is_some_and(|marker| marker.matches(&part.element));
            is_named[index] = is_named[part.parent] || is_marked || !is_page && has_advert_name(page, index);
        }
        Self { labels, is_named }
    }

    /// Whether each of a list's rows is an advert.
    pub fn among(&self, page: &FlatPage<'_>, rows: &[Range<usize>]) -> Vec<bool> {
        let mut are_adverts = Vec::new();
        for row in rows {
            // An empty slot for an advert, within a result, does not make that one.
            let named = row.clone().find(|part| self.is_named[*part] && !page.text_of(*part).is_empty());
            are_adverts.push(named.is_some());
        }
        let mut boxes = HashSet::new();
        for label in &self.labels {
            let next = rows.partition_point(|row| row.end <= label.part);
            let Some(row) = rows.get(next) else { continue };
            if row.contains(&label.part) {
                are_adverts[next] = true;
                continue;
            }
            let gap = page.parts[row.start].text.start.saturating_sub(label.text_end);
            if gap > LABEL_REACH_BYTES || page.parts[label.part].link.is_some() {
                continue;
            }
            // It heads a box of rows. If that is the whole list, a lone "Advertisement" is only a banner's place.
            let mut around = label.part;
            while !page.holds(around, row.start) {
                around = page.parts[around].parent;
            }
            let is_whole_list = page.holds(around, rows[0].start) && page.holds(around, rows[rows.len() - 1].start);
            if (!is_whole_list || label.heads_list && next == 0) && boxes.insert(around) {
                let list = page.parts[row.start].parent;
                for (index, row) in rows.iter().enumerate().skip(next) {
                    are_adverts[index] |= page.holds(list, row.start);
                }
            }
        }
        are_adverts
    }
}

/// A text node that is a label and nothing else, such as `Ad ·` or `(Sponsored link -`.
fn label(page: &FlatPage<'_>, piece: &TextNode, query: &str) -> Option<AdvertLabel> {
    const LONGEST_BYTES: usize = 40;
    if piece.text.len() > LONGEST_BYTES {
        return None;
    }
    let text = page.text[piece.text.clone()].trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    if matches!(text.as_str(), "ad related to" | "ads related to") {
        return Some(AdvertLabel { part: piece.part, text_end: page.parts[piece.part].text.end, heads_list: true });
    }
    let heads_list = LIST_LABELS.contains(&text.as_str());
    if !heads_list && !LABELS.contains(&text.as_str()) {
        return None;
    }
    // The query's words are marked where they occur, which splits a sentence into such nodes.
    let is_mark = |part: usize| matches!(page.tag(part), "b" | "em" | "strong" | "mark" | "font");
    let is_whole_element = page.text_of(piece.part).len() <= piece.text.len();
    let is_bracketed = page.text[piece.text.clone()].trim_ascii().starts_with(['(', '[']);
    let is_marked_word = is_mark(piece.part) && query.contains(text.trim_end_matches('s'));
    let is_label = is_bracketed || is_whole_element && !is_marked_word;
    is_label.then_some(AdvertLabel { part: piece.part, text_end: piece.text.end, heads_list })
}

fn has_advert_name(page: &FlatPage<'_>, part: usize) -> bool {
    page.parts[part].element.value().attrs().any(|(name, value)| match name {
        "class" | "id" | "aria-label" | "data-type" | "data-testid" | "data-layout" if value.len() < 200 => {
            // A label in words, such as a title's, may be about adverts.
            (name != "aria-label" || !value.contains(' ')) && value.split(' ').any(is_advert_name)
        }
        _ => name.starts_with("data-") && is_advert_name(name) && !matches!(value, "false" | "0"),
    })
}

/// Such as `result--ad` or `searchTopAds`.
pub fn is_advert_name(name: &str) -> bool {
    let has_word =
        |words: &[&str]| name.split(['-', '_']).any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)));
    // Generated names mix their letters' case by chance, so only this ending counts.
    let ends_in_ads = name.len() > 5 && name.ends_with("Ads") && !AROUND.iter().any(|word| name.starts_with(word));
    ends_in_ads || has_word(&NAMES) && !has_word(&AROUND)
}
