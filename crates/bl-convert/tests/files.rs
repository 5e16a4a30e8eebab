//! Each file in `files/` is read as the Markdown beside it, which also shows its parts, its gaps, or why it is refused.
//!
//! The scripts in `scripts/fixtures/` make the files, and `SNAPSHOTS=overwrite cargo test --test files` the Markdown.

use std::fs;
use std::path::{Path, PathBuf};

use bl_convert::DocumentFile;
use bl_document::{Block, Document, to_markdown};
use bl_types::{Failure, Part};
use snapbox::{Data, assert_data_eq};

const ADDRESS: &str = "https://me:secret@a.test/files/tides";

fn fixtures() -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files")).unwrap();
    files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() != "md").collect()
}

/// `None` if it is of no known format.
fn read(bytes: &[u8]) -> Option<Result<Document, Failure>> {
    let text = bl_text::decode::text(bytes, None);
    let now = "2030-01-01T00:00:00Z".parse().unwrap();
    let draft = bl_convert::read(&DocumentFile { bytes, text: &|| &text, address: ADDRESS, now, ocr: None })?;
    Some(draft.and_then(|draft| bl_convert::finish(draft, &ADDRESS.parse().unwrap())))
}

fn shown(document: &Document) -> String {
    let mut sections = Vec::new();
    let about = &document.about;
    for (name, value) in [
        ("Title", &about.title),
        ("Author", &about.author),
        ("Language", &about.language),
        ("Published", &about.published_at),
        ("Modified", &about.modified_at),
    ] {
        sections.extend(value.iter().map(|value| format!("{name}: {value}")));
    }
    for blocks in document.blocks.chunk_by(|block, next| block.part == next.part) {
        let as_main = blocks.iter().map(|block| Block { part: Part::Main, ..block.clone() });
        sections.push(format!("<!-- {:?} -->\n{}", blocks[0].part, to_markdown(&as_main.collect())));
    }
    sections.extend(document.gaps.iter().map(|gap| format!("Missing: {gap}")));
    sections.join("\n\n") + "\n"
}

#[test]
fn each_file_is_read_as_its_markdown() {
    assert!(!fixtures().is_empty());
    for path in fixtures() {
        let markdown = match read(&fs::read(&path).unwrap()).expect("a known format") {
            Ok(document) => shown(&document),
            Err(failure) => format!("Refused as {}: {}\n", failure.page_cause.unwrap(), failure.reason),
        };
        // Raw, as `[..]` and `...` in a file are text and no wildcards.
        assert_data_eq!(markdown, Data::read_from(&path.with_added_extension("md"), None).raw());
    }
}
