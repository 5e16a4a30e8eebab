//! The container of Office before 2007, which holds named streams as a folder holds files.
//!
//! Many programs write its counts and the order of its names wrongly, and Office opens their files. So neither is checked.

use std::collections::{HashMap, HashSet};

use bl_types::{Failure, PageCause};

use super::fields::{ReadAt, damaged, utf16};
use super::sectors::{Sectors, table_of};
use super::summary;
use crate::office::package::encrypted;
use crate::office::properties::Stated;

const HEAD_BYTES: usize = 512;
const ENTRY_BYTES: usize = 128;
const SMALL_SECTOR_BYTES: usize = 64;
/// A shorter stream is in small sectors, which lie in the root's own stream.
const LARGE_STREAM_BYTES: usize = 4096;
/// A presentation that was saved for two versions has the newer one in this folder.
const NEWER_VERSION: &str = "pp97_dualstorage";

pub struct Compound<'a> {
    bytes: &'a [u8],
    sector_bytes: usize,
    table: Vec<u8>,
    small_sectors: Vec<u8>,
    small_table: Vec<u8>,
    /// By their names in lower case.
    entries: HashMap<String, CompoundEntry>,
}

/// A stream or a folder.
#[derive(Clone, Copy)]
struct CompoundEntry {
    first_sector: u32,
    length: usize,
    /// The entries of a folder are a tree. These are indexes of entries.
    siblings: [u32; 2],
    child: u32,
}

#[derive(Clone, Copy)]
pub enum Program {
    Word,
    Excel,
    PowerPoint,
}

const MAIN_STREAMS: [(&str, Program); 4] = [
    ("WordDocument", Program::Word),
    ("PowerPoint Document", Program::PowerPoint),
    ("Workbook", Program::Excel),
    ("Book", Program::Excel),
];

impl<'a> Compound<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Failure> {
        Self::with_its_entries(bytes).ok_or_else(|| damaged("it is cut short, or its list of streams is missing"))
    }

    fn with_its_entries(file: &'a [u8]) -> Option<Self> {
        let head = file.get(..HEAD_BYTES)?;
        let size = 1 << head.u16_at(30).filter(|shift| matches!(shift, 9 | 12))?;
        let bytes = file.get(size..)?;
        let table = table_of(head, &Sectors { bytes, size, table: &[] });
        let sectors = Sectors { bytes, size, table: &table };
        let list = sectors.chain(head.u32_at(48)?);
        let (_, root) = entry(&list, 0)?;
        let mut entries = entries_in(root, &list)?;
        if let Some(folder) = entries.get(NEWER_VERSION) {
            entries = entries_in(*folder, &list)?;
        }
        let (small_sectors, small_table) = (sectors.chain(root.first_sector), sectors.chain(head.u32_at(60)?));
        Some(Self { bytes, sector_bytes: size, table, small_sectors, small_table, entries })
    }

    /// Whose document it is, and that program's own stream.
    pub fn main_stream(&self) -> Result<(Program, Vec<u8>), Failure> {
        // A newer file with a password is put in this container, beside a document that only says so.
        if self.has("EncryptedPackage") {
            return Err(encrypted());
        }
        let Some((name, program)) = MAIN_STREAMS.into_iter().find(|(name, _)| self.has(name)) else {
            return Err(Failure::of_page(PageCause::UnsupportedType, "it is a document of no known kind"));
        };
        Ok((program, self.stream(name)?))
    }

    /// Properties that cannot be read are none, as no text is lost with them.
    pub fn summary(&self) -> Stated {
        summary::of(&self.stream("\u{5}SummaryInformation").unwrap_or_default())
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&name.to_lowercase())
    }

    pub fn stream(&self, name: &str) -> Result<Vec<u8>, Failure> {
        let entry = self.entries.get(&name.to_lowercase());
        let entry = entry.ok_or_else(|| damaged(&format!("its stream {name} is missing")))?;
        let sectors = if entry.length < LARGE_STREAM_BYTES {
            Sectors { bytes: &self.small_sectors, size: SMALL_SECTOR_BYTES, table: &self.small_table }
        } else {
            Sectors { bytes: self.bytes, size: self.sector_bytes, table: &self.table }
        };
        let mut bytes = sectors.chain(entry.first_sector);
        if bytes.len() < entry.length {
            return Err(damaged(&format!("its stream {name} is cut short")));
        }
        bytes.truncate(entry.length);
        Ok(bytes)
    }
}

/// With its name in lower case.
fn entry(list: &[u8], index: u32) -> Option<(String, CompoundEntry)> {
    let bytes = list.part((index as usize).checked_mul(ENTRY_BYTES)?, ENTRY_BYTES)?;
    let name = utf16(&bytes[..64]).split('\0').next()?.to_lowercase();
    let (siblings, child) = ([bytes.u32_at(68)?, bytes.u32_at(72)?], bytes.u32_at(76)?);
    Some((name, CompoundEntry { first_sector: bytes.u32_at(116)?, length: bytes.size_at(120)?, siblings, child }))
}

/// `None` if the list lacks one of them.
fn entries_in(folder: CompoundEntry, list: &[u8]) -> Option<HashMap<String, CompoundEntry>> {
    const NO_ENTRY: u32 = u32::MAX;
    let (mut due, mut seen) = (vec![folder.child], HashSet::from([NO_ENTRY]));
    let mut entries = HashMap::new();
    while let Some(index) = due.pop() {
        if seen.insert(index) {
            let (name, entry) = entry(list, index)?;
            due.extend(entry.siblings);
            entries.insert(name, entry);
        }
    }
    Some(entries)
}
