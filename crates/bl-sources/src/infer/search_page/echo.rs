//! The ways in which a search page shows its query.

use bl_text::css;
use bl_text::html::HtmlPage;
use bl_text::terms::{is_unspaced, subject_words};
use scraper::ElementRef;

use super::wording::{RESULTS, SEARCH};
use super::words::Words;
use crate::infer::flat::FlatPage;
use crate::infer::targets::SEARCH_PARAMETERS;
use crate::reply::exchange::Exchange;

/// The most text that a title or a heading has beside the query.
const MAX_BYTES_BESIDE: usize = 200;
/// A word such as "search" stands this near to the query.
const REACH_WORDS: usize = 6;

pub struct Echo<'a> {
    query: &'a str,
    /// As it was sent, as it was typed, and without its operators.
    forms: [Words; 3],
}

impl<'a> Echo<'a> {
    pub fn of(exchange: &'a Exchange<'_>) -> Self {
        let query = &exchange.request.query;
        let forms = [&exchange.call.sent_query, query, &subject_words(query).join(" ")].map(|form| Words::of(form));
        Self { query, forms }
    }

    /// Whether a field of a form holds the query, and nothing else.
    pub fn fills_a_field(&self, page: &HtmlPage) -> bool {
        page.root().select(css!("input[value], textarea")).any(|field| self.fills(field))
    }

    /// The first such field that a reader sees.
    pub fn search_box(&self, page: &FlatPage<'_>) -> Option<usize> {
        let is_box = |part: &usize| page.tag(*part) == "input" && page.attribute(*part, "type") != "hidden";
        (0..page.parts.len()).filter(is_box).find(|part| self.fills(page.parts[*part].element))
    }

    fn fills(&self, field: ElementRef<'_>) -> bool {
        let is_for_a_query = match field.attr("type").unwrap_or("text").to_ascii_lowercase().as_str() {
            "text" | "search" | "" => true,
            "hidden" => field.attr("name").is_some_and(|name| SEARCH_PARAMETERS.contains(&name)),
            _ => false,
        };
        let value = field.attr("value").or(field.text().next()).unwrap_or_default().trim();
        if !is_for_a_query || !self.may_be_in(value) {
            return false;
        }
        let words = Words::of(value);
        value == self.query || !words.0.is_empty() && self.forms.contains(&words)
    }

    pub fn is_a_question(&self) -> bool {
        self.query.contains(['?', '？'])
    }

    fn may_be_in(&self, text: &str) -> bool {
        text.len() <= self.query.len() + MAX_BYTES_BESIDE
    }

    /// What a text says beside the query, if it has that.
    pub fn beside(&self, words: &Words) -> Option<Words> {
        self.forms.iter().find_map(|form| words.place_of(form)).map(|place| words.without(place))
    }

    /// As in "Results for tides" and "tides - Search", but not "Tides search for a shore".
    pub fn is_named_as_a_search(&self, text: &str) -> bool {
        if !self.may_be_in(text) {
            return false;
        }
        let words = Words::of(text);
        let Some(place) = self.forms.iter().find_map(|form| words.place_of(form)) else { return false };
        let before = Words(words.0[place.start.saturating_sub(REACH_WORDS)..place.start].to_vec());
        let after = Words(words.0[place.end..].iter().take(REACH_WORDS).cloned().collect());
        let names_search = |words: &Words| SEARCH.are_in(words) || RESULTS.are_in(words);
        let runs_on = after.0.first().is_some_and(|next| {
            let joined = format!("{} {next}", words.0[place.end - 1]);
            !next.starts_with(is_unspaced) && text.to_lowercase().contains(&joined)
        });
        if runs_on {
            let both = Words([before.0.as_slice(), after.0.as_slice()].concat());
            return SEARCH.are_in(&both) && RESULTS.are_in(&both) || RESULTS.are_in(&before) && has_count(&before);
        }
        names_search(&before) || names_search(&after)
    }

    /// Words stand on both sides of the query, as in a sentence about it.
    pub fn is_amid(&self, text: &str) -> bool {
        let words = Words::of(text);
        let place = self.forms.iter().find_map(|form| words.place_of(form));
        place.is_some_and(|place| place.start > 0 && place.end < words.0.len())
    }

    /// Whether the text has the query in quotation marks, as a notice about it does in any language.
    pub fn is_quoted_in(&self, text: &str) -> bool {
        let mut quoted = text.split(['"', '\'', '“', '”', '„', '‘', '’', '«', '»', '「', '」']).skip(1);
        quoted.any(|inner| self.forms.contains(&Words::of(inner)))
    }
}

pub fn has_count(words: &Words) -> bool {
    words.0.iter().any(|word| is_count(word))
}

/// A number above zero.
pub fn is_count(word: &str) -> bool {
    word.starts_with(|c: char| matches!(c, '1'..='9'))
}
