//! What is found on a page, and what only looks as if it were there.

use bl_document::wording::{Presence, SearchedText, presence_of};
use bl_document::{Block, Content, Document, Inline, Marker, Style, Table};

fn paragraphs(text: &str) -> Vec<Block> {
    text.split('¶').map(Block::paragraph).collect()
}

fn count(blocks: &[Block], wanted: &str) -> usize {
    SearchedText::of(blocks).find(wanted).len()
}

#[test]
fn only_whole_words_and_numbers_are_found() {
    for (page, wanted) in [
        ("15 mg, 1.5 mg, -5 mg, −5 mg, .5 mg, 1,5 mg, 1/5 mg, 10^5 mg, ２５ mg, 2½ mg", "5 mg"),
        ("It is 12,500 or 500.5 or 5000", "500"),
        ("a loss of -$5", "$5"),
        ("at 10:30 sharp", "30 sharp"),
        ("version 3.11.4", "3.11"),
        ("The therapist left", "the rapist left"),
        ("which is not able", "which is notable"),
        ("You can't anchor", "you can"),
        ("max_wal_size", "wal_size"),
        ("an area of 5 m² or 5 m^2", "5 m³"),
        ("an area of 5 m² here", "5 m here"),
        ("pass argv[1] on", "pass argv[2] on"),
        ("use - force", "--force"),
        ("每次15毫克", "5毫克"),
        ("气温-5度", "5度"),
        ("がっこう", "かっこう"),
        ("No, ships may anchor", "no ships may anchor"),
        ("The lock is shut¶on Monday", "shut on Monday"),
        ("The lock is shut¶on Monday", "lock … Monday"),
        ("The lock is shut on Monday", "Monday … lock"),
        ("a buoy", "buoy … buoy"),
    ] {
        assert_eq!(count(&paragraphs(page), wanted), 0, "{wanted:?} in {page:?}");
    }
}

#[test]
fn what_a_reader_would_not_notice_does_not_matter() {
    for (page, wanted) in [
        ("Take 5\u{a0}mg, not 15 mg", "5 MG"),
        ("from 3-5 mg", "5 mg"),
        ("It holds 12,500 tonnes", "12500 tonnes"),
        ("tide,2024,15", "2024"),
        ("on 127.0.0.1:8080", "127.0.0.1"),
        ("He said “it’s shut” — twice", "said 'it's shut'--twice"),
        ("It is shut.", "\"it is shut\""),
        ("shut on Monday, and open later", "shut on Monday."),
        ("John's boat", "john"),
        ("ＡＢＣ　１２３，ｶﾞ", "abc 123, ガ"),
        ("The ﬁrst har\u{ad}bour™ dues", "first harbour dues"),
        ("It is deep.[1][2] Ships[3] come^4 and go⁵ in 1990^6 too*", "deep. Ships come and go in 1990 too"),
        ("It is deep. Ships come", "deep.[7] Ships"),
        ("pass argv[1] on", "argv[1]"),
        ("It is **shut** on `Monday`", "is shut on Monday"),
        ("10^-3 and 10^12", "10⁻³ and 10¹²"),
        ("港务局规定，船只 不得在Leith港抛锚。", "规定,船只不得在 Leith 港"),
        ("3月-5月休渔", "5月休渔"),
        ("항구에서 만나요", "항구"),
        ("The lock, as ever, is shut on Monday", "The lock, … shut [...] Monday"),
        ("Wait... then go", "wait… then"),
        ("call f(...) now", "f(...)"),
        ("use --force here", "--force"),
        ("use --force here", "force"),
    ] {
        assert_eq!(count(&paragraphs(page), wanted), 1, "{wanted:?} in {page:?}");
    }
}

