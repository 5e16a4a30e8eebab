//! The HTML that models mix into their Markdown.

use super::addresses::unescaped;

/// Any other tag is text, as the `<u8>` of `Vec<u8>` is.
#[rustfmt::skip]
const FORMATTING: [&str; 16] = [
    "b", "strong", "i", "em", "u", "span", "small", "sub", "sup", "mark", "cite", "font", "img", "ul", "ol", "details",
];
const BLOCKS: [&str; 13] =
    ["p", "div", "li", "tr", "table", "blockquote", "summary", "h1", "h2", "h3", "h4", "h5", "h6"];

pub enum HtmlPiece {
    Text,
    LinkStart(String),
    LinkEnd,
    CodeStart,
    CodeEnd,
    BlockEdge,
    Space,
    Raised,
    Nothing,
}

/// The piece that `html` starts with, and its length.
pub fn first_piece(html: &str) -> (HtmlPiece, usize) {
    if html.starts_with("<!--") {
        return (HtmlPiece::Nothing, html.find("-->").map_or(html.len(), |end| end + "-->".len()));
    }
    let first_length = html.ceil_char_boundary(1);
    let text_length = html[first_length..].find('<').map_or(html.len(), |at| first_length + at);
    let text = &html[..text_length];
    let tag = text.strip_prefix('<').and_then(|rest| rest.split_once('>')).map(|(tag, _)| tag);
    match tag.and_then(|tag| Some((meaning_of(tag)?, tag.len() + "<>".len()))) {
        Some(piece) => piece,
        None => (HtmlPiece::Text, text_length),
    }
}

fn meaning_of(tag: &str) -> Option<HtmlPiece> {
    let is_closing = tag.starts_with('/');
    let name = tag.trim_matches('/').split_whitespace().next()?.to_ascii_lowercase();
    Some(match name.as_str() {
        "a" if is_closing => HtmlPiece::LinkEnd,
        "a" => target_of(tag).map_or(HtmlPiece::Nothing, HtmlPiece::LinkStart),
        "code" | "pre" if is_closing => HtmlPiece::CodeEnd,
        "code" | "pre" => HtmlPiece::CodeStart,
        "sup" if !is_closing => HtmlPiece::Raised,
        "br" | "td" | "th" => HtmlPiece::Space,
        name if BLOCKS.contains(&name) => HtmlPiece::BlockEdge,
        name if FORMATTING.contains(&name) => HtmlPiece::Nothing,
        _ => return None,
    })
}

fn target_of(tag: &str) -> Option<String> {
    let value = &tag[tag.to_ascii_lowercase().find("href=")? + "href=".len()..];
    let target = match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next()?,
        _ => value.split_whitespace().next()?,
    };
    Some(unescaped(target))
}
