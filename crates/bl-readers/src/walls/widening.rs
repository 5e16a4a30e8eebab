//! A wider main part, for a page whose text was not taken for it.

use bl_document::{Block, Document};
use bl_text::terms::has_any_phrase;
use bl_types::Part;

use super::evidence::comparable;
use super::layout::{TITLE_WEIGHT, own_weight, weight};
use super::origin::Origin;
use super::{consent, login, scripts};

/// More than stands around a wall's notice, or in the banner and the footer of a short page.
pub const MUCH_WEIGHT: usize = 800;
const SENTENCE_WEIGHT: usize = 45;
const PARAGRAPH_WEIGHT: usize = 150;
/// A longer block is no notice, whatever it mentions.
const MAX_NOTICE_BYTES: usize = 1200;

#[rustfmt::skip]
const SMALL_PRINT: [&str; 16] = [
    "©", "copyright", "rights reserved", "privacy policy", "terms of use", "terms of service", "cookie policy",
    "your consent", "personal data", "our newsletter", "registered in", "版权所有", "icp", "公网安备", "许可证", "隐私政策",
];

#[derive(Clone, Copy, PartialEq)]
enum BlockSort {
    Paragraph,
    Sentence,
    /// A heading, a price or the like.
    Label,
    /// A link that is long enough to be an item of a list of pages.
    Title,
    Menu,
    /// On cookies, logins, scripts or the law.
    Notice,
}

struct Sorted {
    sort: BlockSort,
    weight: usize,
    is_main: bool,
    is_framed: bool,
}

pub struct Widening {
    pub parts: Vec<Part>,
    /// Of the text that it gains, but for odds and ends.
    pub gain: usize,
}

pub fn of(document: &Document, origin: &Origin<'_>) -> Widening {
    let blocks: Vec<_> = document.blocks.iter().enumerate().map(|(at, b)| sorted(b, origin.is_framed(at))).collect();
    let left_out = |is_framed: bool, sorts: &[BlockSort]| -> usize {
        let is_counted =
            |block: &&Sorted| !block.is_main && block.is_framed == is_framed && sorts.contains(&block.sort);
        blocks.iter().filter(is_counted).map(|block| block.weight).sum()
    };
    let if_much = |weight: usize| if weight >= MUCH_WEIGHT { weight } else { 0 };
    // A page with a sentence of its own is a short one among teasers and boxes, unless those hold much more.
    let has_a_sentence =
        blocks.iter().any(|b| b.is_main && matches!(b.sort, BlockSort::Paragraph | BlockSort::Sentence));
    let text =
        left_out(false, &[BlockSort::Paragraph, BlockSort::Sentence]) + if_much(left_out(false, &[BlockSort::Label]));
    let may_be_a_list = !has_a_sentence && !origin.page.is_some_and(scripts::has_empty_app);
    let titles = if may_be_a_list { if_much(left_out(false, &[BlockSort::Title])) } else { 0 };
    // A page's text may lie in an element that is named like its frame.
    let framed = left_out(true, &[BlockSort::Paragraph]);
    let is_in_the_frame = text + titles < MUCH_WEIGHT && if_much(if has_a_sentence { framed } else { 2 * framed }) > 0;

    let is_text = |block: &Sorted| match block.sort {
        BlockSort::Paragraph => !block.is_framed || is_in_the_frame,
        BlockSort::Sentence | BlockSort::Label => !block.is_framed,
        BlockSort::Title => !block.is_framed && titles > 0,
        BlockSort::Menu | BlockSort::Notice => false,
    };
    let first = blocks.iter().position(is_text).unwrap_or(blocks.len());
    let last = blocks.iter().rposition(is_text).unwrap_or(0);
    let gain = text + titles + if is_in_the_frame { framed } else { 0 };
    let mut parts = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        // Without the headings and the items among its paragraphs, a text has holes.
        let is_among_the_text = (first..=last).contains(&at) && (!block.is_framed || is_in_the_frame);
        let fills_a_hole =
            gain >= MUCH_WEIGHT && is_among_the_text && !matches!(block.sort, BlockSort::Menu | BlockSort::Notice);
        parts.push(if gain >= MUCH_WEIGHT && block.is_main && block.sort == BlockSort::Notice {
            Part::Other
        } else if is_text(block) && (gain > 0 || block.sort != BlockSort::Label) || fills_a_hole {
            Part::Main
        } else {
            document.blocks[at].part
        });
    }
    Widening { parts, gain }
}

fn sorted(block: &Block, is_framed: bool) -> Sorted {
    let all = weight(&block.prose());
    let own = own_weight(block);
    let sort = if is_a_notice(block.text()) {
        BlockSort::Notice
    } else if own >= PARAGRAPH_WEIGHT {
        BlockSort::Paragraph
    } else if own >= SENTENCE_WEIGHT {
        BlockSort::Sentence
    } else if 2 * own >= all {
        BlockSort::Label
    } else if all >= TITLE_WEIGHT {
        BlockSort::Title
    } else {
        BlockSort::Menu
    };
    Sorted { sort, weight: all, is_main: block.part == Part::Main, is_framed }
}

fn is_a_notice(text: &str) -> bool {
    if text.len() > MAX_NOTICE_BYTES {
        return false;
    }
    let text = comparable(text);
    let notices = [&SMALL_PRINT[..], &consent::OUR_COOKIES, &login::DEMANDS, &login::PLEAS, &scripts::DEMANDS];
    notices.iter().any(|phrases| has_any_phrase(&text, phrases))
}
