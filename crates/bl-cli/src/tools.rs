//! Runs a model's tool call, for `bl tool call` and for MCP.

use bl_document::conclude as conclude_fetch;
use bl_engine::{Engine, RunMode};
use bl_request::input::Search;
use bl_request::tool::{self, Tool};
use bl_sources::report::conclude::refused;
use bl_types::{ExitCodes, FetchReport, Report};
use serde_json::{Map, Value};

use crate::render::Brief;

pub enum Reply {
    Search(Report),
    Fetch(FetchReport),
}

impl Reply {
    pub fn brief(&self) -> Brief<'_> {
        match self {
            Self::Search(report) => Brief::of(report),
            Self::Fetch(report) => Brief::of_pages(report),
        }
    }
}

pub async fn call(engine: &Engine, tool: &Tool, arguments: &Map<String, Value>, table: ExitCodes) -> Reply {
    let budget = engine.config().serve.tool_max_chars;
    if tool.name == tool::FETCH.name {
        return Reply::Fetch(match tool::fetch(arguments, budget, engine.config()) {
            Ok(fetch) => engine.fetch(&fetch.option("exit_codes", table.name()), &RunMode::default()).await,
            Err(refusal) => conclude_fetch::refused(&refusal, table),
        });
    }
    let base = Search::new("").max_chars(budget).option("exit_codes", table.name());
    Reply::Search(match tool::search(arguments, &base) {
        Ok(search) => engine.search(&search, &RunMode::default()).await.report,
        Err(refusal) => refused("", &refusal, table),
    })
}
