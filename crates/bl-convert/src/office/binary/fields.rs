//! Numbers and text in bytes. Each read gives `None` past the end, as any length in a file may be false.

use bl_types::{Failure, PageCause};
use encoding_rs::{Encoding, UTF_16LE, WINDOWS_1252};

/// Reads at a known offset.
pub trait ReadAt {
    fn part(&self, at: usize, length: usize) -> Option<&[u8]>;

    fn array_at<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        self.part(at, N)?.try_into().ok()
    }

    fn u8_at(&self, at: usize) -> Option<u8> {
        self.array_at(at).map(u8::from_le_bytes)
    }

    fn u16_at(&self, at: usize) -> Option<u16> {
        self.array_at(at).map(u16::from_le_bytes)
    }

    fn u32_at(&self, at: usize) -> Option<u32> {
        self.array_at(at).map(u32::from_le_bytes)
    }

    fn f64_at(&self, at: usize) -> Option<f64> {
        self.array_at(at).map(f64::from_le_bytes)
    }

    /// An offset, a length or a count of four bytes.
    fn size_at(&self, at: usize) -> Option<usize> {
        self.u32_at(at).map(|size| size as usize)
    }
}

impl ReadAt for [u8] {
    fn part(&self, at: usize, length: usize) -> Option<&[u8]> {
        self.get(at..)?.get(..length)
    }
}

/// Reads one field after another. It holds what is left.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.take(1)?.u8_at(0)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.take(2)?.u16_at(0)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.take(4)?.u32_at(0)
    }

    /// UTF-16 after a count of four bytes.
    pub fn wide_text(&mut self) -> Option<String> {
        let units = self.u32()? as usize;
        self.take(units.checked_mul(2)?).map(utf16)
    }
}

pub fn utf16(bytes: &[u8]) -> String {
    UTF_16LE.decode_without_bom_handling(bytes).0.into_owned()
}

/// The encoding of bytes in one of Windows' code pages.
pub fn code_page(number: u16) -> &'static Encoding {
    codepage::to_encoding(number).filter(|encoding| encoding.is_ascii_compatible()).unwrap_or(WINDOWS_1252)
}

pub fn damaged(fault: &str) -> Failure {
    Failure::of_page(PageCause::Damaged, format!("the document is broken: {fault}"))
}
