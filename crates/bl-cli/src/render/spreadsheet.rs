//! A batch's reports as CSV.

use bl_types::Report;
use csv::{QuoteStyle, WriterBuilder};
use serde_json::Value;

/// Without the BOM, Excel reads the file in the system's own encoding.
pub const HEADING: &str = "\u{feff}line,id,query,outcome,title,url,snippet,published_at\n";
/// A spreadsheet runs a cell that begins with one of these.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A spreadsheet rounds a longer number.
const DIGITS_KEPT: usize = 15;

/// A row for each result, or one row if there is none.
pub fn rows(line: u64, id: &Value, report: &Report) -> String {
    let mut found = Vec::new();
    for result in &report.results {
        found.push([&result.title, &result.url, &result.snippet, result.published_at.as_deref().unwrap_or_default()]);
    }
    if found.is_empty() {
        found.push([""; 4]);
    }
    let line = line.to_string();
    let id = id_text(id);
    // Quotes keep a cell whole where the spreadsheet expects another separator.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(Vec::new());
    for result in found {
        let cells = [&line, &id, &report.query, report.outcome.name()].into_iter().chain(result);
        writer.write_record(cells.map(as_text)).expect("rows of one length can always be written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory can always be written")).into_owned()
}

pub fn is_heading(line: &str) -> bool {
    line == HEADING.trim_matches(['\u{feff}', '\n'])
}

fn id_text(id: &Value) -> String {
    match id {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A leading apostrophe is how a spreadsheet is told that a cell is text.
fn as_text(cell: &str) -> String {
    let is_number = cell.len() > 1 && cell.bytes().all(|byte| byte.is_ascii_digit());
    let would_lose_digits = is_number && (cell.starts_with('0') || cell.len() > DIGITS_KEPT);
    if would_lose_digits || cell.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
