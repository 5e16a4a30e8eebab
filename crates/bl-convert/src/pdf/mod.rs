//! PDF. The library finds its words, their order, headings and tables. We say what it could not read.

mod blocks;
mod cjk_fonts;
mod edit;
mod false_tables;
mod margins;
mod scans;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use bl_document::{Block, Draft, Piece};
use bl_types::{Failure, PageCause};
use pdf_inspector::{DetectionConfig, MarkdownOptions, PdfError, PdfOptions, PdfProcessResult, ScanStrategy};

use crate::file::DocumentFile;
use crate::page_names::named;
use crate::scanned_pages;

/// A scan may have this much text that is not its own, such as a stamp or a page number.
const STAMP_BYTES: usize = 200;

/// The search for lost numbers adds half to the time of a reading, so it is made only for files of up to this many pages.
const MAX_CHECKED_PAGES: u32 = 50;

/// The blocks of each page that has any.
type BlocksByPage = BTreeMap<u32, Vec<Block>>;

/// Readers allow a few stray bytes before the signature.
pub fn starts(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(1024)];
    let at = start.windows(5).position(|window| window == b"%PDF-");
    at.is_some_and(|at| start[..at].iter().all(|byte| !byte.is_ascii_graphic()))
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    let mut bytes = Cow::from(file.bytes);
    let mut found = extract(&bytes, None)?;
    if (found.has_encoding_issues || found.markdown.is_none())
        && let Some(mended) = cjk_fonts::with_unicode_text(&bytes)
    {
        bytes = mended.into();
        found = extract(&bytes, None)?;
    }
    let mut pages = blocks_by_page(&found, 1);
    let mut garbled = garbled_pages(&found);
    // The library takes the dots of a contents page for garbled text.
    garbled.retain(|page| !pages.get(page).is_some_and(|blocks| is_contents(blocks)));
    let is_scan = |page: &u32| size(&pages, *page) < STAMP_BYTES && !garbled.contains(page);
    let scans: BTreeSet<_> = found.pages_needing_ocr.iter().copied().filter(is_scan).collect();
    if !scans.is_empty()
        && let Some(text_alone) = scans::with_text_alone(&bytes, &scans)
    {
        let behind = extract(&text_alone, Some(&scans))?;
        garbled.extend(garbled_pages(&behind).intersection(&scans));
        pages.extend(blocks_by_page(&behind, scans.first().copied().unwrap_or(1)));
    }
    let mut without_numbers = BTreeSet::new();
    if found.page_count <= MAX_CHECKED_PAGES {
        without_numbers = restore_lost_numbers(&bytes, found.page_count, &mut pages)?;
    }
    let disordered = mend_false_tables(&bytes, found.page_count, &mut pages);
    let with_text: BTreeSet<_> = pages.keys().copied().collect();
    if with_text.is_subset(&garbled) {
        if garbled.is_empty() && !found.has_encoding_issues {
            return scanned_pages::complete(
                Draft::default(),
                &(1..=found.page_count).collect(),
                found.page_count,
                file,
            );
        }
        return Err(Failure::of_page(PageCause::Encoding, "the PDF's fonts do not say which letters their glyphs are"));
    }

    let mut draft = Draft::default();
    draft.about.title = found.title.clone();
    let pictures = &(&scans - &with_text) - &garbled;
    if !garbled.is_empty() {
        draft.gaps.push(format!(
            "text may be garbled or missing on {}, as a font does not name its letters",
            named(&garbled)
        ));
    }
    if !without_numbers.is_empty() {
        draft.gaps.push(format!("numbers may be missing near the top or foot of {}", named(&without_numbers)));
    }
    if !disordered.is_empty() {
        draft.gaps.push(format!("words may be out of order in a table on {}", named(&disordered)));
    }
    let unmapped: u32 = found.cmap_gaps.iter().map(|font| font.unmapped).sum();
    if unmapped > 0 {
        draft.gaps.push(format!("{unmapped} glyphs have no known letter, and stand as \u{fffd}"));
    }
    draft.pieces.extend(pages.into_values().flatten().map(Piece::Block));
    scanned_pages::complete(draft, &pictures, found.page_count, file)
}

