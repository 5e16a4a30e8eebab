//! The input is read as a notebook, and as the parts of a Word, PowerPoint, Excel, OpenDocument and EPUB file.
//!
//! A checksum would stop nearly every changed archive, so the archives are made here. A byte that UTF-8 lacks ends each part.
#![no_main]

use std::io::{Cursor, Write};

use bl_convert::DocumentFile;
use jiff::Timestamp;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// The input's parts get these names, which are also the kinds and the ids of their relationships.
const WORD: &[&str] = &["officeDocument", "styles", "numbering", "footnotes", "comments", "header", "chart"];
const SLIDES: &[&str] = &["officeDocument", "slide", "slideLayout", "slideMaster", "notesSlide", "comments", "chart"];
const SHEETS: &[&str] = &["officeDocument", "sheet", "styles", "sharedStrings", "comments", "drawing", "vmlDrawing"];
const BINARY_SHEETS: &[&str] = &["officeDocument.bin", "sheet", "styles", "sharedStrings", "comments", "table"];
const OPEN: &[&str] = &["content.xml", "styles.xml", "meta.xml", "object/content.xml"];
const BOOK: &[&str] = &["META-INF/container.xml", "index.opf", "chapter.xhtml", "style.css"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    read(input);
    for names in [WORD, SLIDES, SHEETS, BINARY_SHEETS, OPEN, BOOK] {
        read(&archive(names, input));
    }
});

fn archive(names: &[&str], input: &[u8]) -> Vec<u8> {
    let entry = |name: &&str| {
        let kind = name.trim_end_matches(".bin");
        format!(r#"<Relationship Id="{kind}" Type="{kind}" Target="/{name}"/>"#)
    };
    let links = format!("<Relationships>{}</Relationships>", names.iter().map(entry).collect::<String>());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        archive.write_all(bytes).unwrap();
    };
    add("_rels/.rels", links.as_bytes());
    for (name, part) in names.iter().zip(input.split(|byte| *byte == 0xfe)) {
        add(name, part);
        add(&format!("_rels/{name}.rels"), links.as_bytes());
    }
    archive.finish().unwrap().into_inner()
}

fn read(bytes: &[u8]) {
    let address = "https://me:CANARY@a.test/files/";
    let text = String::from_utf8_lossy(bytes);
    let file = DocumentFile { bytes, text: &|| &text, address, now: Timestamp::UNIX_EPOCH, ocr: None };
    // PDFs and the old Office files have targets of their own.
    if !bytes.starts_with(b"PK") && !text.trim_start().starts_with('{') {
        return;
    }
    if let Some(Ok(draft)) = bl_convert::read(&file)
        && let Ok(document) = bl_convert::finish(draft, &address.parse().unwrap())
    {
        assert!(!bl_document::to_markdown(&document).contains("me:CANARY@") || text.contains('@'));
    }
}
