//! Finds an article among a framework's data, which has no fixed fields.

use std::collections::BTreeMap;

use bl_document::{Block, Piece};
use bl_text::html::HtmlPage;
use scraper::Selector;
use serde_json::Value;

/// A field that holds an article has a name that ends so.
const TEXT_FIELDS: [&str; 7] = ["content", "body", "markdown", "html", "text", "description", "mdx"];
/// What lies under a name that holds one of these is the site's, or another page's.
#[rustfmt::skip]
const OTHER_MATTER: [&str; 17] = [
    "i18n", "locale", "translation", "messages", "related", "recommend", "footer", "header", "navigation", "menu",
    "cookie", "consent", "seo", "config", "legal", "comment", "banner",
];
/// Labels and teasers are shorter. At least one text of an article is this long.
const PARAGRAPH_BYTES: usize = 120;

pub fn json_in(page: &HtmlPage, scripts: &Selector) -> Vec<Value> {
    let texts = page.root().select(scripts).map(|script| script.text().collect::<String>());
    texts.filter_map(|text| bl_text::json::parse(&*text).ok()).collect()
}

pub fn is_text_field(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    TEXT_FIELDS.iter().any(|field| name.ends_with(field))
}

pub fn is_other_matter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    OTHER_MATTER.iter().any(|word| name.contains(word))
}

/// Texts by the place in which they stand. The items of one list share a place.
#[derive(Default)]
pub struct Texts(BTreeMap<String, Vec<String>>);

impl Texts {
    pub fn add(&mut self, place: &str, text: &str) {
        self.0.entry(place.to_owned()).or_default().push(text.to_owned());
    }

    /// The JSON parser has bounded the depth.
    pub fn add_from(&mut self, data: &Value, place: &str) {
        match data {
            Value::String(text) if is_text_field(place) => self.add(place, text),
            Value::Array(items) => {
                for item in items {
                    self.add_from(item, place);
                }
            }
            Value::Object(fields) => {
                for (name, value) in fields.iter().filter(|(name, _)| name.len() < 100 && !is_other_matter(name)) {
                    // The end of a path tells its place well enough, and keeps it short.
                    let parent = &place[place.ceil_char_boundary(place.len().saturating_sub(100))..];
                    self.add_from(value, &format!("{parent}/{name}"));
                }
            }
            _ => {}
        }
    }

    /// The texts of the place that has the most.
    pub fn article(self) -> Vec<Piece> {
        let places = self.0.into_values().filter(|texts| texts.iter().any(|text| is_prose(text)));
        let most = places.max_by_key(|texts| texts.iter().map(String::len).sum::<usize>());
        most.unwrap_or_default().iter().flat_map(|text| pieces_of(text)).collect()
    }
}

/// Not code, JSON or an encoded image.
fn is_prose(text: &str) -> bool {
    let has_words = text.matches(' ').count() * 30 > text.len() || !text.is_ascii();
    let is_code = text.starts_with(['{', '(']) || text.starts_with("[{") || text.contains("\"use strict\"");
    text.len() >= PARAGRAPH_BYTES && has_words && !is_code
}

/// Such a field may hold HTML, Markdown or plain text.
pub fn pieces_of(text: &str) -> Vec<Piece> {
    let has_markdown =
        ["\n#", "```", "](", "\n- ", "**"].iter().any(|mark| text.contains(mark)) || text.starts_with("# ");
    let has_tags = text.contains("</") || text.contains("<br");
    if has_tags && (text.trim_start().starts_with('<') || !has_markdown) {
        return vec![Piece::Html(text.to_owned())];
    }
    if has_markdown {
        return vec![Piece::Markdown(text.to_owned())];
    }
    let text = html_escape::decode_html_entities(text);
    text.lines().filter(|line| !line.trim().is_empty()).map(|line| Piece::Block(Block::paragraph(line))).collect()
}
