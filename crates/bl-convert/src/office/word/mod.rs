//! Word's `.docx`.

mod body;
mod drawings;
mod numbering;
mod runs;
mod styles;
mod web_chunk;

use std::collections::{BTreeMap, HashMap, HashSet};

use bl_types::{Failure, PageCause};

use self::body::{ReadChunk, WordBody};
use self::numbering::WordLists;
use self::styles::WordStyles;
use super::builder::{Builder, Role, blocks_of_html, one_line};
use super::package::{self, Element, Package, PartSource, XmlStream};

/// Signs of a page's colour, and of a shape or a picture that text may stand on.
const BACKDROPS: [&str; 3] = [":background ", ":anchor ", "position:absolute"];

pub fn read(package: &Package<'_>, main_part: &str, builder: &mut Builder) -> Result<(), Failure> {
    read_with(package, main_part, builder, read_chunk)
}

fn read_with(
    package: &Package<'_>,
    main_part: &str,
    builder: &mut Builder,
    read_chunk: ReadChunk,
) -> Result<(), Failure> {
    let source = PartSource::of(package, main_part)?;
    let styles = builder.or_gap("the styles, which make headings,", source.xml_of_kind("styles"))?.unwrap_or_default();
    let styles = WordStyles::of(&styles);
    let lists = builder.or_gap("the numbers of lists", source.xml_of_kind("numbering"))?.unwrap_or_default();
    let xml = package.text(main_part)?;
    let mut body = WordBody {
        styles: &styles,
        numbering: WordLists::of(&lists, &styles),
        builder,
        read_chunk,
        is_on_paper: !has_backdrop(&xml, &source),
        comments: BTreeMap::new(),
        notes: Vec::new(),
        margins: Vec::new(),
    };
    let outcome = read_comments(&mut body, &source);
    body.builder.or_gap("the comments", outcome)?;
    let outcome = add_text(&mut body, &xml, &source);
    body.builder.or_gap("the rest of the text", outcome)?;
    let outcome = add_notes(&mut body, &source);
    body.builder.or_gap("some notes", outcome)?;
    for (author, text) in body.comments.values() {
        body.builder.comment(author, text);
    }
    let outcome = add_margins(&mut body, &source);
    body.builder.or_gap("a header or a footer", outcome).map(drop)
}

fn has_backdrop(xml: &str, source: &PartSource<'_, '_>) -> bool {
    let has_one = |xml: &str| BACKDROPS.iter().any(|sign| xml.contains(sign));
    let mut margins = source.relationships.parts_of_kind("header").chain(source.relationships.parts_of_kind("footer"));
    has_one(xml) || margins.any(|part| source.package.text(part).is_ok_and(|xml| has_one(&xml)))
}

/// Only one paragraph or table is a tree at a time.
fn add_text(body: &mut WordBody<'_>, xml: &str, source: &PartSource<'_, '_>) -> Result<(), Failure> {
    let mut stream = XmlStream::new(xml);
    stream.next_child()?;
    while stream.next_named("body")?.is_some() {
        while let Some(element) = stream.next_child()? {
            body.add(&stream.fill(element)?, source)?;
        }
    }
    Ok(())
}

fn read_comments(body: &mut WordBody<'_>, source: &PartSource<'_, '_>) -> Result<(), Failure> {
    let Some(part) = source.relationships.parts_of_kind("comments").next() else { return Ok(()) };
    let own_source = PartSource::of(source.package, part)?;
    for comment in source.package.xml(part)?.children_named("comment") {
        let text = one_line(&body.blocks_of(comment, &own_source)?);
        let author = comment.attr("author").unwrap_or_default().to_owned();
        body.comments.insert(comment.number("id").unwrap_or_default(), (author, text));
    }
    Ok(())
}

fn add_notes(body: &mut WordBody<'_>, source: &PartSource<'_, '_>) -> Result<(), Failure> {
    let due = std::mem::take(&mut body.notes);
    let mut texts = HashMap::new();
    for (kind, is_endnote) in [("footnotes", false), ("endnotes", true)] {
        let is_due = due.iter().any(|note| note.is_endnote == is_endnote);
        let Some(part) = source.relationships.parts_of_kind(kind).next().filter(|_| is_due) else { continue };
        let own_source = PartSource::of(source.package, part)?;
        for note in source.package.xml(part)?.children() {
            texts.insert(
                (is_endnote, note.attr("id").unwrap_or_default().to_owned()),
                body.blocks_of(note, &own_source)?,
            );
        }
    }
    for (number, note) in (1..).zip(due) {
        match texts.remove(&(note.is_endnote, note.id)) {
            Some(blocks) => body.builder.note(number, blocks),
            None => body.builder.gap(format!("note {number} is not in the file")),
        }
    }
    Ok(())
}

fn add_margins(body: &mut WordBody<'_>, source: &PartSource<'_, '_>) -> Result<(), Failure> {
    let mut seen = HashSet::new();
    for id in std::mem::take(&mut body.margins).into_iter().filter(|id| seen.insert(id.clone())) {
        let part = source.part(Some(&id))?;
        let blocks = body.blocks_of(&source.package.xml(part)?, &PartSource::of(source.package, part)?)?;
        body.builder.margin(blocks);
    }
    Ok(())
}

fn read_chunk(chunk: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) -> Result<(), Failure> {
    let bytes = source.package.bytes(source.part(chunk.prefixed_attr("id"))?)?;
    if !bytes.starts_with(b"PK") {
        return read_flat_chunk(chunk, source, builder);
    }
    source.package.with_inner(&bytes, |inner| read_with(inner, &package::kind_of(inner)?.1, builder, read_flat_chunk))
}

/// An inserted Word file may not hold another, so that none can hold itself.
fn read_flat_chunk(chunk: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) -> Result<(), Failure> {
    let part = source.part(chunk.prefixed_attr("id"))?;
    let bytes = source.package.bytes(part)?;
    if part.ends_with(".txt") {
        bl_text::decode::text(&bytes, None).lines().for_each(|line| builder.paragraph(Role::Body, &line.into()));
        return Ok(());
    }
    let unknown = || Failure::of_page(PageCause::Damaged, "it is neither a web page nor plain text");
    builder.append(blocks_of_html(&web_chunk::markup_of(&bytes).ok_or_else(unknown)?)?);
    Ok(())
}
