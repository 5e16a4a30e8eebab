//! A page's links, for a reader who wants to go on from it.

use std::collections::HashSet;

use bl_document::{Content, Document, Inline};
use bl_text::html::tag::Tag;
use bl_text::plain::excerpt;
use bl_wire::{PageLink, page_link};
use url::Url;

use crate::outline::absolute;

const MAX_TEXT_CHARS: usize = 100;

/// Those of menus too, which are often hidden until a click.
pub fn of_page(anchors: &[Tag<'_>], base: &Url) -> Vec<PageLink> {
    let link = |tag: &Tag<'_>| {
        let href = tag.attr("href").map(str::trim).filter(|href| !href.is_empty() && !href.starts_with('#'))?;
        let shown: String = tag.element.text().take(40).collect();
        let of_picture = || tag.find_within(4, |inner| inner.name == "img")?.attr("alt");
        let text = if shown.trim().is_empty() {
            tag.attr("aria-label").or(tag.attr("title")).or_else(of_picture)
        } else {
            None
        };
        Some((excerpt(text.unwrap_or(&shown), MAX_TEXT_CHARS), absolute(href, base)?))
    };
    each_once(anchors.iter().filter_map(link))
}

/// For a text that came with no page around it.
pub fn links_in(document: &Document) -> Vec<PageLink> {
    let mut texts: Vec<&Inline> = Vec::new();
    for block in document.blocks() {
        match &block.content {
            Content::Heading { text, .. } | Content::Item { text, .. } => texts.push(text),
            Content::Paragraph(text) | Content::Term(text) => texts.push(text),
            Content::Table(rows) => texts.extend(rows.iter().flatten()),
            Content::Code { .. } | Content::Formula(_) | Content::Verbatim(_) => {}
        }
    }
    let runs = texts.into_iter().flat_map(|text| text.spans.chunk_by(|a, b| a.style.link == b.style.link));
    each_once(runs.filter_map(|spans| {
        let url = spans[0].style.link.clone()?;
        Some((excerpt(&String::from_iter(spans.iter().map(|span| &*span.text)), MAX_TEXT_CHARS), url))
    }))
}

fn each_once(links: impl Iterator<Item = (String, String)>) -> Vec<PageLink> {
    let mut seen = HashSet::new();
    links.map(|(text, url)| page_link(text, url)).filter(|link| seen.insert(link.clone())).collect()
}
