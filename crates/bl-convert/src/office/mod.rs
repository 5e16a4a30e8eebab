//! Word, Excel, PowerPoint, OpenDocument, RTF and EPUB.

#![allow(dead_code, unused_imports)] // Until each format has its reader.

mod archive;
mod builder;
mod drawing;
mod epub;
mod fields;
mod lists;
mod math;
mod numerals;
mod open;
mod package;
mod pictures;
mod properties;
mod runs;
mod slides;
mod symbols;
mod word;

use anydoc::{ConvertError, Format};
use bl_document::{Draft, Piece};
use bl_types::{Failure, PageCause};

use self::builder::Builder;
use self::package::{Kind, Package};
use crate::file::DocumentFile;
use crate::skipped;

/// A ZIP archive, the container of Office before 2007, and RTF.
const SIGNATURES: [&[u8]; 3] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"];

pub fn starts(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    if file.bytes.starts_with(b"PK") { read_package(file) } else { read_by_library(file) }
}

fn read_package(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    let package = Package::open(file.bytes)?;
    let (kind, main_part) = package::kind_of(&package)?;
    let mut about = properties::of_package(&package, file.now);
    let mut builder = Builder::default();
    match kind {
        Kind::Word => word::read(&package, &main_part, &mut builder)?,
        Kind::PowerPoint => slides::read(&package, &main_part, &mut builder)?,
        Kind::OpenText | Kind::OpenSlides => open::read(&package, &main_part, &mut builder)?,
        Kind::Epub => about = epub::read(&package, &main_part, &mut builder, file.now)?,
        Kind::Excel | Kind::BinaryExcel | Kind::OpenSheets => return read_by_library(file),
    }
    builder.check_for_total_loss()?;
    let mut draft = Draft { about, ..builder.finish(file.address) };
    if package.had_invalid_text() && draft.pieces.iter().any(has_lost_letters) {
        draft.gaps.push("some of its characters are not valid in its encoding, and stand as U+FFFD".into());
    }
    Ok(draft)
}

fn has_lost_letters(piece: &Piece) -> bool {
    matches!(piece, Piece::Block(block) if block.text().contains(char::REPLACEMENT_CHARACTER))
}

fn read_by_library(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    let Some(format) = Format::from_bytes(file.bytes) else { return Err(unknown_archive(file.bytes)) };
    skipped::take();
    let mended = archive::written_out(file.bytes);
    let markdown = anydoc::to_markdown_bytes(mended.as_deref().unwrap_or(file.bytes), format).map_err(|error| {
        let cause = match error {
            ConvertError::ResourceLimit { .. } => PageCause::TooLarge,
            ConvertError::Encrypted | ConvertError::Unsupported(_) => PageCause::UnsupportedType,
            _ => PageCause::Damaged,
        };
        Failure::of_page(cause, format!("the document cannot be read: {error}"))
    })?;
    let mut gaps: Vec<_> = skipped::take().into_iter().map(|note| format!("the file is damaged: {note}")).collect();
    let unknown = archive::formulas_without_values(file.bytes);
    if unknown > 0 {
        gaps.push(format!("{unknown} cells are empty, as their formulas were saved without values"));
    }
    Ok(Draft { gaps, pieces: vec![Piece::Markdown(markdown)], ..Draft::default() })
}

fn unknown_archive(bytes: &[u8]) -> Failure {
    // A ZIP archive lists its files at its end.
    let has_its_end = bytes.windows(4).rev().take(70_000).any(|mark| mark == b"PK\x05\x06");
    if bytes.starts_with(b"PK") && !has_its_end {
        Failure::of_page(PageCause::Damaged, "it is an archive or a document that has been cut short")
    } else {
        Failure::of_page(
            PageCause::UnsupportedType,
            "it is an archive, or a document that is encrypted or of no known kind",
        )
    }
}
