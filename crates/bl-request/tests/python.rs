//! Writes the Python package's functions and methods from the table of options, and fails if the file is stale.

#![allow(clippy::disallowed_methods, reason = "the crate is pure, but this test keeps a file up to date")]

use std::{env, fs};

use bl_request::options::{OPTIONS, Scope, Spec, Takes};

const FILE: &str = "python/bl_search/_api.py";
const COMMAND: &str = "BL_GENERATE=1 cargo test -p bl-request --test python";
/// `line-length` in `pyproject.toml`.
const WIDTH: usize = 120;
const INDENT: &str = "    ";

const IMPORTS_AND_CLASS: &str = r#"
"""The client's methods and the package's functions, with a keyword argument for each option."""

from collections.abc import Iterable, Sequence
from typing import Literal, NoReturn

from . import _client
from ._reports import FetchReport, Report


class Client(_client.BaseClient):
    """Searches and fetches with its own configuration file and keys.

    One client can serve many threads, tasks and forked children.

    Example:
        client = bl_search.Client(config="bl.toml", keys={"brave": key})
        report = client.search("tide tables")
    """
"#;

/// A search or a fetch. Each has a function and a method, and an async form of both.
struct PythonOperation {
    name: &'static str,
    scope: Scope,
    /// The one positional parameter.
    subject: &'static str,
    subject_type: &'static str,
    subject_help: &'static str,
    returns: &'static str,
    summary: &'static str,
    example_arguments: &'static str,
}

const OPERATIONS: [PythonOperation; 2] = [
    PythonOperation {
        name: "search",
        scope: Scope::Search,
        subject: "query",
        subject_type: "str",
        subject_help: "What to search for",
        returns: "Report",
        summary: "Searches the web. Raises `SearchError` unless there are results, or evidence that there are none.",
        example_arguments: r#""tide tables", max_results=3"#,
    },
    PythonOperation {
        name: "fetch",
        scope: Scope::Fetch,
        subject: "urls",
        subject_type: "str | Iterable[str]",
        subject_help: "One address, or several",
        returns: "FetchReport",
        summary: "Reads the main text of pages as Markdown. Raises `SearchError` if none could be read.",
        example_arguments: r#""https://example.com/tides", max_chars=2000"#,
    },
];

struct PythonKeyword {
    name: &'static str,
    annotation: String,
    help: String,
}

fn keywords(scope: Scope) -> Vec<PythonKeyword> {
    let mut keywords = Vec::new();
    for spec in OPTIONS.iter().filter(|spec| spec.applies_to(scope)) {
        keywords.push(PythonKeyword { name: spec.name, annotation: annotation(spec.takes), help: help(spec) });
        if let Some(name) = spec.tool_name {
            let help = format!("Another name for `{}`", spec.name);
            keywords.push(PythonKeyword { name, annotation: annotation(spec.takes), help });
        }
    }
    keywords
}

fn annotation(takes: Takes) -> String {
    match takes {
        Takes::Whole(..) | Takes::ResultCount => "int".to_owned(),
        Takes::Seconds(..) | Takes::Timeout | Takes::PositiveSeconds => "float".to_owned(),
        // Rust writes a list of strings as Python does.
        Takes::Choice(names) => format!("Literal{names:?}"),
        Takes::Switch => "bool".to_owned(),
        Takes::Text(_) | Takes::Category => "str".to_owned(),
        Takes::List(_) | Takes::Texts(..) => "str | Sequence[str]".to_owned(),
    }
}

fn help(spec: &Spec) -> String {
    if spec.name == "format" {
        return "Changes nothing here, since only the command prints a report".to_owned();
    }
    spec.full_help().replace('\\', r"\\").replace(r#"""""#, r#"\"\"\""#)
}

/// One of the four definitions of an operation.
struct PythonDefinition<'a> {
    operation: &'a PythonOperation,
    is_method: bool,
    is_async: bool,
}

