//! Runs a model's tool call, for `bl tool call` and for MCP.

use bl_engine::{Engine, RunMode};
use bl_request::options::{Format, Spec};
use bl_request::reply::Reply;
use bl_request::tool;
use bl_request::verbs::Verb;
use bl_types::ExitCodes;
use serde_json::{Map, Value};

pub async fn call(
    engine: &Engine,
    verb: &'static Verb,
    arguments: &Map<String, Value>,
    format: Format,
    table: ExitCodes,
) -> Reply {
    match tool::models_call(verb, arguments, engine.config()) {
        Ok(mut input) => {
            input.options.shape.has_marks = format == Format::Brief;
            input.options.set(&Spec::exit_codes, table.name());
            engine.run(input, &RunMode::default()).await
        }
        Err(refusal) => Reply::refused(verb, "", &refusal, table),
    }
}
