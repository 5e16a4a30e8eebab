//! Turns the runs of a paragraph into its line. Control characters mark its fields, pictures and notes.

use bl_document::Style;

use super::formats::DocRun;
use super::forms;
use super::text::DocText;
use crate::office::binary::{ReadAt, art};
use crate::office::builder::{Builder, Line, RunLook};
use crate::office::fields;
use crate::office::symbols::SymbolFont;

const PICTURE: char = '\u{1}';
const FIELD_BEGINS: char = '\u{13}';
const RESULT_BEGINS: char = '\u{14}';
const FIELD_ENDS: char = '\u{15}';
/// Fields within fields that go deeper give only their text.
const MAX_OPEN_FIELDS: usize = 32;
/// The settings of a picture or of a form's field are looked for in this many bytes, as many marks may share them.
const MAX_SETTINGS_BYTES: usize = 8192;

/// A field may go on for many paragraphs.
#[derive(Default)]
pub struct DocRuns {
    pub line: Line,
    open_fields: Vec<DocField>,
}

#[derive(Default)]
struct DocField {
    instruction: String,
    has_result: bool,
    link: Option<String>,
    /// What a form's field shows.
    choice: Option<String>,
}

impl DocRuns {
    pub fn add(&mut self, units: &[u16], format: DocRun, text: &DocText<'_>, builder: &mut Builder) {
        let is_struck = format.is_struck || format.is_struck_twice;
        let style = Style { strong: format.is_bold, emphasis: format.is_italic, struck: is_struck, ..Style::PLAIN };
        let look = RunLook { style, shift: format.shift, hidden: format.is_hidden || format.is_deleted };
        let all = String::from_utf16_lossy(units);
        for piece in all.split_inclusive(|c| c < ' ') {
            let words = piece.trim_end_matches(|c| c < ' ');
            self.add_words(&drawn(words, format, text), &look);
            match piece[words.len()..].chars().next() {
                Some('\t') => self.add_words("\t", &look),
                Some('\u{b}' | '\u{e}') => self.add_words("\n", &look),
                Some('\u{1e}') => self.add_words("-", &look),
                Some(PICTURE) => self.add_picture(format, text, &look),
                Some(mark) => self.mark_field(mark, &look, builder),
                None => {}
            }
        }
    }

    fn add_words(&mut self, words: &str, look: &RunLook) {
        match self.open_fields.iter_mut().rfind(|field| !field.has_result) {
            Some(field) => field.instruction += words,
            None if words.is_empty() => {}
            None => {
                let link = self.open_fields.iter().find_map(|field| field.link.clone());
                self.line.push(words, &RunLook { style: Style { link, ..look.style }, ..*look });
            }
        }
    }

    /// In a field's instruction, the same mark leads to the settings of a form.
    fn add_picture(&mut self, format: DocRun, text: &DocText<'_>, look: &RunLook) {
        let data = format.data_offset.and_then(|offset| text.file.data.get(offset..)).unwrap_or_default();
        let data = &data[..data.len().min(MAX_SETTINGS_BYTES)];
        let Some(settings) = data.u16_at(4).and_then(|head_bytes| data.get(usize::from(head_bytes)..)) else { return };
        if let Some(field) = self.open_fields.last_mut().filter(|field| !field.has_result) {
            field.choice = forms::value(settings);
        } else if let Some(mark) = art::records(settings).next().and_then(art::Record::words) {
            let mut look = RunLook { hidden: look.hidden, ..RunLook::default() };
            self.add_words(" ", &look);
            for span in mark.spans() {
                look.style = span.style.clone();
                self.add_words(span.text, &look);
            }
            look.style = RunLook::default().style;
            self.add_words(" ", &look);
        }
    }

    fn mark_field(&mut self, mark: char, look: &RunLook, builder: &mut Builder) {
        let has_room = self.open_fields.len() < MAX_OPEN_FIELDS;
        match (mark, self.open_fields.last_mut()) {
            (FIELD_BEGINS, _) if has_room => self.open_fields.push(DocField::default()),
            (RESULT_BEGINS, Some(field)) if !field.has_result => {
                field.has_result = true;
                field.link = fields::link_of(&field.instruction);
            }
            (FIELD_ENDS, _) => {
                if let Some(field) = self.open_fields.pop().filter(|_| !look.hidden) {
                    let shown = field.choice.or_else(|| fields::drawn_by(&field.instruction, builder));
                    self.add_words(&shown.unwrap_or_default(), look);
                }
            }
            _ => {}
        }
    }
}

/// What a font of signs makes of the words.
fn drawn(words: &str, format: DocRun, text: &DocText<'_>) -> String {
    let font = text.symbol_font(format.font);
    let draw = |c| match format.sign {
        Some((font, code)) => {
            let code = char::from_u32(code.into()).unwrap_or(c);
            text.symbol_font(Some(font)).map_or(code, |font| font.draws(code))
        }
        None if ('\u{f020}'..='\u{f0ff}').contains(&c) => font.unwrap_or(SymbolFont::Symbol).draws(c),
        None => font.map_or(c, |font| font.draws(c)),
    };
    words.chars().map(draw).collect()
}
