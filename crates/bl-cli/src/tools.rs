//! Runs a model's tool call, for `bl tool call` and for MCP.

use bl_core::conclude::refused;
use bl_core::outcome::ExitCodes;
use bl_core::pages::{self, FetchReport};
use bl_core::report::Report;
use bl_core::request::Search;
use bl_core::tool::{self, Tool};
use bl_engine::{Engine, Manner};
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
    let budget = engine.config().serving.tool_max_chars;
    if tool.name == tool::FETCH.name {
        return Reply::Fetch(match tool::fetch(arguments, budget) {
            Ok(fetch) => engine.fetch(&fetch.option("exit_codes", table.name())).await,
            Err(refusal) => pages::refused(&refusal, table),
        });
    }
    let base = Search::new("").option("max_chars", budget).option("exit_codes", table.name());
    Reply::Search(match tool::search(arguments, &base) {
        Ok(search) => engine.search(&search, &Manner::default()).await.report,
        Err(refusal) => refused("", &refusal, table),
    })
}
