//! EPUB: a book's chapters in their order, each read as a web page.

use std::collections::{HashMap, HashSet};

use bl_document::{About, Block};
use bl_types::{Failure, PageCause};
use jiff::Timestamp;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::builder::{Builder, blocks_of_html};
use super::package::{Element, Package, encrypted, resolve};
use super::properties;

/// In HTML, only these may close themselves.
const VOID_TAGS: [&str; 11] = ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr"];

pub fn read(package: &Package<'_>, container: &str, builder: &mut Builder, now: Timestamp) -> Result<About, Failure> {
    let container = package.xml(container)?;
    let index = container.find("rootfile").and_then(|file| file.attr("full-path"));
    let index = index.ok_or_else(|| Failure::of_page(PageCause::Damaged, "the book has no list of its chapters"))?;
    let book = package.xml(index)?;
    let about = book.child("metadata").map(|metadata| properties::of_book(metadata, now)).unwrap_or_default();
    let locks = package.xml_if_any("META-INF/encryption.xml")?;
    let locked: HashSet<_> = locks.find_all("CipherReference").iter().filter_map(|lock| lock.attr("URI")).collect();
    let chapters = chapters_of(&book, index, builder);
    if chapters.iter().filter(|(part, _)| locked.contains(&**part)).count() * 2 > chapters.len() {
        return Err(encrypted());
    }
    let mut title = about.title.as_deref();
    for (part, media_type) in &chapters {
        if locked.contains(&**part) || media_type.starts_with("image/") && !media_type.contains("svg") {
            builder.gap(format!("the chapter {part} is encrypted, or is a picture"));
            continue;
        }
        let Some(xhtml) = builder.or_gap("a chapter", package.text(part))? else { continue };
        let chapter = blocks_of_html(&as_html(&xhtml, part, package))?;
        // Most books begin with their title anyway.
        if let Some(first) = chapter.blocks.first()
            && let Some(title) = title.take().filter(|title| !first.text().eq_ignore_ascii_case(title))
        {
            builder.push(Block::heading(1, title));
        }
        builder.append(chapter);
    }
    Ok(about)
}

/// Each one's part and media type. One that is listed twice is read once.
fn chapters_of<'a>(book: &'a Element, index: &str, builder: &mut Builder) -> Vec<(String, &'a str)> {
    let files: HashMap<_, _> = book.find_all("item").into_iter().map(|file| (file.attr("id"), file)).collect();
    let mut seen = HashSet::new();
    let mut chapters = Vec::new();
    for (number, entry) in (1..).zip(book.find_all("itemref")) {
        let id = entry.attr("idref");
        let Some(file) = files.get(&id) else {
            builder.gap(format!("chapter {number} is not among the book's files"));
            continue;
        };
        if seen.insert(id) {
            let part = resolve(index, file.attr("href").unwrap_or_default());
            chapters.push((part, file.attr("media-type").unwrap_or_default()));
        }
    }
    chapters
}

/// With its style sheets in it, and with an end for each tag. To HTML, `<title/>` would open a title that never ends.
fn as_html(xhtml: &str, part: &str, package: &Package<'_>) -> String {
    let mut reader = Reader::from_str(xhtml);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_dangling_amp = true;
    let mut html = String::with_capacity(xhtml.len());
    let mut copied = 0;
    // Where it is no XML, the rest stays as it is.
    while let Ok(event) = reader.read_event() {
        let replacement = match event {
            Event::Eof => break,
            Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == "link" => style_of(&tag, part, package),
            Event::Empty(tag) if !VOID_TAGS.contains(&tag.name().as_ref()) => {
                Some(format!("<{}></{}>", &*tag, tag.name().as_ref()))
            }
            // HTML would take it for a comment.
            Event::CData(text) => Some(text.replace('&', "&amp;").replace('<', "&lt;")),
            _ => None,
        };
        let end = reader.buffer_position() as usize;
        html.push_str(replacement.as_deref().or(xhtml.get(copied..end)).unwrap_or_default());
        copied = end;
    }
    html + xhtml.get(copied..).unwrap_or_default()
}

/// `None` if the link is to no style sheet in the book.
fn style_of(link: &BytesStart<'_>, part: &str, package: &Package<'_>) -> Option<String> {
    let attribute = |name| Some(link.try_get_attribute(name).ok()??.value);
    let is_for_screens = attribute("media").is_none_or(|media| matches!(&*media, "all" | "screen"));
    attribute("rel").filter(|relation| relation.eq_ignore_ascii_case("stylesheet") && is_for_screens)?;
    let css = package.text(&resolve(part, &attribute("href")?)).ok()?;
    Some(format!("<style>{}</style>", css.replace("</", "<\\/")))
}
