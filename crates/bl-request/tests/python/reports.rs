//! `_reports.py`: a dataclass for each struct in a report, and a `Literal` for each enum.

use std::collections::BTreeSet;

use bl_request::verbs::{VERBS, Verb};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use crate::classes::{EXAMPLES, RENAMED, REWORDED, UNNAMED, entry};
use crate::{INDENT, WIDTH, escaped, wrapped};

const IMPORTS: &str = r#""""The reports, with the JSON's own fields."""

from dataclasses import dataclass, field
from typing import Literal

from ._reading import BaseReport
"#;

macro_rules! report_types {
    ($(#[doc = $summary:literal] $name:ident($input:ident) -> $report:ident $(if $feature:literal)? {
        $($details:tt)*
    })*) => {
        /// In the order of `VERBS`.
        const REPORT_NAMES: &[&str] = &[$(stringify!($report)),*];

        fn schemas() -> Map<String, Value> {
            let mut types = SchemaSettings::draft2020_12().for_serialize().into_generator();
            $(types.subschema_for::<bl_types::$report>();)*
            types.take_definitions(true)
        }
    };
}

bl_request::each_verb!(report_types);

pub fn report_of(verb: &Verb) -> &'static str {
    REPORT_NAMES[VERBS.iter().position(|known| *known == verb).unwrap()]
}

pub fn report_names() -> Vec<&'static str> {
    BTreeSet::from_iter(REPORT_NAMES.iter().copied()).into_iter().collect()
}

pub struct Module {
    pub text: String,
    pub public_names: Vec<String>,
    schemas: Map<String, Value>,
}

impl Module {
    pub fn generate() -> Self {
        let mut module = Self { text: IMPORTS.to_owned(), public_names: Vec::new(), schemas: schemas() };
        module.define("Outcome", "");
        for verb in VERBS {
            module.define(report_of(verb), &format!("bl_search.{}({})", verb.name, verb.python_example));
        }
        module.text += &format!("\n\nAnyReport = {}\n", report_names().join(" | "));
        module
    }

    /// Writes the type unless that is done, after all that it uses, and returns its annotation. `path` is an
    /// expression that has this type.
    fn define(&mut self, rust_name: &str, path: &str) -> String {
        if let Some(annotation) = entry(&UNNAMED, rust_name) {
            return annotation.to_owned();
        }
        let name = entry(&RENAMED, rust_name).unwrap_or(rust_name).to_owned();
        if !self.public_names.contains(&name) {
            self.public_names.push(name.clone());
            let schema = self.schemas[rust_name].clone();
            let is_class = schema.get("properties").is_some();
            let definition = if is_class { self.class(&name, &schema, path) } else { self.literal(&name, &schema) };
            // The formatter wants two empty lines on both sides of a class.
            let follows_class = self.text.lines().last().is_some_and(|line| line.starts_with(INDENT));
            self.text += if is_class || follows_class { "\n\n" } else { "\n" };
            self.text += &definition;
        }
        name
    }

    fn literal(&mut self, name: &str, schema: &Value) -> String {
        let mut text = format!("{name} = Literal[\n");
        for variant in variants(schema) {
            let value = match referred(variant) {
                Some(other) => self.define(other, ""),
                None => variant["const"].to_string(),
            };
            text += &format!("{INDENT}{value},\n");
        }
        text + "]\n" + &docstring(entry(&REWORDED, name).unwrap_or(description(schema)), &[], "")
    }

    fn class(&mut self, name: &str, schema: &Value, path: &str) -> String {
        let base = if REPORT_NAMES.contains(&name) { "(BaseReport)" } else { "" };
        let where_it_is = format!("print({path})");
        let where_it_is = [where_it_is.as_str()];
        let example = entry(&EXAMPLES, name).unwrap_or(&where_it_is);
        let mut text = format!("@dataclass(frozen=True, kw_only=True)\nclass {name}{base}:\n");
        text += &docstring(description(schema), example, INDENT);
        text += "\n";

        // Only this list keeps the order of the Rust type.
        let required: Vec<_> = items(&schema["required"]).iter().filter_map(Value::as_str).collect();
        let all = schema["properties"].as_object().unwrap().keys().map(String::as_str);
        for field in required.iter().copied().chain(all.filter(|field| !required.contains(field))) {
            let property = &schema["properties"][field];
            let annotation = self.annotation(property, &format!("{path}.{field}"));
            let is_needed = required.contains(&field) && property.get("default").is_none();
            let declaration = if is_needed { annotation } else { with_default(&annotation) };
            text += &format!("{INDENT}{field}: {declaration}\n");
            text += &docstring(&self.help(&format!("{name}.{field}"), property), &[], INDENT);
        }
        text
    }

    fn annotation(&mut self, schema: &Value, path: &str) -> String {
        if let Some(name) = referred(schema) {
            return self.define(name, path);
        }
        let mut choices = Vec::new();
        for variant in variants(schema) {
            choices.push(self.annotation(variant, path));
        }
        for kind in items(&schema["type"]) {
            choices.push(match kind.as_str().unwrap() {
                "array" => format!("list[{}]", self.annotation(&schema["items"], &format!("{path}[0]"))),
                "boolean" => "bool".into(),
                "integer" => "int".into(),
                "null" => "None".into(),
                "number" => "float".into(),
                "string" => "str".into(),
                other => panic!("{path}: there is no annotation for a JSON {other}"),
            });
        }
        choices.join(" | ")
    }

    /// A type with no name has no docstring, so its field lists what it may hold.
    fn help(&self, field: &str, property: &Value) -> String {
        let mut help = entry(&REWORDED, field).unwrap_or(description(property)).to_owned();
        let name = [property].into_iter().chain(variants(property)).find_map(referred);
        let Some(name) = name.filter(|name| entry(&UNNAMED, name).is_some()) else { return help };
        let schema = &self.schemas[name];
        let values = Vec::from_iter(variants(schema).map(|variant| variant["const"].to_string()));
        let keys = Vec::from_iter(items(&schema["required"]).iter().map(Value::to_string));
        if !keys.is_empty() {
            help += &format!(" Its keys are {}.", keys.join(", "));
        } else if entry(&UNNAMED, name) == Some("str") {
            help += &format!(" One of {}; later releases may add more.", values.join(", "));
        }
        help
    }
}

/// For a field that the JSON may leave out.
fn with_default(annotation: &str) -> String {
    let present = annotation.trim_end_matches(" | None");
    if present.starts_with("list[") {
        format!("{present} = field(default_factory=list)")
    } else if annotation == "bool" {
        "bool = False".to_owned()
    } else {
        format!("{present} | None = None")
    }
}

/// A list's items, or a lone value as the only one.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn variants(schema: &Value) -> impl Iterator<Item = &Value> {
    items(&schema["oneOf"]).iter().chain(items(&schema["anyOf"]))
}

fn referred(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn description(schema: &Value) -> &str {
    schema["description"].as_str().expect("every type and field of a report has a doc comment")
}

fn docstring(description: &str, example: &[&str], margin: &str) -> String {
    let quotes = r#"""""#;
    let mut lines = wrapped("", &format!("{quotes}{}", escaped(description)), "", WIDTH - margin.len() - quotes.len());
    if !example.is_empty() {
        lines.extend([String::new(), "Example:".to_owned()]);
        lines.extend(example.iter().map(|line| format!("{INDENT}{line}")));
    }
    match &mut lines[..] {
        [only] => *only += quotes,
        _ => lines.push(quotes.to_owned()),
    }
    lines.iter().map(|line| format!("{}\n", format!("{margin}{line}").trim_end())).collect()
}
