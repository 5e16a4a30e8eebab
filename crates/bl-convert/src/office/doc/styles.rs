//! A document's styles and fonts.

use super::file::{DocTable, WordFile, counted_text};
use super::formats::{DocParagraph, DocRun};
use crate::office::binary::{Cursor, ReadAt, utf16};
use crate::office::builder::Role;
use crate::office::symbols::SymbolFont;

/// A longer chain of styles is taken for a circle.
const MAX_BASES: usize = 20;

/// With all that it inherits.
#[derive(Clone, Default)]
pub struct DocStyle<'a> {
    pub role: Role,
    pub paragraph: DocParagraph<'a>,
    pub run: DocRun,
}

pub struct DocStyles<'a> {
    entries: Vec<Option<StyleEntry<'a>>>,
    /// One for each entry.
    styles: Vec<DocStyle<'a>>,
}

struct StyleEntry<'a> {
    role: Option<Role>,
    base: u16,
    paragraph_changes: &'a [u8],
    run_changes: &'a [u8],
}

impl<'a> DocStyles<'a> {
    pub fn read(file: &'a WordFile) -> Self {
        let mut cursor = Cursor(file.table(DocTable::Styles));
        let head = sized(&mut cursor).unwrap_or_default();
        let count = head.u16_at(0).unwrap_or_default();
        let name_at = head.u16_at(2).unwrap_or_default().into();
        let entries = (0..count).map_while(|_| sized(&mut cursor)).map(|bytes| entry(bytes, name_at)).collect();
        let mut all = Self { entries, styles: Vec::new() };
        all.styles = (0..count).map(|index| all.inherited(index)).collect();
        all
    }

    pub fn of_paragraph(&self, index: u16) -> DocStyle<'a> {
        self.styles.get(usize::from(index)).cloned().unwrap_or_default()
    }

    /// `format` with a run's own style over it.
    pub fn over(&self, format: DocRun, index: u16) -> DocRun {
        self.chain(index).fold(format, |format, entry| format.with(entry.run_changes))
    }

    fn inherited(&self, index: u16) -> DocStyle<'a> {
        let mut style = DocStyle::default();
        for entry in self.chain(index) {
            style.paragraph = style.paragraph.with(entry.paragraph_changes, &[]);
            style.run = style.run.with(entry.run_changes);
            match &entry.role {
                Some(Role::Heading { level, .. }) => style.paragraph.heading_level = Some(*level),
                Some(role) => style.role = role.clone(),
                None => {}
            }
        }
        style
    }

    /// The styles that this one is based on, and last itself.
    fn chain(&self, index: u16) -> impl Iterator<Item = &StyleEntry<'a>> {
        let entry = |index: u16| self.entries.get(usize::from(index))?.as_ref();
        let chain: Vec<_> = std::iter::successors(entry(index), |own| entry(own.base)).take(MAX_BASES).collect();
        chain.into_iter().rev()
    }
}

/// Bytes after their length, and padded to an even one.
fn sized<'a>(cursor: &mut Cursor<'a>) -> Option<&'a [u8]> {
    let length = usize::from(cursor.u16()?);
    let bytes = cursor.take(length)?;
    cursor.take(length % 2);
    Some(bytes)
}

fn entry(bytes: &[u8], name_at: usize) -> Option<StyleEntry<'_>> {
    const OF_PARAGRAPHS: u16 = 1;
    const TITLE: u16 = 62;
    let (built_in, kind_and_base) = (bytes.u16_at(0)? & 0xfff, bytes.u16_at(2)?);
    let mut cursor = Cursor(bytes.get(name_at..)?);
    let name = counted_text(&mut cursor)?;
    cursor.u16();
    // Word's own styles have the same number in every language.
    let role = match built_in {
        level @ 1..=9 => Some(Role::heading(level as u8)),
        TITLE => Some(Role::heading(1)),
        _ => Role::of_style(&name),
    };
    let paragraph_changes = if kind_and_base & 0xf == OF_PARAGRAPHS { sized(&mut cursor) } else { None };
    Some(StyleEntry {
        role,
        base: kind_and_base >> 4,
        paragraph_changes: paragraph_changes.and_then(|changes| changes.get(2..)).unwrap_or_default(),
        run_changes: sized(&mut cursor).unwrap_or_default(),
    })
}

/// For each font, the signs that it draws if it has no letters.
pub fn fonts(file: &WordFile) -> Vec<Option<SymbolFont>> {
    const NAME_AT: usize = 39;
    let mut cursor = Cursor(file.table(DocTable::Fonts).get(4..).unwrap_or_default());
    let entries = std::iter::from_fn(|| cursor.u8().and_then(|length| cursor.take(length.into())));
    entries.map(|entry| SymbolFont::named(utf16(entry.get(NAME_AT..)?).split('\0').next()?)).collect()
}
