//! A file of queries into searches.

use std::path::Path;

use bl_request::input::Search;
use bl_request::tool;
use bl_wire::Error;
use serde::Serialize;
use serde_json::{Map, Value};

use super::pipeline::Item;
use crate::lines::{Line, Lines};

/// More than the longest query takes in any script, even escaped.
pub const MAX_LINE_BYTES: usize = 128 << 10;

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

/// `base` holds the options that a line does not set.
pub fn searches(path: &Path, base: Search) -> Result<impl Iterator<Item = Item<Place>> + use<>, Error> {
    let lines = Lines::open(path, MAX_LINE_BYTES)?;
    Ok(lines.map(move |line| item(line, &base)))
}

fn item(line: Line, base: &Search) -> Item<Place> {
    let mut place = Place { line: line.number, id: Value::Null, request_id: None, follows_done_line: false };
    match line.text.and_then(|text| search(&text, base, &mut place.id)) {
        Ok(search) => Item::new(place, search),
        Err(refusal) => Item { tag: place, search: base.clone(), refusal: Some(refusal) },
    }
}

fn search(line: &str, base: &Search, id: &mut Value) -> Result<Search, Error> {
    if !line.starts_with('{') {
        return Ok(base.with_query(line));
    }
    let mut arguments: Map<String, Value> = serde_json::from_str(line).map_err(|error| {
        Error::request(format!(r#"a line that begins with {{ must be JSON, such as {{"keyword": "…"}}: {error}"#))
    })?;
    *id = arguments.remove("id").unwrap_or_default();
    tool::search(&arguments, base)
}
