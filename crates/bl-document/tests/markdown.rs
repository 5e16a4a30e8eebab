//! Blocks, and the Markdown that is written from them.

use bl_document::{Block, Container, Content, Document, Inline, Marker, Style, Table, to_markdown};
use pulldown_cmark::{Event, Options, Parser, Tag};

fn markdown(blocks: impl IntoIterator<Item = Block>) -> String {
    to_markdown(&Document::from_iter(blocks))
}

fn within(containers: &[Container], content: Content) -> Block {
    Block { within: containers.to_vec(), ..content.into() }
}

fn item(marker: Marker, text: &str) -> Content {
    Content::Item { marker, text: text.into() }
}

fn styled(parts: &[(&str, Style)]) -> Inline {
    let mut text = Inline::default();
    for (part, style) in parts {
        text.push(part, style);
    }
    text
}

#[test]
fn lists_and_quotations_nest_and_code_stays_at_the_margin() {
    let code = Content::Code { language: Some("py".into()), text: "if a:\n    b('```')\n".into() };
    let blocks = [
        Block::heading(2, "Steps"),
        item(Marker::Number(10), "Ebb\nslowly").into(),
        within(&[Container::Item], item(Marker::Bullet, "Slack")),
        within(&[Container::Item], Content::Paragraph("Wait.".into())),
        within(&[Container::Item], code),
        within(&[Container::Quote], Content::Paragraph("One".into())),
        within(&[Container::Quote], Content::Formula("a \n= b".into())),
    ];
    let expected = "## Steps\n\n10. Ebb\n    slowly\n    - Slack\n\n    Wait.\n\n````py\nif a:\n    b('```')\n````\n\n\
        > One\n>\n> $$a = b$$";
    assert_eq!(markdown(blocks), expected);
}

#[test]
fn marks_hug_their_words() {
    let link = Style { link: Some("https://a.test/a_(b)".into()), ..Style::default() };
    let text = styled(&[
        (" Look!", Style::default()),
        ("the [", link.clone()),
        ("map ", Style { strong: true, ..link }),
        ("95 ", Style { struck: true, ..Style::default() }),
        ("`a`", Style { code: true, ..Style::default() }),
        (" ", Style::default()),
        ("a<b", Style { formula: true, ..Style::default() }),
    ]);
    let expected = r"Look\![the \[**map**](https://a.test/a_%28b%29) ~~95~~ `` `a` `` $a< b$";
    assert_eq!(markdown([Content::Paragraph(text).into()]), expected);
}

#[test]
fn a_table_keeps_every_cell_in_its_column() {
    let rows = vec![vec!["Day".into()], vec![], vec!["Mon\nday".into(), "".into(), "a|b".into()]];
    assert_eq!(
        markdown([Content::Table(Table::of(&rows)).into()]),
        "| Day |  |  |\n| --- | --- | --- |\n| Mon day |  | a\\|b |"
    );
}

#[test]
fn harmless_signs_are_not_escaped() {
    let text = r"[1] a[0] * b_c < 5 & C:\dir costs $5, #1 in ~2 days - 3.5";
    assert_eq!(markdown([Block::paragraph(text)]), text);
}

#[test]
fn text_stays_text() {
    let parts = "a 汉 1 1. # * ** _ ` ~~ [ ] ]( ]: ( ) ! <b> </b> < > &amp; & \\ - --- = + | : \n http://a.test";
    let parts: Vec<_> = parts.split(' ').chain([" "; 6]).collect();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(1..9)).map(|_| parts[random.usize(..parts.len())]).collect();
        let block = if random.bool() { Block::paragraph(&text) } else { Block::heading(2, &text) };
        let written = markdown([block]);
        let mut read = String::new();
        for event in Parser::new_ext(&written, Options::ENABLE_TABLES) {
            match event {
                Event::Text(part) => read.push_str(&part),
                Event::Start(Tag::Paragraph) | Event::SoftBreak | Event::End(_) => {}
                Event::Start(Tag::Heading { .. }) if written.starts_with("## ") => {}
                other => panic!("{text:?} was written as {written:?}, which holds {other:?}"),
            }
        }
        assert_eq!(read.replace(' ', ""), text.replace([' ', '\n'], ""), "{written:?}");
    }
}