/// Gives the pages that seem to have lost a number, but could not be read again.
fn restore_lost_numbers(bytes: &[u8], page_count: u32, pages: &mut BlocksByPage) -> Result<BTreeSet<u32>, Failure> {
    let digits_in = |blocks: &Vec<Block>| blocks.iter().map(|block| margins::digits(block.text())).sum::<usize>();
    let mut suspects = margins::pages_with_lost_numbers(bytes, |page| pages.get(&page).map_or(0, digits_in));
    // A page with no blocks of its own has nothing to count.
    suspects.retain(|page| pages.contains_key(page));
    let (lost, left): (BTreeSet<_>, _) = suspects.iter().partition(|page| can_be_replaced(pages, **page, page_count));
    if lost.is_empty() {
        return Ok(left);
    }
    let Some(shrunk) = margins::with_pages_shrunk(bytes, &lost) else { return Ok(suspects) };
    for (page, blocks) in blocks_by_page(&extract(&shrunk, Some(&lost))?, 0) {
        if lost.contains(&page) && digits_in(&blocks) > digits_in(&pages[&page]) {
            pages.insert(page, blocks);
        }
    }
    Ok(left)
}

/// Gives the pages that could not be mended.
fn mend_false_tables(bytes: &[u8], page_count: u32, pages: &mut BlocksByPage) -> BTreeSet<u32> {
    let mut left = BTreeSet::new();
    for (page, mended) in false_tables::find(bytes, pages) {
        if let Some(blocks) = mended.filter(|_| can_be_replaced(pages, page, page_count)) {
            pages.insert(page, blocks);
        } else {
            left.insert(page);
        }
    }
    left
}

/// A page that is all one table is among the blocks of the page before it, so neither can be replaced.
fn can_be_replaced(pages: &BlocksByPage, page: u32, page_count: u32) -> bool {
    pages.contains_key(&page) && (page == page_count || pages.contains_key(&(page + 1)))
}

fn blocks_by_page(found: &PdfProcessResult, first_page: u32) -> BlocksByPage {
    let mut pages = BlocksByPage::new();
    for block in blocks::of(found.markdown.as_deref().unwrap_or_default(), first_page) {
        pages.entry(block.page.unwrap_or(first_page)).or_default().push(block);
    }
    pages
}

/// Most of its lines end in a page's number.
fn is_contents(blocks: &[Block]) -> bool {
    let text = blocks.iter().map(Block::text).collect::<Vec<_>>().join("\n");
    let has_number = |line: &&str| line.split_whitespace().next_back().is_some_and(|last| last.parse::<u16>().is_ok());
    2 * text.lines().filter(has_number).count() > text.lines().count()
}

fn size(pages: &BlocksByPage, page: u32) -> usize {
    pages.get(&page).into_iter().flatten().map(|block| block.text().len()).sum()
}

fn extract(bytes: &[u8], only: Option<&BTreeSet<u32>>) -> Result<PdfProcessResult, Failure> {
    // It does not escape the text, so we ask for no marks that the text itself could hold.
    let markdown = MarkdownOptions {
        include_page_numbers: true,
        // It would take any number that is alone on its line for one.
        remove_page_numbers: false,
        detect_bold: false,
        detect_italic: false,
        detect_underline: false,
        format_urls: false,
        include_links: false,
        ..MarkdownOptions::default()
    };
    // By default it looks for scans on a sample of the pages, and would miss the others in silence.
    let detection = DetectionConfig { strategy: ScanStrategy::Full, ..DetectionConfig::default() };
    let mut options = PdfOptions::new().markdown(markdown).detection(detection);
    options.page_filter = only.map(|pages| pages.iter().copied().collect());
    pdf_inspector::process_pdf_mem_with_options(bytes, options).map_err(|error| match error {
        PdfError::Encrypted => Failure::of_page(PageCause::UnsupportedType, "the PDF needs a password"),
        error => Failure::of_page(PageCause::Damaged, format!("the PDF cannot be read: {error}")),
    })
}

fn garbled_pages(found: &PdfProcessResult) -> BTreeSet<u32> {
    let is_garbled = |reason: &String| reason == pdf_inspector::OCR_REASON_SUSPECTED_GARBLED_TEXT;
    let pages = found.ocr_reasons_by_page.iter().filter(|page| page.reasons.iter().any(is_garbled));
    pages.map(|page| page.page).collect()
}
