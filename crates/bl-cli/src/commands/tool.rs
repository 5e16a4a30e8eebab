//! `bl tool schema` and `bl tool call`

use bl_engine::read_text;
use bl_request::tool::{self, TOOLS, Tool};
use bl_wire::Error;
use serde_json::json;

use super::{Context, block_on};
use crate::args::Api;
use crate::tools::{self, Reply};
use crate::{console, render};

const MAX_ARGUMENT_BYTES: u64 = 1 << 20;

pub fn schema(context: &Context<'_>, api: Api) -> u8 {
    let declarations = TOOLS.map(|tool| {
        let (name, description, schema) = (tool.name, tool.description, tool.schema(context.engine.config()));
        let plain = json!({"name": name, "description": description, "parameters": schema});
        match api {
            Api::Plain => plain,
            Api::Openai => json!({"type": "function", "function": plain}),
            // Strict mode, its default, would make every argument required.
            Api::Responses => json!({"type": "function", "name": name, "description": description, "parameters": schema, "strict": false}),
            Api::Anthropic => json!({"name": name, "description": description, "input_schema": schema}),
            Api::Gemini => json!({"name": name, "description": description, "parametersJsonSchema": schema}),
        }
    });
    let tools =
        if matches!(api, Api::Gemini) { json!([{"functionDeclarations": declarations}]) } else { json!(declarations) };
    console::print_then(&render::json(&tools), 0)
}

pub fn call(context: &Context<'_>, words: &[String]) -> Result<u8, Error> {
    let (json, name) = words.split_last().map_or(("", None), |(json, rest)| (json.as_str(), rest.first()));
    let unreadable = |error| Error::request(format!("the arguments on standard input cannot be used: {error}"));
    let json =
        if json == "-" { read_text(std::io::stdin(), MAX_ARGUMENT_BYTES).map_err(unreadable)? } else { json.into() };
    let arguments = tool::arguments(json.as_bytes())?;
    let by_arguments = if arguments.contains_key("url") { &tool::FETCH } else { &tool::SEARCH };
    let tool = name.map_or(Ok(by_arguments), |name| Tool::named(name))?;
    Ok(match block_on(tools::call(&context.engine, tool, &arguments, context.console.exit_codes))? {
        Reply::Search(report) => context.console.report(&report, true),
        Reply::Fetch(report) => context.console.pages(&report),
    })
}
