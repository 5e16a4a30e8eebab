//! The view `image`: a picture, or a page of a PDF, for a model that can see.

use bl_text::plain::excerpt;
use bl_types::{Failure, Outcome};

use crate::pixels::{self, Drawn, FindFont};
use crate::{pdf, picture};

/// Models scale a larger picture down to this themselves.
const MAX_SIDE: f32 = 1568.0;

pub struct Look {
    pub mime: &'static str,
    pub bytes: Vec<u8>,
    /// As "page 2 of 9, 1109 × 1568 pixels".
    pub description: String,
    /// Says what it lacks.
    pub gap: Option<&'static str>,
}

/// `page` is the `N` of `#page=N`. It is `None` for a file that is neither a picture nor a PDF.
pub fn look(bytes: &[u8], page: Option<&str>, find_font: Option<FindFont>) -> Option<Result<Look, Failure>> {
    if pdf::starts(bytes) {
        Some(at_page(bytes, page, find_font))
    } else if picture::starts(bytes) {
        Some(at_picture(bytes, page))
    } else {
        None
    }
}

fn at_picture(bytes: &[u8], page: Option<&str>) -> Result<Look, Failure> {
    page_number(page, 1)?;
    let drawn = pixels::decode(bytes)?;
    let (width, height) = drawn.pixels.dimensions();
    let scale = MAX_SIDE / width.max(height) as f32;
    if scale >= 1.0 {
        return encoded(&drawn, "");
    }
    encoded(&drawn.scaled(scale)?, &format!("scaled down from {width} × {height} to "))
}

fn at_page(bytes: &[u8], page: Option<&str>, find_font: Option<FindFont>) -> Result<Look, Failure> {
    let pdf = pixels::open_pdf(bytes)?;
    let pages = pdf.pages();
    let number = page_number(page, pages.len())?;
    let page = &pages[number - 1];
    let (width, height) = page.render_dimensions();
    let drawn = pixels::draw_page(page, MAX_SIDE / width.max(height), find_font);
    encoded(&drawn, &format!("page {number} of {}, ", pages.len()))
}

fn page_number(written: Option<&str>, count: usize) -> Result<usize, Failure> {
    let Some(written) = written else { return Ok(1) };
    written.parse().ok().filter(|number| (1..=count).contains(number)).ok_or_else(|| {
        let reason = format!("#page must be from 1 to {count}, its last page, not {:?}", excerpt(written, 20));
        Failure::new(Outcome::InvalidRequest, reason)
    })
}

/// `lead_in` stands before its size in the description.
fn encoded(drawn: &Drawn, lead_in: &str) -> Result<Look, Failure> {
    let (mime, bytes) = pixels::encode(&drawn.pixels)?;
    let (width, height) = drawn.pixels.dimensions();
    Ok(Look { mime, bytes, description: format!("{lead_in}{width} × {height} pixels"), gap: drawn.gap })
}
