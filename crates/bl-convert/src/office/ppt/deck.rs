//! What a presentation keeps for all its slides.

use std::collections::HashMap;

use super::directory::Directory;
use super::formats::bullets_of_master;
use crate::office::binary::art::{Record, nested_records};
use crate::office::binary::{ReadAt, utf16};
use crate::office::symbols::SymbolFont;

const LIST_OF_PAGES: u16 = 0x0ff0;
const PAGE_ENTRY: u16 = 0x03f3;
const MASTER: u16 = 0x03f8;
const MASTER_STYLE: u16 = 0x0fa3;
const LIST_OF_FONTS: u16 = 0x07d5;
const FONT: u16 = 0x0fb7;
const LINK: u16 = 0x0fd7;
const LINK_ID: u16 = 0x0fd3;
const OBJECTS: [u16; 2] = [0x0fcc, 0x0fce];
const OBJECT_ID: u16 = 0x0fc3;
const STRING: u16 = 0x0fba;
const LATER_RECORDS: u16 = 0x138b;
const OWNER_OF_NUMBERINGS: u16 = 0x0faf;
pub const NUMBERINGS: u16 = 0x0fac;

/// The lists of pages are told apart by these.
pub const SLIDES: u16 = 0;
const MASTERS: u16 = 1;
pub const NOTES: u16 = 2;

#[derive(Default)]
pub struct Deck<'a> {
    pub fonts: Vec<Option<SymbolFont>>,
    pub links: HashMap<u32, String>,
    /// The names of the programs that embedded objects belong to, by the objects' ids.
    pub programs: HashMap<u32, String>,
    pub masters: HashMap<u32, Record<'a>>,
    /// By the id of a master and the kind of text, whether each level has a bullet.
    pub bullets: HashMap<(u32, u16), Vec<bool>>,
    /// Those of the outline's texts, by the id of the slide and the index of the text.
    pub numberings: HashMap<(u32, usize), &'a [u8]>,
}

/// A slide, a master or a page of notes, as the document lists it.
pub struct PageEntry<'a> {
    pub id: u32,
    pub id_in_directory: u32,
    /// The texts of its title and body, which older programs keep here for the outline.
    pub outline: Vec<Record<'a>>,
}

impl<'a> Deck<'a> {
    pub fn read(document: Record<'a>, directory: &mut Directory<'a>) -> Self {
        let mut deck = Self::default();
        for record in document.children().flat_map(Record::children).flat_map(with_its_fonts) {
            match record.kind {
                FONT => deck.fonts.push(utf16(record.body).split('\0').next().and_then(SymbolFont::named)),
                LINK => {
                    deck.links.extend(record.child(LINK_ID).and_then(|id| id.body.u32_at(0)).zip(string(record, 1)))
                }
                kind if OBJECTS.contains(&kind) => {
                    let id = record.child(OBJECT_ID).and_then(|id| id.body.u32_at(8));
                    deck.programs.extend(id.map(|id| (id, string(record, 2).unwrap_or_default())));
                }
                _ => {}
            }
        }
        let mut owner = None;
        for record in later_records(document) {
            match record.kind {
                OWNER_OF_NUMBERINGS => owner = record.body.u32_at(0).map(|slide| (slide, record.instance.into())),
                NUMBERINGS => deck.numberings.extend(owner.take().map(|owner| (owner, record.body))),
                _ => {}
            }
        }
        for entry in pages(document, MASTERS) {
            let master = directory.take(entry.id_in_directory, MASTER).unwrap_or_default();
            for style in master.children().filter(|child| child.kind == MASTER_STYLE) {
                deck.bullets.insert((entry.id, style.instance), bullets_of_master(style.body, style.instance));
            }
            deck.masters.insert(entry.id, master);
        }
        deck
    }
}

/// The fonts lie one level deeper than the links and the objects.
fn with_its_fonts(record: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    [record].into_iter().chain(record.children().filter(move |_| record.kind == LIST_OF_FONTS))
}

pub fn pages(document: Record<'_>, list: u16) -> Vec<PageEntry<'_>> {
    let mut entries: Vec<PageEntry<'_>> = Vec::new();
    let lists = document.children().filter(|child| child.kind == LIST_OF_PAGES && child.instance == list);
    for record in lists.flat_map(Record::children) {
        if record.kind == PAGE_ENTRY {
            let field = |at| record.body.u32_at(at).unwrap_or_default();
            entries.push(PageEntry { id: field(12), id_in_directory: field(0), outline: Vec::new() });
        } else if let Some(entry) = entries.last_mut() {
            entry.outline.push(record);
        }
    }
    entries
}

/// What versions after PowerPoint 97 added to `record`. They wrap it up, so that the older one passes over it.
pub fn later_records(record: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    let wrappers = nested_records(record.body).filter(|inner| inner.kind == LATER_RECORDS && !inner.is_container);
    wrappers.flat_map(|wrapper| nested_records(wrapper.body))
}

/// One of the strings that a record holds.
pub fn string(record: Record<'_>, instance: u16) -> Option<String> {
    record.children().find(|child| child.kind == STRING && child.instance == instance).map(|child| utf16(child.body))
}
