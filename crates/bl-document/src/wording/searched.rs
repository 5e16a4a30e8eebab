//! The blocks that a wording is sought in.

use std::cell::OnceCell;

use super::closest::closest;
use super::folded::{FoldedText, Reach, Spot, fold};
use super::sought::{pieces, without_markup};
use super::tokens::Strictness;
use crate::block::{Block, Content};

/// Each form of the text is made when it is first needed, and then serves any number of searches.
pub struct SearchedText<'a> {
    blocks: &'a [Block],
    without_notes: OnceCell<FoldedText>,
    with_notes: OnceCell<FoldedText>,
    across_paragraphs: OnceCell<FoldedText>,
    words_only: OnceCell<FoldedText>,
}

impl<'a> SearchedText<'a> {
    pub fn of(blocks: &'a [Block]) -> Self {
        Self {
            blocks,
            without_notes: OnceCell::new(),
            with_notes: OnceCell::new(),
            across_paragraphs: OnceCell::new(),
            words_only: OnceCell::new(),
        }
    }

    /// Each place that has these whole words and numbers, within one paragraph, item or row. `…` is any gap.
    pub fn find(&self, wanted: &str) -> Vec<Spot> {
        let mut readings = Vec::new();
        // It may have been copied from our own Markdown.
        for text in [wanted, &without_markup(wanted)] {
            readings.push(Vec::from_iter(fold(text, Strictness::WithNotes).filter(|_| !text.contains('…'))));
            readings.push(pieces(text, Strictness::WithNotes));
        }
        readings.dedup();
        for reading in &readings {
            let spots = self.spots_of(reading);
            if !spots.is_empty() {
                return spots;
            }
        }
        if !wanted.contains('$') {
            return Vec::new();
        }
        // It may begin or end inside a formula, and so have only one of its marks. A price must not pass for that.
        let mut spots = self.spots_of(&pieces(&wanted.replace('$', " "), Strictness::WithNotes));
        let with_formulas: Vec<_> = self.blocks.iter().map(has_formula).collect();
        spots.retain(|spot| with_formulas[spot.block]);
        spots
    }

    /// The place that has most of its words, if any is close.
    pub fn closest(&self, wanted: &str) -> Option<Spot> {
        closest(self.without_notes(), wanted)
    }

    fn spots_of(&self, pieces: &[String]) -> Vec<Spot> {
        let spots_in = |text: &FoldedText| Vec::from_iter(text.matches(pieces).map(|bytes| text.spot_of_match(bytes)));
        self.exact_forms().map(spots_in).find(|spots| !spots.is_empty()).unwrap_or_default()
    }

    /// A wording may leave out the page's footnote marks, but any that it has must be the page's.
    pub(super) fn exact_forms(&self) -> impl Iterator<Item = &FoldedText> {
        let with_notes =
            || self.with_notes.get_or_init(|| FoldedText::of(self.blocks, Strictness::WithNotes, Reach::OneParagraph));
        let usual = self.without_notes();
        [usual].into_iter().chain(std::iter::once_with(with_notes).take(usize::from(usual.has_dropped_notes)))
    }

    fn without_notes(&self) -> &FoldedText {
        self.without_notes.get_or_init(|| FoldedText::of(self.blocks, Strictness::WithoutNotes, Reach::OneParagraph))
    }

    pub(super) fn across_paragraphs(&self) -> &FoldedText {
        let fold = || FoldedText::of(self.blocks, Strictness::WithoutNotes, Reach::WholeSentences);
        self.across_paragraphs.get_or_init(fold)
    }

    pub(super) fn words_only(&self) -> &FoldedText {
        self.words_only.get_or_init(|| FoldedText::of(self.blocks, Strictness::WordsOnly, Reach::Anywhere))
    }
}

fn has_formula(block: &Block) -> bool {
    match block.inline() {
        Some(text) => text.spans().any(|span| span.style.formula),
        None => matches!(block.content, Content::Formula(_)),
    }
}
