//! Makes a copy of an Office file or an EPUB in which what the library would lose is written out as text.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::runs::{in_html, in_runs, in_word};

/// The library refuses a larger part itself.
const MAX_PART_BYTES: u64 = 128 << 20;

/// `None` if it is no ZIP archive or has none. The library then reads the file itself, and names what is wrong with it.
pub fn written_out(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut has_any = false;
    for place in 0..archive.len() {
        let name = archive.name_for_index(place)?.to_owned();
        match mended_part(&mut archive, &name) {
            Some(text) => {
                has_any = true;
                copy.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
                    .ok()?;
                copy.write_all(text.as_bytes()).ok()?;
            }
            None => copy.raw_copy_file(archive.by_index_raw(place).ok()?).ok()?,
        }
    }
    copy.finish().ok().filter(|_| has_any).map(Cursor::into_inner)
}

/// `None` if it stays as it is.
fn mended_part(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str) -> Option<String> {
    let mend: fn(&str) -> String = match name.split_once('/') {
        _ if name.ends_with("html") || name.ends_with(".htm") => in_html,
        _ if !name.ends_with(".xml") => return None,
        Some(("word", _)) => in_word,
        Some(("ppt", _)) => |xml| in_runs(xml, "a:"),
        Some(("xl", "sharedStrings.xml")) => |xml| in_runs(xml, ""),
        _ => return None,
    };
    let text = text_of(archive, name)?;
    Some(mend(&text)).filter(|mended| *mended != text)
}

/// How many of a workbook's formulas were saved without their values, as programs other than Excel save them.
pub fn formulas_without_values(bytes: &[u8]) -> usize {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return 0 };
    let sheets: Vec<_> =
        archive.file_names().filter(|name| name.starts_with("xl/worksheets/")).map(str::to_owned).collect();
    let count_in = |xml: String| {
        ["</f><v></v>", "</f><v/>", "</f><v />", "</f></c>"].iter().map(|end| xml.matches(end).count()).sum::<usize>()
    };
    sheets.iter().filter_map(|name| text_of(&mut archive, name)).map(count_in).sum()
}

fn text_of(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str) -> Option<String> {
    let mut text = String::new();
    archive.by_name(name).ok()?.take(MAX_PART_BYTES).read_to_string(&mut text).ok()?;
    (text.len() < MAX_PART_BYTES as usize).then_some(text)
}
