//! Tells a draft's own text from its footnotes and its lists of sources, and finds the entry that a mark refers to.

use std::collections::HashMap;

use super::marks::{after_source_word, labels_of};
use super::paragraph::{DraftLink, DraftParagraph, DraftSpan, LinkForm, ParagraphForm};

pub struct DraftPart<'a> {
    pub span: DraftSpan<'a>,
    /// It describes a source, so its numbers and titles need not stand on the page.
    pub is_an_entry: bool,
    /// What a mark calls it.
    pub label: Option<String>,
}

pub fn parts_of(paragraphs: &[DraftParagraph]) -> Vec<DraftPart<'_>> {
    let mut parts = Vec::new();
    let mut is_under_sources = false;
    for paragraph in paragraphs {
        let whole = DraftSpan { paragraph, bytes: 0..paragraph.text.len() };
        if paragraph.depth == 0 && !matches!(paragraph.form, ParagraphForm::Row { .. }) {
            let goes_on = is_under_sources && paragraph.form == ParagraphForm::Prose && !paragraph.links.is_empty();
            is_under_sources = goes_on || introduces_sources(&paragraph.text);
        }
        let entries = marked_entries(&whole);
        let label = match &paragraph.form {
            _ if !entries.is_empty() => None,
            ParagraphForm::Footnote { label } => Some(label.clone()),
            ParagraphForm::Item { number: Some(number) } if is_under_sources => Some(number.to_string()),
            _ => None,
        };
        let own_end = entries.first().map_or(paragraph.text.len(), |entry| entry.span.bytes.start);
        let is_an_entry = is_under_sources || matches!(paragraph.form, ParagraphForm::Footnote { .. });
        parts.push(DraftPart { span: whole.part(0..own_end), is_an_entry, label });
        parts.extend(entries);
    }
    if parts.iter().all(|part| part.label.is_none()) {
        label_closing_list(&mut parts);
    }
    parts
}

/// A numbered list that ends the draft may be of its sources, whatever it is called. The marks that refer to it decide.
fn label_closing_list(parts: &mut [DraftPart<'_>]) {
    let linked = parts.iter_mut().rev().skip_while(|part| part.span.links().is_empty());
    for part in linked.take_while(|part| part.span.paragraph.depth > 0) {
        if let ParagraphForm::Item { number: Some(number) } = part.span.paragraph.form {
            part.label = Some(number.to_string());
        }
    }
}

/// A line such as "## References" or "**来源：**".
fn introduces_sources(line: &str) -> bool {
    after_source_word(line.trim_matches(|c: char| !c.is_alphabetic())) == Some("")
}

/// Those that are written as `[1] Title, address`, each up to the next one.
fn marked_entries<'a>(whole: &DraftSpan<'a>) -> Vec<DraftPart<'a>> {
    let text = whole.text();
    let label_of = |mark: &DraftLink| match &labels_of(&text[mark.bytes.clone()])[..] {
        [label] if mark.address.is_none() => Some(label.clone()),
        _ => None,
    };
    let marks = whole.links().iter().filter_map(|mark| Some((mark, label_of(mark)?)));
    let marks: Vec<_> = marks.skip_while(|(mark, _)| !begins_a_list(whole, mark)).collect();
    let mut entries = Vec::new();
    for (at, (mark, label)) in marks.iter().enumerate() {
        let end = marks.get(at + 1).map_or(text.len(), |(next, _)| next.bytes.start);
        let span = whole.part(mark.bytes.start..end);
        entries.push(DraftPart { span, is_an_entry: true, label: Some(label.clone()) });
    }
    // "[1] says so" is a sentence.
    if entries.iter().any(|entry| entry.span.addresses().next().is_some()) { entries } else { Vec::new() }
}

fn begins_a_list(whole: &DraftSpan<'_>, mark: &DraftLink) -> bool {
    const NEAR_BYTES: usize = 40;
    let text = whole.text();
    let near = &text[text.ceil_char_boundary(mark.bytes.start.saturating_sub(NEAR_BYTES))..mark.bytes.start];
    let ahead = near.rsplit('\n').next().unwrap_or_default();
    let after = text[mark.bytes.end..].trim_start_matches(' ');
    let is_in_a_sentence =
        after.starts_with(char::is_lowercase) && !starts_with_address(whole, text.len() - after.len());
    let has_address_on_its_line = || {
        let line_end = text.len() - after.len() + after.find('\n').unwrap_or(after.len());
        whole.part(mark.bytes.end..line_end).addresses().next().is_some()
    };
    (ahead.is_empty() || introduces_sources(ahead))
        && (!is_in_a_sentence && !after.starts_with(['.', ',', '。', '，']) || has_address_on_its_line())
}

fn starts_with_address(whole: &DraftSpan<'_>, byte: usize) -> bool {
    whole.part(byte..byte + 1).links().first().is_some_and(|link| link.form != LinkForm::Mark)
}

/// Where each label is defined.
pub struct DraftReferences {
    /// The numbers of its parts, in order.
    entries: HashMap<String, Vec<usize>>,
    definitions: HashMap<String, String>,
}

pub enum Referred<'a> {
    Address(&'a str),
    Part(usize),
}

impl DraftReferences {
    pub fn of(parts: &[DraftPart<'_>], definitions: HashMap<String, String>) -> Self {
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        for (at, part) in parts.iter().enumerate() {
            if let Some(label) = &part.label
                && (part.is_an_entry || part.span.addresses().next().is_some())
            {
                entries.entry(label.clone()).or_default().push(at);
            }
        }
        Self { entries, definitions }
    }

    /// Each section may number its sources anew, so a mark in the part `from` refers to the next entry of its label.
    pub fn find(&self, label: &str, from: usize) -> Option<Referred<'_>> {
        if let Some(address) = self.definitions.get(label) {
            return Some(Referred::Address(address));
        }
        let entries = self.entries.get(label)?;
        let next = entries.get(entries.partition_point(|entry| *entry <= from));
        next.or(entries.last()).map(|entry| Referred::Part(*entry))
    }

    /// If not, `[1]` is likely an index.
    pub fn has_any(&self) -> bool {
        !self.entries.is_empty() || !self.definitions.is_empty()
    }
}
