//! Compares a picture's ink with the words that were read, as Tesseract passes over what it takes for no text.

use image::GrayImage;

use super::words::RecognisedLine;

/// Paper whose shades differ by less has nothing on it.
const LEAST_CONTRAST: u8 = 24;
/// A word's box may miss its accents and blurred edges by so many pixels.
const BOX_MARGIN: u32 = 4;
/// Fewer corners than a few words have are dust.
const LEAST_UNREAD_CORNERS: usize = 100;
/// So are fewer than one in this many.
const LEAST_UNREAD_ONE_IN: usize = 25;

/// The shade that parts ink from paper. `None` for a blank picture.
pub fn threshold(picture: &GrayImage) -> Option<u8> {
    let (mut darkest, mut lightest) = (u8::MAX, u8::MIN);
    for shade in picture.as_raw() {
        darkest = darkest.min(*shade);
        lightest = lightest.max(*shade);
    }
    (lightest.saturating_sub(darkest) >= LEAST_CONTRAST).then(|| darkest.midpoint(lightest))
}

/// Whether much of the ink is in no word. It counts the corners of the ink, of which letters have many, while rules,
/// filled boxes and single specks have next to none.
pub fn has_unread_marks(picture: &GrayImage, threshold: u8, lines: &[RecognisedLine]) -> bool {
    let is_read = read_pixels(picture, lines);
    let (shades, width) = (picture.as_raw(), picture.width() as usize);
    let is_ink = |at: usize| shades[at] < threshold;
    let is_corner =
        |&at: &usize| is_ink(at) && !is_ink(at - 1) && !is_ink(at - width) && is_ink(at + 1) && is_ink(at + width);
    let (mut all, mut unread) = (0, 0);
    for corner in (width..shades.len().saturating_sub(width)).filter(is_corner) {
        all += 1;
        unread += usize::from(!is_read[corner]);
    }
    unread >= LEAST_UNREAD_CORNERS && unread * LEAST_UNREAD_ONE_IN >= all
}

/// For each pixel, whether it is in a word's box.
fn read_pixels(picture: &GrayImage, lines: &[RecognisedLine]) -> Vec<bool> {
    let (width, height) = picture.dimensions();
    let widened = |start: u32, end: u32, length: u32| {
        start.saturating_sub(BOX_MARGIN).min(length) as usize..(end + BOX_MARGIN).min(length) as usize
    };
    let mut is_read = vec![false; picture.as_raw().len()];
    for word in lines.iter().flat_map(|line| &line.words) {
        for row in widened(word.top, word.bottom, height) {
            is_read[row * width as usize..][widened(word.left, word.right, width)].fill(true);
        }
    }
    is_read
}
