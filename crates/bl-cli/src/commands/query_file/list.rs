//! A query a line, or JSON Lines.

use bl_request::input::Search;
use bl_request::options::MAX_BUDGET;
use bl_request::tool;
use bl_types::Error;
use serde_json::{Map, Value};

use crate::console;
use crate::lines::{InputLine, Lines};

/// How far to look for the first line that is no comment.
const MAX_OPENING_LINES: usize = 1000;

/// Leaves out code fences, and the comments of JSON Lines. In a plain list, `# of moons` is a query.
pub fn without_wrapping(lines: Lines) -> Result<impl Iterator<Item = InputLine> + Send, String> {
    let mut lines = lines.filter(|line| !is_fence(text_of(line)));
    let mut opening = Vec::new();
    for line in lines.by_ref().take(MAX_OPENING_LINES) {
        let is_first_entry = !is_comment(text_of(&line));
        opening.push(line);
        if is_first_entry {
            break;
        }
    }
    let first_entry = opening.last().map_or("", text_of);
    if is_json_document(first_entry) {
        return Err("it is one JSON document, and a batch takes one object a line; jq -c '.[]' makes that".into());
    }
    let mut is_all_json = first_entry.starts_with('{');
    let mut has_told = false;
    Ok(opening.into_iter().chain(lines).filter(move |line| {
        let is_left_out = is_all_json && is_comment(text_of(line));
        is_all_json &= is_left_out || line.text.is_err() || text_of(line).starts_with('{');
        if is_left_out && !has_told {
            console::note(&format!("bl: comments are not searched for; line {} is the first", line.number));
            has_told = true;
        }
        !is_left_out
    }))
}

/// Leaves each fence's line empty, so that the others keep their numbers.
pub fn without_fences(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(|line| if is_fence(line) { "" } else { line }).collect();
    lines.join("\n")
}

fn text_of(line: &InputLine) -> &str {
    line.text.as_deref().unwrap_or_default()
}

fn is_fence(line: &str) -> bool {
    let is_open = line.starts_with("```") || line.starts_with("~~~");
    is_open && line.trim_start_matches(['`', '~', ' ']).chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

/// `#include` is not one.
fn is_comment(line: &str) -> bool {
    let has_hash = line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    has_hash || line.starts_with("//") || line.starts_with("/*") && line.ends_with("*/")
}

fn is_json_document(first_line: &str) -> bool {
    let start: String = first_line.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    matches!(start.as_str(), "[" | "{" | "[{")
        || bl_text::json::parse::<Vec<String>>(first_line).is_ok_and(|queries| !queries.is_empty())
}

pub fn search(line: &str, base: &Search, id: &mut Value) -> Result<Search, Error> {
    if !line.starts_with('{') {
        return Ok(base.with_query(line));
    }
    let mut arguments: Map<String, Value> = bl_text::json::parse(line).map_err(|error| {
        Error::request(format!(r#"a line that begins with {{ must be JSON, such as {{"keyword": "…"}}: {error}"#))
    })?;
    *id = arguments.remove("id").unwrap_or_default();
    Ok(Search { input: tool::read(&arguments, base.input.clone(), MAX_BUDGET)? })
}
