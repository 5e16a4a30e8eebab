//! The items of lists, and how they nest, from where their markers stand.

use bl_document::{Container, Marker};

use super::lines::TextLine;
use super::paragraphs::Paragraph;
use super::signs::{is_bullet, may_be_bullet};

/// In sizes. Markers that differ by less are aligned, as "9." and "10." are.
const ALIGNED: f32 = 0.7;
/// A sign that stands further from its text is the term that the text explains.
const LONGEST_GAP: f32 = 2.4;
/// What is further in is in another column.
const DEEPEST_INDENT: f32 = 8.0;

/// The items that the text so far lies in, the outermost first.
#[derive(Default)]
pub struct OpenItems {
    open: Vec<OpenItem>,
}

struct OpenItem {
    page: u32,
    /// Its bullet, or `None` for a number.
    sign: Option<char>,
    marker_left: f32,
    text_left: f32,
}

impl OpenItems {
    pub fn close(&mut self) {
        self.open.clear();
    }

    /// Gives what the paragraph lies in. If it is an item, it also takes its marker off, and gives that.
    pub fn enter(&mut self, paragraph: &mut Paragraph<'_>, page: u32) -> (Vec<Container>, Option<Marker>) {
        let first = paragraph.first();
        let (left, aligned, deepest) = (first.left, ALIGNED * first.size, DEEPEST_INDENT * first.size);
        let Some(marker) = marker_of(first).filter(|_| !paragraph.is_code) else {
            let is_inside = |item: &OpenItem| {
                item.page == page
                    && left > item.marker_left + aligned
                    && (-aligned..deepest).contains(&(left - item.text_left))
            };
            // An indented first line is no sign of lying in an item.
            let is_flush = paragraph.is_code || paragraph.last().left > left - aligned;
            self.open.truncate(self.open.iter().rposition(is_inside).filter(|_| is_flush).map_or(0, |at| at + 1));
            return (vec![Container::Item; self.open.len()], None);
        };
        let sign = (marker == Marker::Bullet).then(|| first.first().first_letter());
        let is_elsewhere = self.open.last().is_some_and(|last| last.page != page || left > last.text_left + deepest);
        let depth = if is_elsewhere {
            // Margins differ there, so only its sign tells which list it goes on with.
            self.open.iter().position(|item| item.sign == sign).unwrap_or(0)
        } else {
            self.open.iter().take_while(|item| left > item.marker_left + aligned).count()
        };
        self.open.truncate(depth);
        self.open.push(OpenItem { page, sign, marker_left: left, text_left: first.words[1].left });
        paragraph.lines[0].words.remove(0);
        (vec![Container::Item; depth], Some(marker))
    }
}

/// Other labels, such as "(b)", are cited as they are, and stay in the text.
fn marker_of(line: &TextLine<'_>) -> Option<Marker> {
    let [marker, next, ..] = line.words[..] else { return None };
    if is_bullet(&marker.text) {
        return Some(Marker::Bullet);
    }
    if !next.has_space_after(marker) {
        return None;
    }
    // A dash before a figure is its sign, and Word's second bullet is a typewriter's "o".
    let is_dash = may_be_bullet(&marker.text)
        && !next.first_letter().is_numeric()
        && next.text != marker.text
        && next.gap_after(marker) < LONGEST_GAP;
    if is_dash || &*marker.text == "o" && marker.is_monospaced && !next.is_monospaced {
        return Some(Marker::Bullet);
    }
    let digits = marker.text.strip_suffix('.').filter(|digits| digits.len() <= 3 && !digits.starts_with(['0', '+']))?;
    digits.parse().ok().map(Marker::Number)
}