impl PythonDefinition<'_> {
    fn text(&self) -> String {
        let mut lines = self.signature();
        for line in self.docstring() {
            lines.push(format!("{INDENT}{line}"));
        }
        lines.push(format!("{INDENT}{}", self.body()));

        let margin = if self.is_method { INDENT } else { "" };
        let mut text = String::new();
        for line in lines {
            text += format!("{margin}{line}").trim_end();
            text += "\n";
        }
        text
    }

    fn name(&self) -> String {
        let prefix = if self.is_async { "a" } else { "" };
        format!("{prefix}{}", self.operation.name)
    }

    fn await_word(&self) -> &'static str {
        if self.is_async { "await " } else { "" }
    }

    fn signature(&self) -> Vec<String> {
        let operation = self.operation;
        let def = if self.is_async { "async def" } else { "def" };
        let mut lines = vec![format!("{def} {}(", self.name())];
        if self.is_method {
            lines.push(format!("{INDENT}self,"));
        }
        lines.push(format!("{INDENT}{}: {},", operation.subject, operation.subject_type));
        lines.push(format!("{INDENT}*,"));
        for keyword in keywords(operation.scope) {
            lines.push(format!("{INDENT}{}: {} | None = None,", keyword.name, keyword.annotation));
        }
        // No value has this type, so a type checker flags any other keyword. At run time the validation refuses it.
        lines.push(format!("{INDENT}**other: NoReturn,"));
        let mut last = format!(") -> {}:", operation.returns);
        if lines.iter().any(|line| INDENT.len() + line.len() > WIDTH) {
            // The formatter would break a long choice in a way of its own.
            last += "  # fmt: skip";
        }
        lines.push(last);
        lines
    }

    fn docstring(&self) -> Vec<String> {
        let operation = self.operation;
        let mut lines = vec![format!(r#""""{}"#, operation.summary), String::new()];
        if self.is_async {
            lines.push("Cancelling the task cancels its requests.".to_owned());
        }
        lines.push("An option that is `None` comes from the environment, the configuration or its default.".to_owned());

        lines.push(String::new());
        lines.push("Args:".to_owned());
        lines.extend(argument_lines(operation.subject, operation.subject_help));
        for keyword in keywords(operation.scope) {
            lines.extend(argument_lines(keyword.name, &keyword.help));
        }

        let owner = if self.is_method { "client" } else { "bl_search" };
        let call = format!("{}{owner}.{}({})", self.await_word(), self.name(), operation.example_arguments);
        lines.push(String::new());
        lines.push("Example:".to_owned());
        lines.push(format!("{INDENT}report = {call}"));
        lines.push(r#"""""#.to_owned());
        lines
    }

    fn body(&self) -> String {
        let name = self.name();
        let subject = self.operation.subject;
        let options = format!(r#"_client.given_options(locals(), "{subject}")"#);
        if self.is_method {
            format!("return {}self._{name}({subject}, {options})", self.await_word())
        } else {
            format!("return {}_shared.client().{name}({subject}, **{options})", self.await_word())
        }
    }
}

/// An entry under `Args:`, wrapped to fit in a method's docstring.
fn argument_lines(name: &str, help: &str) -> Vec<String> {
    let room = WIDTH - 2 * INDENT.len();
    let mut lines = Vec::new();
    let mut line = format!("{INDENT}{name}:");
    for word in help.split_whitespace() {
        if line.len() + 1 + word.len() > room {
            lines.push(line);
            line = format!("{INDENT}{INDENT}{word}");
        } else {
            line = format!("{line} {word}");
        }
    }
    lines.push(line);
    lines
}

fn generate() -> String {
    let mut text =
        "# Generated from the table of options by crates/bl-request/tests/python.rs. Do not edit it; run\n".to_owned();
    text += &format!("#     {COMMAND}");
    text += IMPORTS_AND_CLASS;
    text += &definitions(true);
    text += "\n\n_shared = _client.SharedClient(Client)\n";
    text += &definitions(false);
    text
}

fn definitions(is_method: bool) -> String {
    let mut text = String::new();
    for operation in &OPERATIONS {
        for is_async in [false, true] {
            text += if is_method { "\n" } else { "\n\n" };
            text += &PythonDefinition { operation, is_method, is_async }.text();
        }
    }
    text
}

#[test]
fn the_python_functions_follow_the_table() {
    let path = format!("{}/../../{FILE}", env!("CARGO_MANIFEST_DIR"));
    let generated = generate();
    if env::var("BL_GENERATE").is_ok_and(|value| value == "1") {
        fs::write(&path, &generated).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap_or_default();
    assert!(committed.lines().eq(generated.lines()), "{FILE} is stale: run `{COMMAND}`");
}
