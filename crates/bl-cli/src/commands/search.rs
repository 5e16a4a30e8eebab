//! `bl search web`

use bl_engine::{RunMode, read_text};
use bl_types::Error;

use super::context::Context;
use super::searcher::Searcher;
use crate::args::Web;
use crate::{console, render, runtime};

/// More than the longest query takes in any script.
const MAX_STDIN_BYTES: u64 = 64 << 10;

pub fn run(context: &Context<'_>, web: &Web) -> Result<u8, Error> {
    let search = web.flags.search(&query(web)?, context.common.exit_codes.as_deref());
    if web.dry_run {
        let requests = context.engine.dry_run(&search)?;
        return Ok(console::print_then(&render::json(&requests), 0));
    }
    let searcher = Searcher::new(&context.engine, &web.diagnosis, RunMode::default())?;
    let report = runtime::block_on(searcher.search(&search))?.report;
    Ok(context.console.report(&report, web.flags.has_budget()))
}

fn query(web: &Web) -> Result<String, Error> {
    if web.words != ["-"] {
        return Ok(typed_query(web));
    }
    read_text(std::io::stdin(), MAX_STDIN_BYTES)
        .map_err(|error| Error::request(format!("the query on standard input cannot be used: {error}")))
}

pub fn typed_query(web: &Web) -> String {
    web.query.clone().unwrap_or_else(|| web.words.join(" "))
}
