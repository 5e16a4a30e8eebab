//! A document of three parts, as each kind of request presents it.

mod lab;

use bl_document::{Block, Container, Content, Document, Marker, to_markdown};
use bl_types::Part;
use lab::{filler, read};

fn of(part: Part, block: Block) -> Block {
    Block { part, ..block }
}

fn named(anchor: &str, block: Block) -> Block {
    Block { anchors: vec![anchor.into()], ..block }
}

fn page() -> Vec<Block> {
    vec![
        of(Part::Other, Block::heading(1, "Port news")),
        of(Part::Other, named("content", Block::paragraph("Home, then buoys"))),
        Block::heading(2, "Tides"),
        Block::paragraph("High water is at noon."),
        of(Part::Other, named("hours", Block::heading(3, "Hours"))),
        of(Part::Other, Block::paragraph("The office is shut on Sundays.")),
        Block::paragraph("Two buoys mark the channel."),
        of(Part::Comments, named("c1", Block::paragraph("May has a misprint, and so do the buoys."))),
    ]
}

const MAIN: &str = "## Tides\n\nHigh water is at noon.\n\nTwo buoys mark the channel.";

#[test]
fn the_content_is_the_main_part_unless_all_is_asked_for() {
    let main = read(page(), "", &[]);
    assert_eq!((main.content(), main.page.total_chars), (MAIN, Some(MAIN.len())));
    assert_eq!(to_markdown(&Document::from_iter(page())), MAIN);
    let omitted = main.page.omitted.unwrap();
    assert_eq!((omitted.comments, omitted.other, omitted.is_notable), (40, 60, true));
    assert_eq!(read(page(), "", &[("view", "outline")]).content(), "- Tides (offset 0)");

    let full = read(page(), "", &[("view", "full")]);
    assert!(full.content().starts_with("# Port news") && full.content().ends_with("so do the buoys."));
    assert_eq!((full.page.total_chars, full.page.omitted.unwrap().other), (Some(full.content().len()), 0));
}

#[test]
fn other_text_is_notable_only_if_it_is_most_of_the_prose() {
    let is_notable = |main, other| read(vec![main, of(Part::Other, other)], "", &[]).page.omitted.unwrap().is_notable;
    assert!(is_notable(Block::paragraph("Welcome."), filler()) && !is_notable(filler(), filler()));
}

#[test]
fn a_document_with_no_main_part_is_not_empty() {
    assert_eq!(read(vec![of(Part::Comments, Block::paragraph("Check this."))], "", &[]).content(), "Check this.");
}

#[test]
fn each_match_has_its_part_and_an_offset_that_leads_to_it() {
    let found = read(page(), "", &[("find", "buoys")]).page;
    let parts: Vec<_> = found.passages.iter().map(|passage| passage.part).collect();
    assert_eq!(parts, [Part::Other, Part::Main, Part::Comments]);
    assert_eq!(found.passages[1].section, ["Tides"]);
    for (passage, start) in found.passages.iter().zip(["Home", "Two buoys", "May has"]) {
        let offset = passage.offset.to_string();
        let options = [("offset", offset.as_str()), ("view", "full")];
        let options = if passage.part == Part::Main { &options[..1] } else { &options };
        assert!(read(page(), "", options).content().starts_with(start), "{passage:?}");
    }
}

#[test]
fn reading_on_gives_the_main_parts_matches_first_and_then_the_others() {
    let mut parts = Vec::new();
    let mut offset = Some(0);
    while let Some(from) = offset {
        let found = read(page(), "", &[("find", "buoys"), ("max_chars", "30"), ("offset", &from.to_string())]).page;
        parts.extend(found.passages.iter().map(|passage| passage.part));
        offset = found.next_offset;
    }
    assert_eq!(parts, [Part::Main, Part::Other, Part::Comments]);
}

#[test]
fn a_focus_turns_to_the_other_parts_only_when_the_main_one_does_not_match() {
    assert_eq!(read(page(), "", &[("focus", "buoys channel")]).content(), MAIN);
    let turned = read(page(), "", &[("focus", "is the office open on Sundays")]);
    assert!(
        turned.content().contains("shut on Sundays") && !turned.content().contains("Port news"),
        "{}",
        turned.content()
    );
    assert!(turned.page.passages.iter().any(|passage| passage.part == Part::Other) && turned.warnings.is_empty());
}

#[test]
fn a_fragment_may_lead_into_the_main_part_or_out_of_it() {
    let lead_in = read(page(), "#content", &[]);
    assert_eq!((lead_in.page.fragment_offset, lead_in.warnings.len()), (Some(0), 0));
    for (fragment, start) in [("#hours", "### Hours"), ("#c1", "May has")] {
        let from_top = read(page(), fragment, &[]);
        assert_eq!((from_top.content(), from_top.page.fragment_offset), (MAIN, None));
        assert_eq!(from_top.warnings, ["fragment_outside_main"]);
        assert!(read(page(), fragment, &[("view", "section")]).content().starts_with(start));
    }
}

#[test]
fn what_lay_in_an_item_that_is_left_out_does_not_join_the_item_before() {
    let item = |text: &str, depth| Block {
        within: vec![Container::Item; depth],
        ..Content::Item { marker: Marker::Bullet, text: text.into() }.into()
    };
    let blocks = [item("a", 0), of(Part::Other, item("b", 0)), item("c", 1), item("d", 2), item("e", 0), item("f", 1)];
    assert_eq!(to_markdown(&Document::from_iter(blocks)), "- a\n- c\n  - d\n- e\n  - f");
}
