//! Each page in `pages/` is read as the Markdown beside it, with a last line for each part that is missing.
//!
//! `SNAPSHOTS=overwrite cargo test --test pages` writes that Markdown afresh.

use std::fs;
use std::path::Path;

use bl_document::{Block, Document, Draft, Piece, to_markdown};
use bl_text::html::HtmlPage;
use snapbox::{Data, assert_data_eq};
use url::Url;

fn address() -> Url {
    "https://me:secret@a.test/guide/tides".parse().unwrap()
}

fn read(markup: &str) -> Document {
    bl_convert::main_text(&HtmlPage::parse_document(markup).unwrap(), &address(), jiff::Timestamp::UNIX_EPOCH)
        .unwrap()
        .document
}

fn markdown_with_gaps(markup: &str) -> String {
    let document = read(markup);
    let gaps: String = document.gaps.iter().map(|gap| format!("\n\nMissing: {gap}")).collect();
    format!("{}{gaps}\n", to_markdown(&document))
}

fn finish(pieces: Vec<Piece>) -> Document {
    bl_convert::finish(Draft { pieces, ..Draft::default() }, &address()).unwrap()
}

#[test]
fn each_page_is_read_as_its_markdown() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pages")).unwrap();
    let pages: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "html").collect();
    assert!(pages.len() > 20);
    for path in pages {
        let markup = fs::read_to_string(&path).unwrap();
        let markdown = markdown_with_gaps(&markup);
        // Raw, as `[..]` and `...` in a page are text and no wildcards.
        assert_data_eq!(&markdown, Data::read_from(&path.with_extension("md"), None).raw());
        assert_eq!(markdown_with_gaps(&markup.replace('\n', "\r\n")), markdown, "{}", path.display());
    }
}

#[test]
fn a_block_knows_its_anchors() {
    let document = read("<h1>Tides</h1><section id=neap><h2>Neap</h2><p><a name=weak></a>They are weak.</section>");
    let last = document.blocks.last().unwrap();
    assert_eq!([&document.blocks[1].anchors[..], &last.anchors[..]], [["neap"], ["weak"]]);
}

#[test]
fn a_posts_headings_stay_under_its_own() {
    let document = finish(vec![Piece::Block(Block::heading(2, "ann")), Piece::Markdown("# bob\n\nI agree.".into())]);
    assert_eq!(to_markdown(&document), "## ann\n\n### bob\n\nI agree.");
}

#[test]
fn front_matter_gives_a_title_and_a_rule_loses_nothing() {
    let document = finish(vec![Piece::Markdown("\u{feff}---\r\ntitle: \"Tides\"\r\n---\r\nSee [it](map).".into())]);
    assert_eq!(document.about.title.as_deref(), Some("Tides"));
    assert_eq!(to_markdown(&document), "See [it](https://a.test/guide/map).");
    assert_eq!(finish(vec![Piece::Markdown("---\nHigh water is at noon.\n\n---\nEnd".into())]).blocks.len(), 2);
}

#[test]
fn a_long_table_goes_on_under_its_header() {
    let markdown =
        to_markdown(&finish(vec![Piece::Markdown(format!("|Day|Height|\n|-|-|\n{}", "|Mon|4|\n".repeat(7000)))]));
    assert_eq!((markdown.matches("| Mon | 4 |").count(), markdown.matches("| Day | Height |").count()), (7000, 2));
}

#[test]
fn streamed_parts_chained_without_end_are_refused() {
    let part = |n: usize| format!("<div hidden id=S:{n}><div><template id=B:{}></template></div></div>", n + 1);
    let page = format!("<p><template id=B:0></template></p>{}", String::from_iter((0..2000).map(part)));
    let failure = HtmlPage::parse_document(&page).err().unwrap();
    assert!(failure.reason.contains("nested"), "{failure:?}");
}

#[test]
fn streamed_parts_within_each_other_stay_hidden() {
    let parts =
        "<div hidden id=S:0>a<template id=B:1></template></div><div hidden id=S:1>b<template id=B:0></template></div>";
    assert_eq!(finish(vec![Piece::Html(format!("<p>Tides</p>{parts}"))]).text(), "Tides");
}

#[test]
fn a_heading_has_the_anchor_of_its_permalink() {
    let document = finish(vec![Piece::Html("<h2>Neap<a href=#neap id=neap>#</a></h2>".into())]);
    assert_eq!(document.blocks[0].anchors, ["neap"]);
}
