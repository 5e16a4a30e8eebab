//! A ZIP archive, whose parts are unpacked within the limits.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{Cursor, Read};

use bl_text::decode;
use bl_types::{Failure, PageCause};
use zip::ZipArchive;
use zip::result::ZipError;

use super::limits::{MAX_PART_BYTES, MAX_PARTS, MAX_TOTAL_BYTES, too_large};
use super::xml::Element;

pub struct Package<'a> {
    archive: RefCell<ZipArchive<Cursor<&'a [u8]>>>,
    /// Each part's place in the archive, by its [`key`].
    places: HashMap<String, usize>,
    unpacked_bytes: Cell<u64>,
    had_invalid_text: Cell<bool>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Failure> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| {
            Failure::of_page(PageCause::Damaged, "it is an archive or a document that is broken or cut short")
        })?;
        if archive.len() > MAX_PARTS {
            return Err(too_large(&format!("it has over {MAX_PARTS} parts")));
        }
        let places =
            (0..archive.len()).filter_map(|place| Some((key(archive.name_for_index(place)?), place))).collect();
        Ok(Self {
            archive: RefCell::new(archive),
            places,
            unpacked_bytes: Cell::new(0),
            had_invalid_text: Cell::new(false),
        })
    }

    pub fn has(&self, part: &str) -> bool {
        self.places.contains_key(&key(part))
    }

    /// A part that is absent is `damaged`.
    pub fn bytes(&self, part: &str) -> Result<Vec<u8>, Failure> {
        let damaged = |fault: &str| Failure::of_page(PageCause::Damaged, format!("the document's part {part} {fault}"));
        let place = *self.places.get(&key(part)).ok_or_else(|| damaged("is missing"))?;
        let mut archive = self.archive.borrow_mut();
        let file = archive.by_index(place).map_err(|fault| match fault {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
            _ => damaged(&format!("cannot be unpacked: {fault}")),
        })?;
        self.check_room_for(file.size())?;
        let mut bytes = Vec::with_capacity(file.size() as usize);
        // The size that it declares may be false.
        let outcome = file.take(MAX_PART_BYTES + 1).read_to_end(&mut bytes);
        self.check_room_for(bytes.len() as u64)?;
        self.unpacked_bytes.set(self.unpacked_bytes.get() + bytes.len() as u64);
        outcome.map_err(|fault| damaged(&format!("cannot be unpacked: {fault}")))?;
        Ok(bytes)
    }

    /// Decoded as its BOM or its markup declares.
    pub fn text(&self, part: &str) -> Result<String, Failure> {
        let bytes = self.bytes(part)?;
        let (text, had_errors) = decode::checked(&bytes, None, None);
        self.had_invalid_text.update(|before| before || had_errors);
        Ok(text.into_owned())
    }

    /// Whether any [`Self::text`] so far had bytes that are not valid in its encoding.
    pub fn had_invalid_text(&self) -> bool {
        self.had_invalid_text.get()
    }

    /// The part's root. For a part that may be huge, give its [`Self::text`] to an `XmlStream`.
    pub fn xml(&self, part: &str) -> Result<Element, Failure> {
        Element::parse(&self.text(part)?)
    }

    /// An empty element if the part is absent.
    pub fn xml_if_any(&self, part: &str) -> Result<Element, Failure> {
        if self.has(part) { self.xml(part) } else { Ok(Element::default()) }
    }

    /// Reads an archive that one of its parts holds. The two share the limit on all that is unpacked.
    pub fn with_inner<T>(
        &self,
        bytes: &[u8],
        read: impl FnOnce(&Package<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let inner = Package::open(bytes)?;
        inner.unpacked_bytes.set(self.unpacked_bytes.get());
        let outcome = read(&inner);
        self.unpacked_bytes.set(inner.unpacked_bytes.get());
        outcome
    }

    fn check_room_for(&self, bytes: u64) -> Result<(), Failure> {
        if bytes > MAX_PART_BYTES {
            return Err(too_large(&format!("a part unpacks to over {} MiB", MAX_PART_BYTES >> 20)));
        }
        if self.unpacked_bytes.get() + bytes > MAX_TOTAL_BYTES {
            return Err(too_large(&format!("it unpacks to over {} MiB", MAX_TOTAL_BYTES >> 20)));
        }
        Ok(())
    }
}

pub fn encrypted() -> Failure {
    Failure::of_page(PageCause::UnsupportedType, "the document is encrypted")
}

/// Programs differ in the case of a part's name, in its slashes, and in whether they escape it.
fn key(part: &str) -> String {
    let name = percent_encoding::percent_decode_str(part).decode_utf8_lossy();
    name.replace('\\', "/").trim_start_matches('/').to_lowercase()
}

/// The part that `target` names, as seen from the part `from`.
pub fn resolve(from: &str, target: &str) -> String {
    let target = target.split('#').next().unwrap_or_default().replace('\\', "/");
    let mut path: Vec<_> = if target.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    path.pop();
    for step in target.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}
