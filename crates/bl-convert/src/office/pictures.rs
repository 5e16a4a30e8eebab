//! What stands in the text for a picture, or for another program's object.

use bl_document::{Inline, PICTURE_WORD};
use bl_text::plain::one_line;

use super::builder::Builder;
use super::package::Element;

/// Office adds one of these to a description that it wrote itself.
const DISCLAIMERS: [&str; 4] =
    ["Description automatically", "Description generated", "AI-generated content", "描述已自动生成"];
const FILE_ENDINGS: [&str; 11] = ["png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "wmf", "emf", "svg", "pdf"];
/// Office measures in these units.
const UNITS_A_POINT: f64 = 12_700.0;
/// In points. A smaller picture is most often a logo or an ornament.
const LARGE_WIDTH: f64 = 200.0;
const LARGE_HEIGHT: f64 = 100.0;

/// Whether a picture of this size, in points, is worth a mark although it has no alt text.
pub fn is_large(width: f64, height: f64) -> bool {
    width >= LARGE_WIDTH && height >= LARGE_HEIGHT
}

/// The same for one of Office's extents.
pub fn is_large_extent(extent: &Element) -> bool {
    let points = |name| extent.number(name).unwrap_or(0.0) / UNITS_A_POINT;
    is_large(points("cx"), points("cy"))
}

/// `None` if its alt text is empty, or is only the name of the file that it came from.
pub fn picture_mark(alt_text: &str) -> Option<Inline> {
    let end = DISCLAIMERS.iter().find_map(|words| alt_text.find(words)).unwrap_or(alt_text.len());
    let text = one_line(&alt_text[..end]);
    let is_file = text.rsplit_once('.').is_some_and(|(_, ending)| FILE_ENDINGS.contains(&&*ending.to_lowercase()));
    let is_address = text.contains(":\\") || text.contains("://") || text.starts_with("data:");
    (text.contains(char::is_alphabetic) && !is_file && !is_address).then(|| Inline::picture(&text))
}

/// For a large picture that has no alt text.
pub fn undescribed_picture() -> Inline {
    Inline::picture(PICTURE_WORD)
}

/// For a chart whose values are in the text already. Its title may be empty.
pub fn chart_mark(title: &str) -> String {
    let title = one_line(title);
    if title.is_empty() { "[chart]".into() } else { format!("[chart: {title}]") }
}

/// Names the loss, and gives the mark for its place. `program` is as `Excel.Sheet.12`, or empty.
pub fn object_mark(program: &str, builder: &mut Builder) -> String {
    let kind = match program.split('.').next().unwrap_or_default() {
        "Equation" => "formula".to_owned(),
        "" | "Package" => "object".to_owned(),
        name => format!("{name} object"),
    };
    builder.gap(format!("each \"[embedded {kind}]\" is in another program's format, and is not read"));
    format!("[embedded {kind}]")
}
