//! `bl search web`

use bl_core::failure::Refusal;
use bl_engine::{Manner, Recorder, read_text};

use super::{Context, block_on};
use crate::args::Web;
use crate::{console, render};

/// More than the longest query takes in any script.
const MAX_STDIN_BYTES: u64 = 64 << 10;

pub fn run(context: &Context<'_>, web: &Web) -> Result<u8, Refusal> {
    let (engine, search) = (&context.engine, web.flags.search(&query(web)?, context.common));
    if web.dry_run {
        return Ok(console::print_then(&render::json(&engine.dry_run(&search)?), 0));
    }
    let report = if let Some(outcome) = &web.simulate {
        engine.simulate(&search, outcome)
    } else if let Some(folder) = &web.replay {
        engine.replay(&search, folder)
    } else {
        let manner = Manner { recorder: web.record.as_deref().map(Recorder::new).transpose()? };
        block_on(engine.search(&search, &manner))?
    };
    Ok(context.console.report(&report, web.flags.has_budget()))
}

fn query(web: &Web) -> Result<String, Refusal> {
    if web.words != ["-"] {
        return Ok(typed_query(web));
    }
    read_text(std::io::stdin(), MAX_STDIN_BYTES)
        .map_err(|error| Refusal(format!("the query on standard input cannot be used: {error}")))
}

pub fn typed_query(web: &Web) -> String {
    web.query.clone().unwrap_or_else(|| web.words.join(" "))
}
