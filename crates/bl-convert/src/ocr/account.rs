//! Puts what was read of some pages in a draft, and says what was not.

use std::collections::{BTreeMap, BTreeSet};

use bl_document::{Block, Draft};
use bl_types::{Cause, Failure, Outcome, PageCause};

use super::reading::ScanReading;
use crate::page_names::named;

pub struct OcrAccount {
    pub readings: BTreeMap<u32, Result<ScanReading, Failure>>,
    /// If not, it is of one picture.
    pub has_pages: bool,
    pub languages: String,
}

impl OcrAccount {
    /// Each block has its page. It fails if there are none.
    pub fn into_draft(self) -> Result<Draft, Failure> {
        let with_text = self.pages(|reading| !reading.paragraphs.is_empty());
        if with_text.is_empty() {
            return Err(self.failure());
        }
        let (read, languages) = (self.name(&with_text), &self.languages);
        let ocr_note = format!("letters and figures may be wrong, as OCR ({languages}) gave the text of {read}");
        let mut draft = Draft { gaps: self.gaps(), ocr_note: Some(ocr_note), ..Draft::default() };
        for (page, reading) in &self.readings {
            for paragraph in reading.iter().flat_map(|reading| &reading.paragraphs) {
                draft.push(Block { page: self.has_pages.then_some(*page), ..Block::paragraph(paragraph) });
            }
        }
        Ok(draft)
    }

    fn failure(&self) -> Failure {
        if let Some(failure) = self.readings.values().find_map(|reading| reading.as_ref().err()) {
            return failure.clone();
        }
        let languages = &self.languages;
        let reason = if languages.is_empty() {
            "OCR found only blank paper".to_owned()
        } else {
            format!("OCR found no text that it could read in {languages}; the view image shows what is there")
        };
        Failure::of_page(PageCause::NoText, reason).because(Cause::OnlyPictures)
    }

    /// The pages come last in each, as a long one is cut.
    fn gaps(&self) -> Vec<String> {
        let (mut late, mut failed) = (BTreeSet::new(), BTreeSet::new());
        let mut fault = "";
        for (page, reading) in &self.readings {
            match reading {
                Err(failure) if failure.outcome == Outcome::Timeout => _ = late.insert(*page),
                Err(failure) => {
                    failed.insert(*page);
                    fault = &failure.reason;
                }
                Ok(_) => {}
            }
        }
        let unread = self.pages(|reading| reading.has_unread_marks);
        let in_doubt = self.pages(|reading| reading.is_in_doubt);
        let gaps = [
            (late, "OCR begins at the address's #page=N, and the timeout left it no time for".to_owned()),
            (failed, format!("{fault}, so there is no text of")),
            (unread, "the view image shows figures or text that OCR could not read in".to_owned()),
            (in_doubt, "OCR is unsure of many words, so check them with the view image, in".to_owned()),
        ];
        let gaps = gaps.into_iter().filter(|(pages, _)| !pages.is_empty());
        gaps.map(|(pages, words)| format!("{words} {}", self.name(&pages))).collect()
    }

    fn pages(&self, is_wanted: impl Fn(&ScanReading) -> bool) -> BTreeSet<u32> {
        let wanted = self.readings.iter().filter(|(_, reading)| reading.as_ref().is_ok_and(&is_wanted));
        wanted.map(|(page, _)| *page).collect()
    }

    fn name(&self, pages: &BTreeSet<u32>) -> String {
        if self.has_pages { named(pages) } else { "the picture".into() }
    }
}
