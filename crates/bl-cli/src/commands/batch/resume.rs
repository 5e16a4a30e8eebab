//! The lines that earlier outputs have as `ok`.

use std::path::PathBuf;

use bl_request::query;
use bl_text::digest;
use bl_types::{Error, Status, Warning, WarningCode};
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

impl Done {
    pub fn read(outputs: &[PathBuf]) -> Result<Self, Error> {
        let mut done = Vec::new();
        for path in outputs {
            let mut reports = 0;
            let mut others = 0;
            for line in Lines::open(path, MAX_REPORT_BYTES)? {
                if line.text.as_ref().is_ok_and(|text| spreadsheet::is_heading(text)) {
                    let why = "is CSV, which does not say what each search asked for; resume from json or brief";
                    return Err(Error::file(format!("--resume: {} {why}", path.display())));
                }
                let Some(earlier) = line.text.ok().and_then(|text| serde_json::from_str::<Earlier>(&text).ok()) else {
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
        let query_id = query::validate(raw_query).ok().map(|(query, _)| query::id(&query));
        let search_ids = [place.request_id.as_deref(), query_id.as_deref(), None];
        search_ids.into_iter().any(|id| self.0.binary_search(&fingerprint(place.line, &place.id, id)).is_ok())
    }
}
