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

/// RTF, and the files of Office before 2007. They have no checksum that would stop a change before their readers.
fn unpacked_fixtures() -> impl Iterator<Item = Vec<u8>> {
    let is_unpacked =
        |path: &PathBuf| ["rtf", "doc", "ppt", "xls"].iter().any(|kind| path.extension().unwrap() == *kind);
    fixtures().into_iter().filter(is_unpacked).map(|path| fs::read(path).unwrap())
}

#[test]
fn a_changed_file_is_read_or_refused_with_a_cause() {
    let mut random = fastrand::Rng::with_seed(1);
    for whole in unpacked_fixtures() {
        for _ in 0..40 {
            let mut bytes = whole.clone();
            for _ in 0..=bytes.len() / 400 {
                bytes[random.usize(8..whole.len())] = random.choice([0, 1, 0xff, b'{', b'}', b'\\']).unwrap();
            }
            if let Some(Err(failure)) = read(&bytes) {
                assert!(failure.page_cause.is_some(), "{failure:?}");
            }
        }
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    for whole in unpacked_fixtures() {
        for length in [whole.len() / 5, whole.len() / 2, whole.len() * 4 / 5] {
            if let Ok(document) = read(&whole[..length]).unwrap() {
                assert!(document.gaps.concat().contains("cut short"), "{}", shown(&document));
            }
        }
    }
}

#[test]
fn the_counts_in_an_old_files_container_may_be_wrong() {
    const COUNT_OF_TABLE_SECTORS: usize = 44;
    let whole = include_bytes!("files/text-of-word-97.doc");
    let mut miscounted = [whole, &b"padding"[..]].concat();
    miscounted[COUNT_OF_TABLE_SECTORS] += 1;
    assert_eq!(shown(&read(&miscounted).unwrap().unwrap()), shown(&read(whole).unwrap().unwrap()));
}