#[test]
fn a_row_an_item_and_a_paragraph_of_plain_text_each_stand_alone() {
    let row = |cells: [&str; 2]| cells.map(Inline::from).to_vec();
    let mut blocks = Document::plain("a wrapped\nline\n \nand more").blocks;
    blocks.push(Content::Table(Table::of(&[row(["Plan", "Cost"]), row(["Small", "4"]), row(["Big", "9"])])).into());
    blocks.push(Content::Item { marker: Marker::Number(3), text: "Add water".into() }.into());
    let wanted = ["wrapped line", "line and", "| Small | 4 |", "4 Big", "Plan Cost", "3. Add water", "2. Add water"];
    assert_eq!(wanted.map(|wanted| count(&blocks, wanted)), [1, 0, 1, 0, 1, 1, 0]);
    assert_eq!(count(&paragraphs("ho ho ho"), "ho"), 3);
}

#[test]
fn a_wording_may_pass_over_a_picture_or_name_it() {
    let mut text = Inline::from("Turn left at ");
    text.push("a red buoy", &Style { picture: true, ..Style::PLAIN });
    text.push(" the pier.", &Style::PLAIN);
    let blocks = [Content::Paragraph(text).into()];
    assert_eq!(["left at the pier", "red buoy"].map(|wanted| count(&blocks, wanted)), [1, 1]);
}

#[test]
fn a_quotation_may_be_cut_and_fitted_but_not_turned_round() {
    use Presence::*;
    let blocks = paragraphs(
        "The office, which is not large, opens at dawn. Ships may not anchor here.¶Dues are 5 mg of gold.¶Notices¶\
        No, dogs are welcome. The quay is safeSee more. The quay is safe. 船只不得在航道内抛锚。",
    );
    let text = SearchedText::of(&blocks);
    for (quotation, presence) in [
        ("opens at dawn,", Present),
        ("opens at dawn. Ships may not anchor here?", Present),
        ("anchor here. Dues are 5 mg", Present),
        ("[t]he office … opens at dawn", Present),
        ("[The harbour office] opens at dawn [sic]", Present),
        ("Ships may not anchor[,] here", Present),
        ("船只不得……抛锚。", Present),
        ("office [is] open[ing] at dawn", Doubtful),
        ("Ships may … anchor here", Doubtful),
        ("船只……在航道内抛锚", Doubtful),
        ("The quay is [not] safe", Doubtful),
        ("The quay is [un]safe", Doubtful),
        ("opens at dawn [in 1990]", Doubtful),
        ("no dogs are welcome", Doubtful),
        ("Notices no dogs", Doubtful),
        ("Dues are 5mg", Doubtful),
        ("is safe see more", Doubtful),
        ("The office … gold", Doubtful),
        ("Ships may anchor here", Absent),
        ("Dues are 6 mg", Absent),
        ("gold … The office", Absent),
        ("船只得在航道内抛锚", Absent),
    ] {
        assert_eq!(presence_of(quotation, &text), presence, "{quotation}");
    }
}

#[test]
fn the_closest_wording_has_most_of_the_words_in_their_order() {
    let blocks = paragraphs("Network work over.¶Logs do not work over a network filesystem.¶Take 15 mg.¶船只不得抛锚");
    let text = SearchedText::of(&blocks);
    let wanted = ["not work over network filesystems", "5 mg", "船只可以抛锚", "a recipe for sourdough bread", "?"];
    assert_eq!(
        wanted.map(|wanted| text.closest(wanted).map(|spot| spot.block)),
        [Some(1), Some(2), Some(3), None, None]
    );
}

#[test]
fn any_text_is_found_in_itself() {
    let pieces: Vec<_> =
        "a|n|t|'|1|23|456|.|,|-|−|$|^|²|⁻|[|]|(|)|*|_|/|:| | |潮|。|é|\u{301}|½|\"|\u{ad}".split('|').collect();
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..3000 {
        let middle: String = (0..random.usize(1..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let wanted = format!("from {middle} on");
        let blocks = paragraphs(&format!("Ahead, {wanted} behind."));
        let text = SearchedText::of(&blocks);
        assert_eq!(text.find(&wanted).len(), 1, "{wanted:?}");
        assert_eq!(presence_of(&wanted, &text), Presence::Present, "{wanted:?}");
        assert!(text.closest(&wanted).is_some(), "{wanted:?}");
    }
}
