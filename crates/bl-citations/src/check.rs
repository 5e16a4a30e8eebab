//! Holds the claims that cite one page against its text.

use std::cell::LazyCell;
use std::collections::HashMap;

use bl_document::passages::{NearestFinder, Question};
use bl_document::wording::{Presence, SearchedText, presence_of};
use bl_document::{Block, Written};
use bl_text::plain::excerpt;
use bl_types::{Failure, Nearest, Outcome};

use crate::claim::{Claim, ClaimedLiteral};
use crate::figures::PageFigures;
use crate::read::CitingText;

/// Each takes a pass over the page, so only this many claims of one page get theirs.
const MAX_NEAREST: usize = 200;
const MAX_QUESTION_CHARS: usize = 400;

/// By the numbers of the claims.
#[derive(Default)]
pub struct PageFindings {
    /// One for each of a claim's literals.
    pub(crate) presences: HashMap<usize, Vec<Presence>>,
    pub(crate) nearest: HashMap<usize, Nearest>,
}

/// `page` is its number in the draft, and `address` the one at which it was read.
pub fn check_page(
    draft: &CitingText,
    page: usize,
    written: &Written,
    address: &str,
    is_late: &dyn Fn() -> bool,
) -> Result<PageFindings, Failure> {
    let document = written.document();
    let text = SearchedText::of(&document.blocks);
    let title = Vec::from_iter(document.about.title.as_deref().map(Block::paragraph));
    let title = SearchedText::of(&title);
    let figures = LazyCell::new(|| PageFigures::of(document));

    let mut findings = PageFindings::default();
    // The claims that the page does not bear out, each with the least that it has of one.
    let mut open = Vec::new();
    for (number, claim) in draft.claims.iter().enumerate() {
        if !claim.links.iter().any(|link| link.page == page) {
            continue;
        }
        let mut presences = Vec::new();
        for literal in &claim.literals {
            if is_late() {
                return Err(Failure::new(Outcome::Timeout, "time ran out while the draft was being compared with it"));
            }
            presences.push(match literal {
                ClaimedLiteral::Quotation(words) => match presence_of(words, &text) {
                    Presence::Present => Presence::Present,
                    in_text => in_text.max(presence_of(words, &title)),
                },
                ClaimedLiteral::Figure(figure) => figures.presence_of(figure),
            });
        }
        let least = presences.iter().copied().min().unwrap_or(Presence::Doubtful);
        if least != Presence::Present || claim.has_lone_quotation_mark {
            open.push((least, number));
        }
        findings.presences.insert(number, presences);
    }

    open.sort();
    let finder = LazyCell::new(|| NearestFinder::new(written, address));
    for (least, number) in open.into_iter().take(MAX_NEAREST).take_while(|_| !is_late()) {
        let claim = &draft.claims[number];
        let lacking = findings.presences[&number].iter().position(|presence| *presence == least);
        let nearest = nearest_to(claim, lacking.map(|at| &claim.literals[at]), &text, &finder);
        findings.nearest.extend(nearest.map(|nearest| (number, nearest)));
    }
    Ok(findings)
}

/// The wording that is closest to a quotation, else the passage that best matches the claim.
fn nearest_to(
    claim: &Claim,
    lacking: Option<&ClaimedLiteral>,
    text: &SearchedText<'_>,
    finder: &NearestFinder<'_>,
) -> Option<Nearest> {
    let question = || Question::of(&excerpt(&claim.words, MAX_QUESTION_CHARS));
    match lacking {
        Some(ClaimedLiteral::Quotation(words)) => finder.at(&text.closest(words)?),
        Some(ClaimedLiteral::Figure(_)) => finder.best_for(&question(), |passage| passage.contains(char::is_numeric)),
        None => finder.best_for(&question(), |_| true),
    }
}
