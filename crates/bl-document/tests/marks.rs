//! What a model is given: marks, sections, and no more than the answer needs.

mod lab;

use bl_document::{Block, Container, Content, Inline, Marker, Style, Table};
use bl_request::options::ReplyShape;
use bl_types::Part;
use lab::{filler, read, read_as};

const BRIEF: ReplyShape = ReplyShape { has_marks: true, stops_at_the_answer: false };
const TOOL: ReplyShape = ReplyShape { has_marks: true, stops_at_the_answer: true };

fn named(anchors: &[&str], block: impl Into<Block>) -> Block {
    Block { anchors: anchors.iter().map(|anchor| anchor.to_string()).collect(), ..block.into() }
}

fn defining(text: &str) -> Block {
    Block { within: vec![Container::Definition], ..Block::paragraph(text) }
}

fn item(text: impl Into<Inline>, depth: usize) -> Block {
    Block { within: vec![Container::Item; depth], ..Content::Item { marker: Marker::Bullet, text: text.into() }.into() }
}

fn link(text: &str, target: &str) -> Inline {
    let mut link = Inline::default();
    link.push(text, &Style { link: Some(target.into()), ..Style::PLAIN });
    link
}

fn locks() -> Vec<Block> {
    vec![
        Block::heading(1, "Port"),
        named(&["locks", "id3"], Block::heading(2, "Locks")),
        named(&["sea"], Content::Term("sea lock".into())),
        named(&["index-4"], defining("Call first. It is shut on Monday.")),
        named(&["河 闸]"], Content::Term("river lock".into())),
        defining("It is shut on Friday."),
        Block::paragraph("None is shut at night."),
        named(&["fees"], Block::heading(3, "Fees")),
        Block::paragraph("Pay at the gate."),
        Block::heading(2, "Bridges"),
        Block::paragraph("The bridge is never shut."),
        Block { part: Part::Comments, ..named(&["c1"], Block::paragraph("It was shut today.")) },
    ]
}

fn marks(content: &str) -> Vec<&str> {
    let is_a_mark =
        |line: &&str| line.trim_start().strip_prefix("[@").is_some_and(|rest| rest.starts_with(char::is_numeric));
    content.lines().filter(is_a_mark).collect()
}

#[test]
fn each_passage_has_a_mark_with_the_anchor_of_its_own_heading_or_term() {
    let expected = "## Locks\nsea lock\n[@28 #sea]\nCall first. It is shut on Monday.\n\n\
        river lock\n[@75 #河%20闸%5D]\nIt is shut on Friday.\n[@98 #locks]\nNone is shut at night.\n\n\
        ## Bridges\n[@162]\nThe bridge is never shut.\n[@189 full #c1]\nIt was shut today.";
    assert_eq!(read_as(BRIEF, locks(), "", &[("find", "shut")]).content(), expected);
    let in_full = read_as(BRIEF, locks(), "", &[("find", "Monday"), ("view", "full")]);
    assert_eq!(marks(in_full.content()), ["[@28 full #sea]"]);
}

#[test]
fn no_text_forges_a_mark_or_passes_the_budget_and_each_mark_is_an_offset() {
    let mut random = fastrand::Rng::with_seed(8);
    let words = ["kiln ", "[@999999]", "[@999999 #x]", "\n", "\n ", ". A", "\"", "\\", "汉字。", "some more words "];
    for _ in 0..300 {
        let mut blocks = Vec::new();
        for _ in 0..random.usize(1..6) {
            let text: String = (0..random.usize(1..40)).map(|_| words[random.usize(..words.len())]).collect();
            let inline = || Inline::from(&*text);
            let content = match random.usize(..7) {
                0 => Content::Heading { level: 2, text: inline() },
                1 => Content::Term(inline()),
                2 => Content::Item { marker: Marker::Bullet, text: inline() },
                3 => Content::Code { language: None, text: text.repeat(3) },
                4 => Content::Table(Table::of(&vec![vec![inline()]; 3])),
                5 => Content::Verbatim(text),
                _ => Content::Paragraph(inline()),
            };
            blocks.push(Block { within: vec![Container::Item; random.usize(..2)], ..named(&["a"], content) });
        }
        blocks.push(Block::paragraph("End."));
        let budget = random.usize(3..900);
        for wanted in [("focus", "kiln"), ("find", "kiln"), ("offset", "1")] {
            let given = read_as(BRIEF, blocks.clone(), "", &[wanted, ("max_chars", &budget.to_string())]);
            let content = given.content();
            let in_json = content.chars().count() + content.matches(['"', '\\', '\n']).count();
            assert!(in_json <= budget, "{content:?} in {budget}");
            assert!(marks(content).iter().all(|mark| !mark.contains("999999")), "{content}");
            for passage in given.page.passages.iter().filter(|_| budget > 40) {
                assert!(
                    content
                        .lines()
                        .any(|line| line.trim_end_matches([']', 'a', '#', ' ']) == format!("[@{}", passage.offset)),
                    "{content}"
                );
            }
        }
    }
}

