//! A page's links, for a reader who wants to go on from it.

use std::collections::HashSet;

use bl_document::{Block, Document};
use bl_text::html::tag::Tag;
use bl_text::plain::excerpt;
use bl_types::{PageLink, page_link};
use url::Url;

use crate::html::outline::absolute;
use crate::html::unseen::Unseen;

const MAX_TEXT_CHARS: usize = 100;

/// Those of menus too, which are often hidden until a click.
pub fn of_page(anchors: &[Tag<'_>], unseen: &Unseen, base: &Url) -> Vec<PageLink> {
    let link = |tag: &Tag<'_>| {
        let href = tag.attr("href").map(str::trim).filter(|href| !href.is_empty() && !href.starts_with('#'))?;
        let shown = unseen.start_of_text(tag);
        let of_picture = || tag.find_within(4, |inner| inner.name == "img")?.attr("alt");
        let text = if shown.trim().is_empty() {
            tag.attr("aria-label").or(tag.attr("title")).or_else(of_picture)
        } else {
            None
        };
        Some((excerpt(text.unwrap_or(&shown), MAX_TEXT_CHARS), absolute(href, base)?))
    };
    each_once(anchors.iter().filter(|tag| !unseen.hides_link(tag)).filter_map(link))
}

/// For a text that came with no page around it.
pub fn links_in(document: &Document) -> Vec<PageLink> {
    let mut links = Vec::new();
    for text in document.blocks.iter().filter_map(Block::inline) {
        let spans: Vec<_> = text.spans().filter(|span| !span.style.picture).collect();
        for run in spans.chunk_by(|a, b| a.style.link == b.style.link) {
            if let Some(url) = &run[0].style.link {
                let words: String = run.iter().map(|span| span.text).collect();
                links.push((excerpt(&words, MAX_TEXT_CHARS), url.clone()));
            }
        }
    }
    each_once(links.into_iter())
}

fn each_once(links: impl Iterator<Item = (String, String)>) -> Vec<PageLink> {
    let mut seen = HashSet::new();
    links.map(|(text, url)| page_link(text, url)).filter(|link| seen.insert(link.clone())).collect()
}
