//! JSON-LD, in which a page describes itself to search engines.

use bl_document::Piece;
use bl_text::css;
use bl_text::html::HtmlPage;
use serde_json::Value;

use super::prose;

pub fn pieces(page: &HtmlPage) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for data in prose::json_in(page, css!("script[type*='ld+json']")) {
        add(&data, &mut pieces);
    }
    pieces
}

/// The page's own text, and then any answers and comments.
fn add(data: &Value, pieces: &mut Vec<Piece>) {
    match data {
        Value::Array(items) => {
            for item in items {
                add(item, pieces);
            }
        }
        Value::Object(_) => {
            let is_question = data["@type"] == "Question";
            if let Some(question) = data["name"].as_str().filter(|_| is_question) {
                pieces.push(Piece::Block(bl_document::Block::heading(2, question)));
            }
            if let Some(text) = ["articleBody", "reviewBody", "text"].iter().find_map(|name| data[name].as_str()) {
                pieces.extend(prose::pieces_of(text));
            }
            for name in ["@graph", "mainEntity", "acceptedAnswer", "suggestedAnswer", "comment"] {
                add(&data[name], pieces);
            }
        }
        _ => {}
    }
}
