//! PDF, laid out from the glyphs and paths that hayro reads in it.
//!
//! Each page is read once, to a `drawing`, and kept as `sheets` of `words` and `rules`. All pages together show the look of
//! the `body` and the `running` headers. `layout` then finds each page's `tables`, `lines`, `columns` and `paragraphs`,
//! and `writing` makes blocks of them, with their `headings`, `lists` and `code`. `losses` names what could not be read.

mod body;
mod bookmarked;
mod code;
mod columns;
mod continuations;
mod drawing;
mod file;
mod geometry;
mod groups;
mod headings;
mod layout;
mod lines;
mod lists;
mod losses;
mod order;
mod paragraphs;
mod rules;
mod running;
mod sheets;
mod signs;
mod tables;
mod words;
mod writing;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bl_document::{Block, Draft, Piece};
use bl_types::{Failure, Part};
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::Dict;

use self::body::Body;
use self::drawing::Painter;
use self::file::bookmarks::Bookmark;
use self::file::{annotations, bookmarks, metadata};
use self::layout::LaidOut;
use self::losses::PageLosses;
use self::sheets::WordSheet;
use self::writing::Vocabulary;
use crate::file::DocumentFile;
use crate::pixels::open_pdf;
use crate::scanned_pages;

/// Readers allow stray bytes before the signature.
pub fn starts(bytes: &[u8]) -> bool {
    const SIGNATURE: &[u8] = b"%PDF-";
    let start = &bytes[..bytes.len().min(1024)];
    let Some(at) = memchr::memmem::find(start, SIGNATURE) else { return false };
    // After other text, such as a program's messages, only binary data tells it from a page about PDFs.
    let is_binary =
        str::from_utf8(&start[at..]).is_err_and(|error| error.error_len().is_some() && error.valid_up_to() < 16);
    is_binary || start[..at].iter().all(|byte| !byte.is_ascii_graphic())
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    let pdf = open_pdf(file.bytes)?;
    let catalog = pdf.xref().get::<Dict<'_>>(pdf.xref().root_id()).unwrap_or_default();
    let page_count = pdf.pages().len() as u32;
    let mut losses = PageLosses::default();
    let stated_count = catalog.get::<Dict<'_>>("Pages").and_then(|pages| pages.get::<u32>("Count"));
    if let Some(stated) = stated_count.filter(|stated| *stated > page_count) {
        losses.others.push(format!("only {page_count} of its {stated} pages were found"));
    }
    let (about, bookmarks) =
        unless_it_panics(|| (metadata::of(&pdf, &catalog, file.now), bookmarks::of(&pdf, &catalog))).unwrap_or_else(
            || {
                losses.others.push("its title and bookmarks could not be read".to_owned());
                Default::default()
            },
        );
    let (pages, comments) = read_pages(&pdf, &mut losses);
    let mut blocks = blocks(pages, &comments, &bookmarks, &mut losses);
    if file.ocr.is_some() {
        losses.scans.append(&mut losses.illegible);
    }
    if !blocks.iter().any(|block| block.part == Part::Main) {
        if let Some(failure) = losses.failure() {
            return Err(failure);
        }
        losses.scans = (1..=page_count).collect();
        blocks.retain(|block| block.part == Part::Comments && file.ocr.is_some());
    }
    let pieces = blocks.into_iter().map(Piece::Block).collect();
    scanned_pages::complete(
        Draft { about, gaps: losses.gaps(), pieces, ocr_note: None },
        &losses.scans,
        page_count,
        file,
    )
}

/// A fault in one page must not cost the others.
fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// For each page, its sheets and the comments on it.
fn read_pages(pdf: &Pdf, losses: &mut PageLosses) -> (Vec<Vec<WordSheet>>, Vec<Vec<String>>) {
    let mut painter = Painter::default();
    let read_page = |(number, page)| {
        let read = unless_it_panics(|| {
            let annotations = annotations::of(page);
            let mut drawing = painter.draw(page, &annotations.fields);
            losses.note(number, &mut drawing);
            (sheets::of(drawing, &annotations.links, &painter.fonts), annotations.comments)
        });
        losses.damaged.extend(read.is_none().then_some(number));
        read.unwrap_or_default()
    };
    (1..).zip(pdf.pages().iter()).map(read_page).unzip()
}

fn blocks(
    mut pages: Vec<Vec<WordSheet>>,
    comments: &[Vec<String>],
    bookmarks: &[Bookmark],
    losses: &mut PageLosses,
) -> Vec<Block> {
    let body = Body::of(pages.iter().flatten().map(|sheet| &sheet.words[..]));
    let mut vocabulary = Vocabulary::default();
    pages.iter().flatten().for_each(|sheet| vocabulary.learn(&sheet.words));
    running::mark(&mut pages, &body, !losses.scans.is_empty());
    let mut bookmarks_by_page: BTreeMap<u32, Vec<&Bookmark>> = BTreeMap::new();
    for bookmark in bookmarks {
        bookmarks_by_page.entry(bookmark.page).or_default().push(bookmark);
    }

    let mut units = Vec::new();
    for ((number, sheets), comments) in (1..).zip(&pages).zip(comments) {
        let laid_out = unless_it_panics(|| {
            let mut units: Vec<_> =
                sheets.iter().enumerate().flat_map(|(at, sheet)| layout::units(sheet, at > 0, &body)).collect();
            let has_text = units.iter().any(|unit| !matches!(unit, LaidOut::Running(_)));
            if let Some(bookmarks) = bookmarks_by_page.get(&number).filter(|_| has_text) {
                bookmarked::mark(&mut units, bookmarks, &body);
            }
            units
        });
        losses.damaged.extend(laid_out.is_none().then_some(number));
        let comments =
            comments.iter().map(|comment| LaidOut::Added(Block { part: Part::Comments, ..Block::paragraph(comment) }));
        units.extend(laid_out.into_iter().flatten().chain(comments).map(|unit| (number, unit)));
    }
    writing::blocks(&continuations::join(units, &body), &body, &vocabulary)
}
