//! Says where a passage is, and where a `#fragment` leads.

use bl_document::{Shape, Written};
use bl_text::plain::excerpt;
use bl_wire::{Passage, passage};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::joints::{GAP, closing, opening};
use crate::markup::title_of;
use crate::selection::Selection;
use crate::units::{Form, Units};

const MAX_TITLE_CHARS: usize = 100;
const MAX_ANCHOR_BYTES: usize = 200;
const NOT_IN_A_FRAGMENT: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'%');

/// Each passage must be located too, which would otherwise take more characters than the budget itself.
pub fn most_passages(budget: usize) -> usize {
    budget / 100 + 2
}

/// What is given of one text.
#[derive(Debug, Default)]
pub struct Cut {
    pub content: String,
    pub passages: Vec<Passage>,
}

/// `address` is the page's, and may have a fragment of its own.
pub fn cut(selection: &Selection<'_>, address: &str) -> Cut {
    let text = selection.text;
    let address = address.split('#').next().unwrap_or_default();
    let mut passages = Vec::new();
    let mut counter = CharCounter::new(&text.written.markdown);
    let mut parts = text.written.parts.iter().enumerate().peekable();
    let mut anchor = None;
    for unit in selection.starts() {
        while let Some((_, part)) = parts.next_if(|(place, _)| *place <= text.units[unit].part) {
            anchor = part.anchors.iter().rfind(|anchor| anchor.len() <= MAX_ANCHOR_BYTES).or(anchor);
        }
        let page = text.part(unit).page;
        let url = match (page, anchor) {
            (Some(page), _) => format!("{address}#page={page}"),
            (_, Some(anchor)) => format!("{address}#{}", utf8_percent_encode(anchor, NOT_IN_A_FRAGMENT)),
            _ => address.to_owned(),
        };
        let headings =
            [unit].into_iter().chain(text.labels_above(unit)).filter(|unit| text.units[*unit].form == Form::Heading);
        let mut section: Vec<_> =
            headings.map(|heading| excerpt(&title_of(text.text(heading)), MAX_TITLE_CHARS)).collect();
        section.reverse();
        passages.push(passage(counter.up_to(text.source_byte(unit)), section, url, page));
    }
    Cut { content: selection.content(), passages }
}

/// One unit without its labels, for a budget that has room for no more. If need be it is cut, around the first of
/// `words` that it has. It keeps its fence or its header if those leave it half of the budget.
pub fn bare(text: &Units<'_>, unit: usize, address: &str, budget: usize, words: &[&str]) -> Cut {
    let mut frame = [opening(text, unit), closing(text, unit).trim_end().to_owned()];
    if 2 * frame.concat().chars().count() > budget {
        frame = Default::default();
    }
    let room = budget - frame.concat().chars().count();
    let whole = text.text(unit);
    let lower = whole.to_ascii_lowercase();
    let first_match = words.iter().find_map(|word| lower.find(&word.to_ascii_lowercase())).unwrap_or(0);
    let place = whole[..first_match].chars().count();
    let skipped = if 2 * place < room {
        0
    } else {
        (place - room / 3).min(whole.chars().count().saturating_sub(room) + 2).min(place)
    };
    let start = if skipped > 0 { GAP } else { "" };
    let shown =
        start.chars().chain(whole.chars().skip(skipped)).take(room.saturating_sub(1)).chain(GAP.chars()).take(room);
    let content = format!("{}{}{}", frame[0], String::from_iter(shown), frame[1]);
    Cut { content, ..cut(&Selection { text, chosen: [unit].into() }, address) }
}

/// Counts the characters before places that come in order, in one pass.
pub struct CharCounter<'a> {
    text: &'a str,
    byte: usize,
    chars: usize,
}

impl<'a> CharCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, chars: 0 }
    }

    pub fn up_to(&mut self, byte: usize) -> usize {
        self.chars += self.text.get(self.byte..byte).unwrap_or_default().chars().count();
        self.byte = byte;
        self.chars
    }
}

/// In characters. `fragment` is as an address has it.
pub fn fragment_offset(written: &Written, fragment: &str) -> Option<usize> {
    let name = percent_decode_str(fragment).decode_utf8_lossy();
    let page = name.strip_prefix("page=").and_then(|page| page.split('&').next()?.parse::<u32>().ok());
    let by_anchor = || {
        // Sites that show their users' Markdown put this before each id.
        let is_it = |anchor: &String| anchor == fragment || anchor.trim_start_matches("user-content-") == name;
        written.parts.iter().find(|part| part.anchors.iter().any(is_it) || page.is_some() && part.page >= page)
    };
    // Markdown has no ids, so its readers make them of its headings.
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let by_title = || {
        let mut headings = written.parts.iter().filter(|part| matches!(part.shape, Shape::Heading(_)));
        headings.find(|part| !letters(&name).is_empty() && letters(&title_of(written.text_of(part))) == letters(&name))
    };
    by_anchor().or_else(by_title).map(|part| CharCounter::new(&written.markdown).up_to(part.bytes.start))
}
