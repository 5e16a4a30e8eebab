//! A file of queries into searches.

mod cells;
mod list;
mod opening;
mod shape;
mod table;

use std::io::Cursor;
use std::path::Path;

use bl_engine::read_text;
use bl_request::input::Search;
use bl_types::Error;
use encoding_rs::Encoding;
use serde::Serialize;
use serde_json::Value;

use super::pipeline::Item;
use crate::args::FileLayout;
use crate::console;
use crate::lines::{InputLine, Lines, open_decoded};

/// More than the longest query takes in any script, even escaped.
pub const MAX_LINE_BYTES: usize = 128 << 10;
/// A table is read whole, as its last row can show that it is none.
const MAX_TABLE_BYTES: u64 = 64 << 20;

#[derive(Serialize)]
pub struct Place {
    pub line: u64,
    pub id: Value,
    /// What `--resume` knows the line's search by.
    pub request_id: Option<String>,
    /// `--resume` passed over the line before this one.
    #[serde(skip)]
    pub follows_done_line: bool,
}

type Items = Box<dyn Iterator<Item = Item<Place>> + Send>;

/// `base` holds the options that a line does not set.
pub fn searches(path: &Path, layout: &FileLayout, base: Search) -> Result<Items, Error> {
    let refused = |why: String| Error::file(format!("{} cannot be used: {why}", path.display()));
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ["xlsx", "xls", "ods", "numbers", "et"].iter().any(|workbook| extension == *workbook) {
        return Err(refused("it is a workbook; save its sheet as CSV".into()));
    }
    let input = open_decoded(path, layout.encoding.as_deref().map(encoding).transpose()?)?;
    if extension != "csv" && extension != "tsv" && layout.column.is_none() {
        let lines = list::without_wrapping(Lines::new(input, MAX_LINE_BYTES)).map_err(refused)?;
        let (opening, rest) = opening::split(Box::new(lines), !path.is_file());
        let texts: Vec<_> = opening.iter().filter_map(|line| line.text.as_deref().ok()).collect();
        table::check_list(&texts.join("\n")).map_err(refused)?;
        return Ok(listed(opening.into_iter().chain(rest), base));
    }
    let text = read_text(input, MAX_TABLE_BYTES).map_err(|error| match error.kind() {
        std::io::ErrorKind::InvalidData => refused(format!("{error}; for a Chinese Excel's file, give --encoding gbk")),
        _ => refused(error.to_string()),
    })?;
    let text = list::without_fences(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let Some(rows) = table::queries(&text, layout.column.as_deref()).map_err(refused)? else {
        console::note("bl: no column is headed query, so each whole line is a query; --column names another heading");
        let lines: Vec<_> = text.split('\n').map(cells::without_needed_quotes).collect();
        let lines = Lines::new(Cursor::new(lines.join("\n")), MAX_LINE_BYTES);
        return Ok(listed(list::without_wrapping(lines).map_err(refused)?, base));
    };
    Ok(Box::new(rows.into_iter().map(move |row| {
        let search = row.query.map(|query| base.with_query(&query));
        item(row.line, row.id.into(), search, &base)
    })))
}

fn encoding(label: &str) -> Result<&'static Encoding, Error> {
    let unknown = || Error::request(format!("--encoding must be one such as gbk, big5 or shift_jis, not {label:?}"));
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
}

fn listed(lines: impl Iterator<Item = InputLine> + Send + 'static, base: Search) -> Items {
    Box::new(lines.map(move |line| {
        let mut id = Value::Null;
        let search = line.text.and_then(|text| list::search(&text, &base, &mut id));
        item(line.number, id, search, &base)
    }))
}

fn item(line: u64, id: Value, search: Result<Search, Error>, base: &Search) -> Item<Place> {
    let place = Place { line, id, request_id: None, follows_done_line: false };
    match search {
        Ok(search) => Item::new(place, search),
        Err(refusal) => Item { tag: place, search: base.clone(), refusal: Some(refusal) },
    }
}
