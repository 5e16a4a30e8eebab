//! What a key that the configuration does not know was probably meant to be.

use bl_text::spelling::nearest;

use crate::options;

/// What `bl config init` writes.
pub const EXAMPLE: &str = include_str!("example.toml");

/// An ending for the message that refuses `key`, in a table that takes `known`. It may be empty.
pub fn for_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let meant = nearest(key, known);
    let is_another_spelling = meant.is_some_and(|meant| strip(meant) == strip(key) || meant.len() + 1 == key.len());
    match (meant, table_of(key)) {
        (None, Some(table)) => format!("; it belongs under [{table}]"),
        (Some(meant), Some(table)) if !is_another_spelling => {
            format!("; did you mean {meant}, or is it for [{table}]?")
        }
        (Some(meant), _) => format!("; did you mean {meant}?"),
        (None, None) if key.to_lowercase().contains("proxy") => "; give a proxy in the variable HTTPS_PROXY".into(),
        (None, None) => String::new(),
    }
}

fn strip(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], "")
}

/// Serde lists the known keys, each between backticks, after the unknown one.
pub fn for_serde_message(message: &str) -> String {
    let Some(rest) = message.strip_prefix("unknown field `") else { return String::new() };
    let Some((key, known)) = rest.split_once('`') else { return String::new() };
    for_key(key, known.split('`').skip(1).step_by(2))
}

/// The table that takes a common key.
fn table_of(key: &str) -> Option<&'static str> {
    if options::find(key).is_some_and(|spec| spec.is_in_file) {
        return Some("search");
    }
    let mut table = None;
    for line in EXAMPLE.lines().map(|line| line.trim_start_matches("# ")) {
        if line.starts_with("[source.") {
            table = Some("source.NAME");
        } else if line.starts_with('[') {
            table = Some(line.trim_matches(['[', ']']));
        } else if line.split_once(" = ").is_some_and(|(name, _)| name == key) {
            return table;
        }
    }
    None
}
