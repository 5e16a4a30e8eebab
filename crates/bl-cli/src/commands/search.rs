//! `bl search web`

use bl_engine::{Engine, Recorder, RunMode, Searched, read_text};
use bl_request::input::Search;
use bl_wire::Error;
use tokio::task::spawn_blocking;

use super::{Context, block_on};
use crate::args::{Diagnosis, Web};
use crate::{console, render};

/// More than the longest query takes in any script.
const MAX_STDIN_BYTES: u64 = 64 << 10;

pub fn run(context: &Context<'_>, web: &Web) -> Result<u8, Error> {
    let (engine, search) = (&context.engine, web.flags.search(&query(web)?, context.common.exit_codes.as_deref()));
    if web.dry_run {
        return Ok(console::print_then(&render::json(&engine.dry_run(&search)?), 0));
    }
    let report = block_on(Searcher::new(engine, &web.diagnosis, RunMode::default())?.search(&search))?.report;
    Ok(context.console.report(&report, web.flags.has_budget()))
}

/// The engine, used as the flags of [`Diagnosis`] ask.
pub struct Searcher {
    pub engine: Engine,
    diagnosis: Diagnosis,
    mode: RunMode,
}

impl Searcher {
    pub fn new(engine: &Engine, diagnosis: &Diagnosis, mode: RunMode) -> Result<Self, Error> {
        let recorder = diagnosis.record.as_deref().map(Recorder::new).transpose()?;
        let mode = RunMode { recorder, ..mode };
        Ok(Self { engine: engine.clone(), diagnosis: diagnosis.clone(), mode })
    }

    pub async fn search(&self, search: &Search) -> Searched {
        match (&self.diagnosis.simulate, &self.diagnosis.replay) {
            (Some(outcome), _) => self.engine.simulate(search, outcome).into(),
            (_, Some(folder)) => {
                let (engine, own, folder) = (self.engine.clone(), search.clone(), folder.clone());
                let replayed = spawn_blocking(move || engine.replay(&own, &folder)).await;
                let crashed =
                    |crash| self.engine.refuse(search, &Error::request(format!("the replay failed: {crash}")));
                replayed.unwrap_or_else(crashed).into()
            }
            (None, None) => self.engine.search(search, &self.mode).await,
        }
    }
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
