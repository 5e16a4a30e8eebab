//! `bl tool schema` and `bl tool call`

use bl_engine::read_text;
use bl_request::tool;
use bl_request::verbs::{self, Tool};
use bl_types::Error;
use serde_json::{Value, json};

use super::context::Context;
use crate::args::ModelApi;
use crate::{console, render, runtime, tools};

const MAX_ARGUMENT_BYTES: u64 = 1 << 20;

pub fn schema(context: &Context<'_>, api: ModelApi) -> u8 {
    let config = context.engine.config();
    let declarations: Vec<_> =
        verbs::tools().map(|(verb, tool)| declaration(tool, tool::schema(verb, config), api)).collect();
    let tools = match api {
        ModelApi::Gemini => json!([{"functionDeclarations": declarations}]),
        _ => json!(declarations),
    };
    console::print_then(&render::json(&tools), 0)
}

fn declaration(tool: &Tool, schema: Value, api: ModelApi) -> Value {
    let schema_field = match api {
        ModelApi::Plain | ModelApi::Openai | ModelApi::Responses => "parameters",
        ModelApi::Anthropic => "input_schema",
        ModelApi::Gemini => "parametersJsonSchema",
    };
    let mut declaration = json!({"name": tool.name, "description": tool.description, schema_field: schema});
    match api {
        ModelApi::Openai => return json!({"type": "function", "function": declaration}),
        ModelApi::Responses => {
            declaration["type"] = json!("function");
            // Strict mode, its default, would make every argument required.
            declaration["strict"] = json!(false);
        }
        ModelApi::Plain | ModelApi::Anthropic | ModelApi::Gemini => {}
    }
    declaration
}

pub fn call(context: &Context<'_>, words: &[String]) -> Result<u8, Error> {
    let mut json = words.last().cloned().unwrap_or_default();
    if json == "-" {
        json = read_text(std::io::stdin(), MAX_ARGUMENT_BYTES)
            .map_err(|error| Error::request(format!("the arguments on standard input cannot be used: {error}")))?;
    }
    let arguments = tool::arguments(json.as_bytes())?;
    let verb = match words {
        [name, _] => tool::named(name)?,
        _ => tool::meant_by(&arguments),
    };
    let console = context.console;
    let reply = runtime::block_on(tools::call(&context.engine, verb, &arguments, console.format, console.exit_codes))?;
    Ok(console.report(&reply, true))
}
