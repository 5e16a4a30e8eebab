//! The lines that earlier outputs have as `ok`.

use std::path::PathBuf;

use bl_request::query;
use bl_text::digest;
use bl_wire::{Error, Outcome, Status, Warning, WarningCode};
use serde::Deserialize;
use serde_json::Value;

use crate::commands::query_file::Place;
use crate::lines::Lines;
use crate::render::spreadsheet;

const MAX_REPORT_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
struct Earlier {
    line: u64,
    #[serde(default)]
    id: Value,
    status: Status,
    #[serde(default)]
    warnings: Vec<Warning>,
    /// The first release wrote none.
    request_id: Option<String>,
    /// A brief report has none.
    query_id: Option<String>,
}

/// A fingerprint of each, sorted. It is made from the best that its output holds.
pub struct Done(Vec<u64>);

fn fingerprint(line: u64, id: &Value, search_id: Option<&str>) -> u64 {
    digest::number([&*line.to_string(), &id.to_string(), search_id.unwrap_or_default()]) as u64
}

/// A table has no more than its cells to know a search by.
fn row_fingerprint(line: &str, id: &str, query: &str) -> u64 {
    digest::number(["row", line, id, query]) as u64
}

/// Of a row that `--format csv` wrote, if its search did not fail. A cut row is not one.
fn done_row(text: &str) -> Option<u64> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let row = reader.records().next()?.ok()?;
    let is_ok = [Outcome::Results, Outcome::NoResults].iter().any(|outcome| row.get(3) == Some(outcome.name()));
    if is_ok && row.len() == 8 { Some(row_fingerprint(&row[0], &row[1], &row[2])) } else { None }
}

impl Done {
    pub fn read(outputs: &[PathBuf]) -> Result<Self, Error> {
        let mut done = Vec::new();
        for path in outputs {
            let mut reports = 0;
            let mut others = 0;
            let mut is_table = false;
            for line in Lines::open(path, MAX_REPORT_BYTES)? {
                let text = line.text.unwrap_or_default();
                is_table |= text == spreadsheet::HEADING.trim_matches(['\u{feff}', '\n']);
                if is_table {
                    done.extend(done_row(&text));
                    continue;
                }
                let Ok(earlier) = serde_json::from_str::<Earlier>(&text) else {
                    // A killed run may leave a cut line. Its query is simply asked again.
                    others += 1;
                    continue;
                };
                reports += 1;
                if earlier.status == Status::Ok && !WarningCode::Simulated.is_among(&earlier.warnings) {
                    let search_id = earlier.request_id.or(earlier.query_id);
                    done.push(fingerprint(earlier.line, &earlier.id, search_id.as_deref()));
                }
            }
            if reports == 0 && others > 1 {
                return Err(Error::file(format!("--resume: {} holds no reports of a batch", path.display())));
            }
        }
        done.sort_unstable();
        Ok(Self(done))
    }

    /// A line that has been edited since is not done.
    pub fn has(&self, place: &Place, raw_query: &str) -> bool {
        if self.0.is_empty() || place.request_id.is_none() {
            return false;
        }
        let Ok((query, _)) = query::validate(raw_query) else { return false };
        let query_id = query::id(&query);
        let search_ids = [place.request_id.as_deref(), Some(&query_id), None];
        let id_cell = spreadsheet::as_text(&spreadsheet::id_text(&place.id));
        let as_row = row_fingerprint(&place.line.to_string(), &id_cell, &spreadsheet::as_text(&query));
        let as_reports = search_ids.map(|id| fingerprint(place.line, &place.id, id));
        as_reports.iter().chain([&as_row]).any(|known| self.0.binary_search(known).is_ok())
    }
}
