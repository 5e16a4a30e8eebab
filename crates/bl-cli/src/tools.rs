//! Runs a model's tool call, for `bl tool call` and for MCP.

use bl_engine::{Engine, RunMode};
use bl_request::options::Spec;
use bl_request::reply::Reply;
use bl_request::tool;
use bl_request::verbs::Verb;
use bl_types::ExitCodes;
use serde_json::{Map, Value};

pub async fn call(engine: &Engine, verb: &'static Verb, arguments: &Map<String, Value>, table: ExitCodes) -> Reply {
    let config = engine.config();
    match tool::call(verb, arguments, config.serve.tool_max_chars, config) {
        Ok(mut input) => {
            input.options.set(&Spec::exit_codes, table.name());
            engine.run(input, &RunMode::default()).await
        }
        Err(refusal) => Reply::refused(verb, "", &refusal, table),
    }
}
