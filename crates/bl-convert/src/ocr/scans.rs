//! Reads a picture, or as many of a PDF's scanned pages as there is time for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use bl_document::Draft;
use bl_types::{Failure, Outcome, PageCause};
use hayro_interpret::hayro_syntax::Pdf;

use super::account::OcrAccount;
use super::reading::{self, ScanReading};
use super::recogniser::Recogniser;
use crate::pixels::{Drawn, draw_page, open_pdf};

/// Tesseract reads best at 300 pixels an inch.
const PIXELS_A_POINT: f32 = 300.0 / 72.0;
/// A narrower picture is likely of a screen, whose letters are too small as they are.
const NARROW_PIXELS: f32 = 1600.0;
const MAX_PIXELS: f32 = 16e6;
/// Tesseract takes no more than 32,767.
const MAX_SIDE: f32 = 32_000.0;
/// As the main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub struct Ocr {
    pub recogniser: Arc<dyn Recogniser>,
    /// Pages before this one are read last, as time may run out.
    pub first_page: u32,
}

impl Ocr {
    pub(crate) fn read_picture(&self, drawn: Drawn) -> Result<Draft, Failure> {
        self.recogniser.check()?;
        let (width, height) = (drawn.pixels.width() as f32, drawn.pixels.height() as f32);
        let best_scale = if width < NARROW_PIXELS { 2.0 } else { 1.0 };
        let reading = reading::read(drawn.scaled(within_limits(best_scale, width, height))?, &*self.recogniser);
        let readings = BTreeMap::from([(1, reading)]);
        OcrAccount { readings, has_pages: false, languages: self.recogniser.languages() }.into_draft()
    }

    /// `pages` are from 1. It fails if none of them gave any text.
    pub(crate) fn read_pages(&self, bytes: &[u8], pages: &BTreeSet<u32>) -> Result<Draft, Failure> {
        self.recogniser.check()?;
        let pdf = Arc::new(open_pdf(bytes)?);
        let in_order = pages.range(self.first_page..).chain(pages.range(..self.first_page));
        let queue = Arc::new(Mutex::new(Vec::from_iter(in_order.copied()).into_iter()));
        let (sender, ended) = mpsc::channel();
        // Drawing cannot be stopped, so no thread is waited for: a slow page must not cost those that were read.
        for _ in 0..self.recogniser.threads().min(pages.len()) {
            let (pdf, recogniser) = (Arc::clone(&pdf), Arc::clone(&self.recogniser));
            let (queue, sender) = (Arc::clone(&queue), sender.clone());
            let next_page = move || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let work = move || {
                while !recogniser.time_left().is_zero()
                    && let Some(page) = next_page()
                {
                    let _ = sender.send((page, read_page(&pdf, page, &*recogniser)));
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
            started.map_err(|error| Failure::bad_response(format!("no thread could be started for OCR: {error}")))?;
        }
        drop(sender);

        let mut readings = BTreeMap::new();
        while let Ok((page, reading)) = ended.recv_timeout(self.recogniser.time_left()) {
            readings.insert(page, reading);
        }
        let why_unread = if self.recogniser.time_left().is_zero() {
            Failure::new(Outcome::Timeout, "time ran out during OCR; a longer --timeout gives it more")
        } else {
            not_drawn()
        };
        for page in pages {
            readings.entry(*page).or_insert_with(|| Err(why_unread.clone()));
        }
        OcrAccount { readings, has_pages: true, languages: self.recogniser.languages() }.into_draft()
    }
}

fn read_page(pdf: &Pdf, number: u32, recogniser: &dyn Recogniser) -> Result<ScanReading, Failure> {
    let page = pdf.pages().get(number as usize - 1).ok_or_else(not_drawn)?;
    let (width, height) = page.render_dimensions();
    reading::read(draw_page(page, within_limits(PIXELS_A_POINT, width, height), None), recogniser)
}

fn not_drawn() -> Failure {
    Failure::of_page(PageCause::Damaged, "a page could not be drawn for OCR")
}

fn within_limits(scale: f32, width: f32, height: f32) -> f32 {
    scale.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height))
}
