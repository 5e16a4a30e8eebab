//! What could not be read, page by page.

use std::collections::BTreeSet;

use bl_types::{Failure, PageCause};

use super::drawing::Drawing;
use super::drawing::marks::{Ink, PatchKind};
use super::geometry::share;
use super::signs::UNKNOWN;
use crate::page_names::named;

/// A scan may have this many letters that are not its own, such as a stamp or a page number.
const STAMP_LETTERS: usize = 100;
/// In points. Larger text is the title of a slide or a cover.
const STAMP_SIZE: f32 = 13.0;
/// The share of a page that a scan covers.
const SCAN_COVER: f32 = 0.6;
/// A page with no text and this many curves has letters that were turned into outlines.
const OUTLINED_LETTERS: usize = 50;

#[derive(Default)]
pub struct PageLosses {
    pub damaged: BTreeSet<u32>,
    /// They show something, but have no text of their own.
    pub scans: BTreeSet<u32>,
    /// Most of their glyphs have no known letter.
    pub illegible: BTreeSet<u32>,
    /// Their letters may be the wrong ones.
    doubtful: BTreeSet<u32>,
    with_unknown_glyphs: BTreeSet<u32>,
    pub others: Vec<String>,
}

impl PageLosses {
    /// Also takes from an illegible page the glyphs that say nothing.
    pub fn note(&mut self, page: u32, drawing: &mut Drawing) {
        if drawing.is_damaged {
            self.damaged.insert(page);
        }
        let letters = || drawing.glyphs.iter().map(|glyph| glyph.letter).filter(|letter| *letter != ' ');
        let (all, unknown) = (letters().count(), letters().filter(|letter| *letter == UNKNOWN).count());
        // A font that numbers its glyphs as it meets them gives the first signs of ASCII.
        let is_jumble = all > STAMP_LETTERS
            && share(letters(), |letter| "!\"#$%&'*+".contains(letter)) > 0.3
            && share(letters(), |letter| letter == '*') < 0.15;
        if 2 * unknown > all {
            self.illegible.insert(page);
            drawing.glyphs.retain(|glyph| glyph.letter != UNKNOWN);
            return;
        }
        if unknown > 0 {
            self.with_unknown_glyphs.insert(page);
        }
        if is_jumble || 2 * drawing.guessed > all.max(1) {
            self.doubtful.insert(page);
        }
        if is_scan(drawing, all) {
            self.scans.insert(page);
        }
    }

    /// Why a file gave no text at all, unless it is only scanned or blank.
    pub fn failure(&self) -> Option<Failure> {
        if !self.illegible.is_empty() {
            let reason = "the PDF's fonts do not say which letters their glyphs are; --ocr reads its words";
            return Some(Failure::of_page(PageCause::Encoding, reason));
        }
        (self.scans.is_empty() && !self.damaged.is_empty()).then(|| {
            Failure::of_page(
                PageCause::Damaged,
                format!("the PDF gives no text, and is damaged on {}", named(&self.damaged)),
            )
        })
    }

    /// All but the scans, which OCR may yet read.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = self.others.clone();
        if !self.damaged.is_empty() {
            gaps.push(format!("text may be missing on {}, which could not be read to the end", named(&self.damaged)));
        }
        let garbled = &self.doubtful | &self.illegible;
        if !garbled.is_empty() {
            gaps.push(format!(
                "text may be garbled or missing on {}, as a font does not name its letters",
                named(&garbled)
            ));
        }
        if !self.with_unknown_glyphs.is_empty() {
            gaps.push(format!(
                "{UNKNOWN} stands for a glyph with no known letter on {}",
                named(&self.with_unknown_glyphs)
            ));
        }
        gaps
    }
}

fn is_scan(drawing: &Drawing, letters: usize) -> bool {
    let pictures = drawing.shapes.patches.iter().filter(|patch| patch.kind == PatchKind::Picture);
    let covered: f32 = pictures.map(|picture| picture.area.width() * picture.area.height()).sum();
    if letters == 0 {
        return covered > 0.0 || drawing.shapes.curves.len() >= OUTLINED_LETTERS;
    }
    let is_stamp = letters < STAMP_LETTERS
        && drawing.glyphs.iter().all(|glyph| glyph.ink != Ink::Clear && glyph.size < STAMP_SIZE);
    is_stamp && covered > SCAN_COVER * drawing.page.width() * drawing.page.height()
}
