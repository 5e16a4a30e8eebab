//! The rows that Next's app router streams to its scripts, which describe the page's elements.

use std::collections::HashMap;

use bl_document::Piece;
use bl_text::css;
use bl_text::html::HtmlPage;
use html_escape::{encode_double_quoted_attribute, encode_text};
use serde_json::{Deserializer, Value};

use super::prose::Texts;

const MAX_DEPTH: usize = 200;

/// The elements as HTML.
pub fn markup(page: &HtmlPage) -> Option<String> {
    let rows = rows(page);
    let mut ids: Vec<_> = rows.iter().filter(|(_, row)| !row.is_string()).map(|(id, _)| *id).collect();
    ids.sort_unstable();
    let mut writer = FlightWriter { rows, markup: String::new() };
    // A row is written where another refers to it, and the first rows refer to the later ones.
    for id in ids {
        if let Some(row) = writer.rows.remove(&id) {
            writer.write(&row, false, 0);
        }
    }
    (!writer.markup.is_empty()).then_some(writer.markup)
}

/// An article that is passed to a component as data.
pub fn pieces(page: &HtmlPage) -> Vec<Piece> {
    let mut rows = Vec::from_iter(rows(page));
    rows.sort_by_key(|(id, _)| *id);
    let mut texts = Texts::default();
    for (id, row) in &rows {
        match row {
            Value::String(text) => texts.add(&id.to_string(), text),
            _ => texts.add_from(row, ""),
        }
    }
    texts.article()
}

/// By their numbers. A row is `ID:JSON` up to the line's end, or `ID:TLENGTH,TEXT`, with both numbers in hexadecimal.
fn rows(page: &HtmlPage) -> HashMap<u32, Value> {
    let stream = stream(page);
    let mut rows = HashMap::new();
    let mut rest = stream.as_str();
    while let Some((id, payload)) = rest.split_once(':') {
        let row;
        (row, rest) = match raw_text(payload) {
            Some((text, after)) => (Some(text.into()), after),
            None => {
                let (line, after) = payload.split_once('\n').unwrap_or((payload, ""));
                (bl_text::json::parse::<Value>(line).ok().filter(|row| !row.is_string()), after)
            }
        };
        if let (Ok(id), Some(row)) = (u32::from_str_radix(id.trim(), 16), row) {
            rows.insert(id, row);
        }
    }
    rows
}

fn raw_text(payload: &str) -> Option<(&str, &str)> {
    let rest = payload.strip_prefix('T')?;
    let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
    rest[digits..].strip_prefix(',')?.split_at_checked(usize::from_str_radix(&rest[..digits], 16).ok()?)
}

/// A row may be split between two scripts, so their strings are joined first.
fn stream(page: &HtmlPage) -> String {
    let mut stream = String::new();
    for script in page.root().select(css!("script")) {
        let code: String = script.text().collect();
        for call in code.split("__next_f.push(").skip(1) {
            if let Some(Ok((1, part))) = Deserializer::from_str(call).into_iter::<(u8, String)>().next() {
                stream.push_str(&part);
            }
        }
    }
    stream
}

struct FlightWriter {
    /// A row is taken out when it is written, so that references cannot make a circle.
    rows: HashMap<u32, Value>,
    markup: String,
}

impl FlightWriter {
    /// Strings are text only among an element's children. Elsewhere they are the router's own data.
    fn write(&mut self, value: &Value, is_child: bool, depth: usize) {
        if depth > MAX_DEPTH {
            return;
        }
        match value {
            Value::String(text) => match self.take_referred(text) {
                Some(row) => self.write(&row, is_child, depth + 1),
                // `$` begins a reference, and `$$` stands for a dollar sign.
                None if !is_child || text.starts_with('$') && !text.starts_with("$$") => {}
                None => self.markup.push_str(&encode_text(text.strip_prefix('$').unwrap_or(text))),
            },
            Value::Number(number) if is_child => self.markup.push_str(&number.to_string()),
            Value::Array(items) => match &items[..] {
                [mark, Value::String(tag), _, props, ..] if mark == "$" => self.write_element(tag, props, depth + 1),
                _ => {
                    for item in items {
                        self.write(item, is_child, depth + 1);
                    }
                }
            },
            Value::Object(fields) => {
                for field in fields.values() {
                    self.write(field, false, depth + 1);
                }
            }
            _ => {}
        }
    }

    fn write_element(&mut self, tag: &str, props: &Value, depth: usize) {
        let is_html = tag.bytes().all(|byte| byte.is_ascii_alphanumeric());
        // A component with a target is a link.
        let tag = if is_html { Some(tag) } else { props["href"].as_str().map(|_| "a") };
        if let Some(tag) = tag {
            self.markup.extend(["<", tag]);
            for (prop, name) in [("href", "href"), ("className", "class"), ("id", "id"), ("role", "role")] {
                if let Some(value) = props[prop].as_str() {
                    self.markup.extend([" ", name, "=\"", &encode_double_quoted_attribute(value), "\""]);
                }
            }
            self.markup.push_str(if props["hidden"] == true { " hidden>" } else { ">" });
        }
        if let Some(inner) = props["dangerouslySetInnerHTML"]["__html"].as_str() {
            let referred = self.take_referred(inner);
            self.markup.push_str(referred.as_ref().and_then(Value::as_str).unwrap_or(inner));
        }
        self.write(&props["children"], true, depth);
        if let Some(tag) = tag.filter(|tag| *tag != "br") {
            self.markup.extend(["</", tag, ">"]);
        }
    }

    fn take_referred(&mut self, reference: &str) -> Option<Value> {
        let id = reference.strip_prefix('$')?.trim_start_matches(['L', '@']);
        self.rows.remove(&u32::from_str_radix(id, 16).ok()?)
    }
}
