//! `bl search web`

use bl_core::failure::Refusal;
use bl_core::request::Search;
use bl_engine::{Engine, Manner, Recorder, Searched, read_text};
use tokio::task::spawn_blocking;

use super::{Context, block_on};
use crate::args::{Mode, Web};
use crate::{console, render};

/// More than the longest query takes in any script.
const MAX_STDIN_BYTES: u64 = 64 << 10;

pub fn run(context: &Context<'_>, web: &Web) -> Result<u8, Refusal> {
    let (engine, search) = (&context.engine, web.flags.search(&query(web)?, context.common));
    if web.dry_run {
        return Ok(console::print_then(&render::json(&engine.dry_run(&search)?), 0));
    }
    let report = block_on(Searcher::new(engine, &web.mode, Manner::default())?.search(&search))?.report;
    Ok(context.console.report(&report, web.flags.has_budget()))
}

/// The engine, used as the flags of [`Mode`] ask.
pub struct Searcher {
    pub engine: Engine,
    mode: Mode,
    manner: Manner,
}

impl Searcher {
    pub fn new(engine: &Engine, mode: &Mode, manner: Manner) -> Result<Self, Refusal> {
        let recorder = mode.record.as_deref().map(Recorder::new).transpose()?;
        let manner = Manner { recorder, ..manner };
        Ok(Self { engine: engine.clone(), mode: mode.clone(), manner })
    }

    pub async fn search(&self, search: &Search) -> Searched {
        match (&self.mode.simulate, &self.mode.replay) {
            (Some(outcome), _) => self.engine.simulate(search, outcome).into(),
            (_, Some(folder)) => {
                let (engine, own, folder) = (self.engine.clone(), search.clone(), folder.clone());
                let replayed = spawn_blocking(move || engine.replay(&own, &folder)).await;
                let crashed = |crash| self.engine.refuse(search, &Refusal(format!("the replay failed: {crash}")));
                replayed.unwrap_or_else(crashed).into()
            }
            (None, None) => self.engine.search(search, &self.manner).await,
        }
    }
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
