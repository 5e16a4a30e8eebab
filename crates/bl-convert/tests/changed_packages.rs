//! Texts, slides and books among the fixtures, with one part changed. Each is read or refused, and stays small.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use bl_convert::DocumentFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const FILES: [&str; 8] = [
    "word-runs.docx",
    "word-structure.docx",
    "word-asides.docx",
    "slides-text.pptx",
    "slides-graphics.pptx",
    "open-text.odt",
    "open-slides.odp",
    "book.epub",
];
const ODD_NUMBERS: [&str; 6] = ["0", "255", "-2147483648", "4294967295", "18446744073709551615", "潮"];
const MAX_TEXT_BYTES: usize = 1 << 20;

fn parts_of(file: &str) -> Vec<(String, String)> {
    let bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(file)).unwrap();
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = Vec::new();
    for place in 0..archive.len() {
        let (mut part, mut text) = (archive.by_index(place).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        parts.push((part.name().to_owned(), text));
    }
    parts
}

/// The part cut in half, and with odd values for each attribute that holds a number.
fn variants_of(xml: &str) -> Vec<String> {
    let pieces: Vec<_> = xml.split('"').collect();
    let numbers = pieces.chunks_exact(2).filter(|pair| pair[1].parse::<i64>().is_ok());
    let mut variants = vec![xml[..xml.floor_char_boundary(xml.len() / 2)].to_owned()];
    let mut seen = BTreeSet::new();
    for pair in numbers.filter(|pair| seen.insert(pair[0].rsplit('<').next())) {
        let written = format!("{}\"{}\"", pair[0], pair[1]);
        variants.extend(ODD_NUMBERS.map(|odd| xml.replace(&written, &format!("{}\"{odd}\"", pair[0]))));
    }
    variants
}

#[test]
fn no_number_and_no_cut_ends_the_reader_or_swells_the_text() {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let address = "https://a.test/";
    for file in FILES {
        let parts = parts_of(file);
        for (changed, variant) in
            parts.iter().flat_map(|(name, xml)| variants_of(xml).into_iter().map(move |one| (name, one)))
        {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, xml) in &parts {
                archive.start_file(name, stored).unwrap();
                archive.write_all(if name == changed { &variant } else { xml }.as_bytes()).unwrap();
            }
            let bytes = &archive.finish().unwrap().into_inner();
            let now = jiff::Timestamp::UNIX_EPOCH;
            let draft = bl_convert::read(&DocumentFile { bytes, text: &|| "", address, now, ocr: None }).unwrap();
            match draft.and_then(|draft| bl_convert::finish(draft, &address.parse().unwrap())) {
                Ok(document) => assert!((1..MAX_TEXT_BYTES).contains(&document.bytes()), "{file}: {variant}"),
                Err(failure) => assert!(failure.page_cause.is_some(), "{file}: {failure:?}"),
            }
        }
    }
}
