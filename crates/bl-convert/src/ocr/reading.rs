//! Reads one picture, and judges what was read.

use bl_types::Failure;
use image::{DynamicImage, GrayImage, imageops};

use super::ink;
use super::paragraphs::paragraphs;
use super::recogniser::Recogniser;
use super::words::{RecognisedLine, RecognisedWord, lines_of};
use crate::pixels::Drawn;

/// A line with less confidence is noise, or is in a script that the recogniser lacks.
const LEGIBLE: f32 = 45.0;
/// A word with less is as likely wrong as right.
const SURE: f32 = 60.0;
/// A page is in doubt if more than one letter in this many is.
const MOST_UNSURE_ONE_IN: usize = 10;

#[derive(Default)]
pub struct ScanReading {
    pub paragraphs: Vec<String>,
    pub is_in_doubt: bool,
    /// It shows something that is not in the paragraphs.
    pub has_unread_marks: bool,
}

pub fn read(drawn: Drawn, recogniser: &dyn Recogniser) -> Result<ScanReading, Failure> {
    let is_whole = drawn.gap.is_none();
    let mut picture = DynamicImage::from(drawn.pixels).into_luma8();
    let Some(threshold) = ink::threshold(&picture) else {
        return Ok(ScanReading { has_unread_marks: !is_whole, ..ScanReading::default() });
    };
    let mut lines = legible_lines(&picture, recogniser)?;
    if (lines.is_empty() || run_down_the_page(&lines))
        && let Some(upright) = turned_upright(&picture, recogniser)
    {
        let turned_lines = legible_lines(&upright, recogniser)?;
        if !turned_lines.is_empty() {
            (picture, lines) = (upright, turned_lines);
        }
    }
    let words = lines.iter().flat_map(|line| &line.words);
    let unsure: usize = words.filter(|word| word.confidence < SURE).map(RecognisedWord::letters).sum();
    Ok(ScanReading {
        paragraphs: paragraphs(&lines),
        is_in_doubt: unsure * MOST_UNSURE_ONE_IN > letters_in(&lines),
        has_unread_marks: !is_whole || ink::has_unread_marks(&picture, threshold, &lines),
    })
}

/// None at all if most are not, as the rest then only look like words by chance.
fn legible_lines(picture: &GrayImage, recogniser: &dyn Recogniser) -> Result<Vec<RecognisedLine>, Failure> {
    let mut lines = lines_of(&recogniser.words_in(&as_pgm(picture))?);
    let all_letters = letters_in(&lines);
    lines.retain(|line| line.confidence() >= LEGIBLE);
    let words = lines.iter().flat_map(|line| &line.words);
    let sure: usize = words.filter(|word| word.confidence >= SURE).map(RecognisedWord::letters).sum();
    if 2 * sure < all_letters {
        lines.clear();
    }
    Ok(lines)
}

fn letters_in(lines: &[RecognisedLine]) -> usize {
    lines.iter().map(RecognisedLine::letters).sum()
}

fn run_down_the_page(lines: &[RecognisedLine]) -> bool {
    2 * lines.iter().filter(|line| line.height() > line.right() - line.left()).count() > lines.len()
}

fn turned_upright(picture: &GrayImage, recogniser: &dyn Recogniser) -> Option<GrayImage> {
    match recogniser.turn_for(&as_pgm(picture))? {
        90 => Some(imageops::rotate90(picture)),
        180 => Some(imageops::rotate180(picture)),
        270 => Some(imageops::rotate270(picture)),
        _ => None,
    }
}

/// The recogniser gets only these plain pixels, and never a stranger's file.
fn as_pgm(picture: &GrayImage) -> Vec<u8> {
    let header = format!("P5\n{} {}\n255\n", picture.width(), picture.height());
    [header.as_bytes(), picture.as_raw()].concat()
}
