//! What a PDF says of itself, without the stand-ins that programs write where the author gave nothing.

use bl_document::About;
use bl_text::dates::Published;
use bl_text::plain::{from_markup, one_line};
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{DateTime, Dict, Stream};
use jiff::Timestamp;
use jiff::tz::Offset;

use super::strings::{self, text_at};
use crate::pdf::signs::{UNKNOWN, is_file_name};

/// In lower case, and without digits.
const STAND_INS: [&str; 24] = [
    "",
    "untitled",
    "untitled document",
    "no title",
    "title",
    "document",
    "slide",
    "presentation",
    "powerpoint presentation",
    "book",
    "sheet",
    "layout",
    "print",
    "none",
    "null",
    "unknown",
    "anonymous",
    "author",
    "admin",
    "administrator",
    "user",
    "owner",
    "无标题",
    "微软用户",
];
/// These are followed by the name of a file.
const PRINTERS: [&str; 4] = ["Microsoft Word - ", "Microsoft PowerPoint - ", "Microsoft Excel - ", "Microsoft Office "];

pub fn of(pdf: &Pdf, catalog: &Dict<'_>, now: Timestamp) -> About {
    let info = pdf.metadata();
    // Newer files may have only this.
    let xmp = catalog
        .get::<Stream<'_>>("Metadata")
        .and_then(|stream| Some(strings::text(&stream.decoded_data().ok()?)))
        .unwrap_or_default();
    let name = |stated: Option<&[u8]>, element: &str| {
        stated
            .map(|bytes| one_line(&strings::text(bytes)))
            .into_iter()
            .chain(value_in(&xmp, element))
            .find(|name| is_real(name))
    };
    let date = |stated: Option<DateTime>, element: &str| {
        let date = Published::parse(&stated.map(iso).or_else(|| value_in(&xmp, element))?, now)?;
        let tomorrow = Offset::UTC.to_datetime(now).date().tomorrow().ok()?;
        // An earlier date is that of a clock that was never set.
        (date.date().year() > 1980 && date.date() <= tomorrow).then(|| date.iso())
    };
    let is_tag = |tag: &String| {
        let language = tag.split('-').next().unwrap_or_default();
        (2..=3).contains(&language.len())
            && tag.len() <= 35
            && tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    About {
        title: name(info.title.as_deref(), "dc:title"),
        author: name(info.author.as_deref(), "dc:creator"),
        language: text_at(catalog, "Lang").filter(is_tag),
        published_at: date(info.creation_date, "xmp:CreateDate"),
        modified_at: date(info.modification_date, "xmp:ModifyDate"),
        next_page: None,
    }
}

fn is_real(name: &str) -> bool {
    let bare = name.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_printed_file = PRINTERS.iter().any(|printer| name.starts_with(printer));
    let is_a_code = name.chars().count() < 2 || !name.contains(' ') && name.contains(['_', '\\']);
    !STAND_INS.contains(&&*bare) && !is_printed_file && !is_a_code && !is_file_name(name) && !name.contains(UNKNOWN)
}

/// The day alone, as the hour at which a file was saved says nothing of its text.
fn iso(date: DateTime) -> String {
    format!("{:04}-{:02}-{:02}", date.year, date.month, date.day)
}

/// Several authors are joined by commas. Of a title in several languages, the first is taken.
fn value_in(xmp: &str, element: &str) -> Option<String> {
    let (_, rest) = xmp.split_once(&format!("<{element}>"))?;
    let (inner, _) = rest.split_once(&format!("</{element}>"))?;
    let values = inner.split("</rdf:li>").map(|item| from_markup(item.rsplit('>').next().unwrap_or_default()));
    let most = if inner.contains("<rdf:Alt") { 1 } else { usize::MAX };
    Some(Vec::from_iter(values.filter(|value| !value.is_empty()).take(most)).join(", "))
}
