//! The lines that earlier outputs have as `ok`.

use std::path::PathBuf;

use bl_core::failure::Refusal;
use bl_core::report::Status;
use bl_core::request::query;
use serde::Deserialize;

use crate::lines::Lines;

const MAX_REPORT_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
struct Earlier {
    line: u32,
    status: Status,
    /// A brief report has none.
    query_id: Option<String>,
}

/// Each line's number and its query's id, sorted.
pub struct Done(Vec<(u32, Option<u32>)>);

impl Done {
    pub fn read(outputs: &[PathBuf]) -> Result<Self, Refusal> {
        let mut done = Vec::new();
        for path in outputs {
            let (mut reports, mut others) = (0, 0);
            for line in Lines::open(path, MAX_REPORT_BYTES)? {
                let Some(earlier) = line.text.ok().and_then(|text| serde_json::from_str::<Earlier>(&text).ok()) else {
                    // A killed run may leave a cut line. Its query is simply asked again.
                    others += 1;
                    continue;
                };
                reports += 1;
                let id = earlier.query_id.as_deref().and_then(as_number);
                done.extend((earlier.status == Status::Ok).then_some((earlier.line, id)));
            }
            if reports == 0 && others > 1 {
                return Err(Refusal(format!("--resume: {} holds no reports of a batch", path.display())));
            }
        }
        done.sort_unstable();
        Ok(Self(done))
    }

    /// A line whose query has been edited since is not done.
    pub fn has(&self, line: u64, raw_query: &str) -> bool {
        let Some(line) = u32::try_from(line).ok().filter(|_| !self.0.is_empty()) else { return false };
        let id = query::validate(raw_query).ok().and_then(|(query, _)| as_number(&query::id(&query)));
        [id, None].iter().any(|id| self.0.binary_search(&(line, *id)).is_ok())
    }
}

fn as_number(id: &str) -> Option<u32> {
    u32::from_str_radix(id, 16).ok()
}