#[test]
fn a_mark_stands_outside_a_fence_and_cut_code_says_so() {
    let steps = "step(value)\n".repeat(60);
    let code = Content::Code { language: None, text: format!("{steps}\nmoor(ship)\n\n{steps}") };
    let found = read_as(BRIEF, vec![code.into()], "", &[("find", "moor")]);
    assert_eq!(found.content(), "[@725]\n```\n…\nmoor(ship)\n…\n```");
}

#[test]
fn a_section_ends_where_its_heading_term_or_page_does() {
    let section = |fragment, blocks| read(blocks, fragment, &[("view", "section")]);
    assert_eq!(section("#sea", locks()).content(), "sea lock\n\nCall first. It is shut on Monday.\n\n");
    assert_eq!(section("#fees", locks()).content(), "### Fees\n\nPay at the gate.\n\n");
    let whole = section("#locks", locks());
    assert!(whole.content().ends_with("Pay at the gate.\n\n") && !whole.page.truncated);
    let next = whole.page.next_offset.unwrap().to_string();
    assert!(read(locks(), "#locks", &[("view", "section"), ("offset", &next)]).content().starts_with("## Bridges"));
    assert_eq!(section("#bridges", locks()).page.next_offset, None);

    let first = read(locks(), "#locks", &[("view", "section"), ("max_chars", "100")]);
    let rest =
        read(locks(), "#locks", &[("view", "section"), ("offset", &first.page.next_offset.unwrap().to_string())]);
    assert!(first.page.truncated && [first.content(), rest.content()].concat() == whole.content());
    let focused = read(locks(), "#locks", &[("view", "section"), ("focus", "bridge shut"), ("max_chars", "80")]);
    assert!(!focused.content().contains("bridge"), "{}", focused.content());

    let on_page = |page, text| Block { page: Some(page), ..Block::paragraph(text) };
    assert_eq!(section("#page=2", vec![on_page(1, "a"), on_page(2, "b"), on_page(3, "c")]).content(), "b\n\n");
}

#[test]
fn a_reply_is_short_for_a_plain_answer_and_long_for_none() {
    let mut blocks = vec![Block::heading(1, "Settings")];
    for n in 0..150 {
        blocks.push(Content::Term(format!("berth_{n}_depth").as_str().into()).into());
        blocks.push(defining(&format!("This sets how deep a ship may lie there. The default is {n} metres.")));
    }
    let ask = |focus| read_as(TOOL, blocks.clone(), "", &[("focus", focus)]);
    let plain = ask("berth_77_depth default");
    assert!(plain.content().contains("is 77 metres") && plain.content().len() < 1100 && plain.page.truncated);
    let vague = ask("default oven heat for sourdough bread");
    assert!(vague.content().len() > 5000 && vague.warnings == ["weak_match"] && plain.warnings.is_empty());
}

#[test]
fn references_and_tables_of_contents_come_last_unless_they_are_asked_for() {
    let blocks = vec![
        item("2. Lighthouse fog bell", 0),
        Block::heading(2, "Lighthouse fog bell"),
        Block::paragraph("The bell is rung in fog."),
        filler(),
        Block::heading(2, "7. References[edit]"),
        item("Smith, The lighthouse fog bell.", 0),
    ];
    let ask = |focus| read(blocks.clone(), "", &[("focus", focus), ("max_chars", "70")]).content().to_owned();
    assert!(ask("lighthouse fog bell").contains("is rung"), "{}", ask("lighthouse fog bell"));
    assert!(ask("references on the fog bell").contains("Smith"));
}

#[test]
fn an_item_keeps_its_link_and_its_place_under_a_long_item() {
    let long = format!("Options for the crane. {}", "They are all set before it starts. ".repeat(9));
    let ferry = item(link("Ferry times", "https://a.test/ferry"), 0);
    let blocks = vec![ferry, item(&*long, 0), item("speed", 1), item("reach of the boom", 1)];
    let found = |wanted| read(blocks.clone(), "", &[("find", wanted)]).content().to_owned();
    assert_eq!(found("ferry"), "- [Ferry times](https://a.test/ferry)\n…");
    assert_eq!(found("boom"), "…\n- Options for the crane.\n…\n  - reach of the boom");
}
