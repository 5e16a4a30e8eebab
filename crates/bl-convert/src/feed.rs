//! RSS and Atom.

use bl_document::{Block, Content, Draft, Inline, Piece, Style};
use bl_text::dates::Published;
use bl_text::plain::from_markup;
use bl_types::{Failure, PageCause};
use feed_rs::model::Entry;

use crate::file::DocumentFile;

pub fn starts(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let mut tags = start.split('<');
    let is_markup = tags.next().is_some_and(|before| before.trim_start_matches('\u{feff}').trim().is_empty());
    let root = tags.find(|tag| !tag.starts_with(['?', '!'])).unwrap_or_default();
    let name = root.split(|c: char| c.is_whitespace() || c == '>').next().unwrap_or_default();
    is_markup && (matches!(name, "rss" | "feed") || name == "rdf:RDF" && root.contains("purl.org/rss"))
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    // The text is decoded already, whatever its declaration says.
    let text = (file.text)().trim_start();
    let xml = text.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")).map_or(text, |(_, rest)| rest);
    let parser = feed_rs::parser::Builder::new().base_uri(Some(file.address)).build();
    let feed = parser
        .parse(xml.as_bytes())
        .map_err(|error| Failure::of_page(PageCause::Damaged, format!("the feed cannot be read: {error}")))?;
    let mut draft = Draft { title: feed.title.map(|title| from_markup(&title.content)), ..Draft::default() };
    if let Some(title) = draft.title.clone() {
        draft.push(Block::heading(1, &title));
    }
    if let Some(description) = feed.description {
        draft.pieces.push(Piece::Html(description.content));
    }
    for entry in feed.entries {
        add_entry(&mut draft, entry, file);
    }
    Ok(draft)
}

fn add_entry(draft: &mut Draft, entry: Entry, file: &DocumentFile<'_>) {
    let links = entry.links.iter().filter(|link| matches!(link.rel.as_deref(), None | Some("alternate")));
    let link = links.map(|link| link.href.trim().to_owned()).find(|href| href.starts_with("http"));
    let title = entry.title.map(|title| from_markup(&title.content)).filter(|title| !title.is_empty());
    let mut text = Inline::default();
    text.push(title.as_deref().unwrap_or("(no title)"), &Style { link, ..Style::PLAIN });
    draft.push(Content::Heading { level: 2, text });
    if let Some(date) = entry.published.or(entry.updated)
        && let Some(date) = Published::parse(&date.to_rfc3339(), file.now)
    {
        draft.push(Block::paragraph(&date.iso()));
    }
    let content = entry.content.and_then(|content| Some((content.body?, content.content_type)));
    match content.or(entry.summary.map(|summary| (summary.content, summary.content_type))) {
        Some((text, kind)) if kind.as_str().starts_with("text/plain") && !text.contains("</") => {
            draft.push(Block::paragraph(text.trim()));
        }
        Some((markup, _)) => draft.pieces.push(Piece::Html(markup)),
        None => {}
    }
}
