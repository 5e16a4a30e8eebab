//! The engine, used as `--record`, `--replay` and `--simulate` ask.

use std::path::PathBuf;

use bl_engine::{Engine, Recorder, RunMode, Searched};
use bl_request::input::Search;
use bl_wire::{Error, Report};
use tokio::task::spawn_blocking;

use crate::args::Diagnosis;

pub struct Searcher {
    pub engine: Engine,
    diagnosis: Diagnosis,
    mode: RunMode,
}

impl Searcher {
    pub fn new(engine: &Engine, diagnosis: &Diagnosis, mut mode: RunMode) -> Result<Self, Error> {
        if let Some(folder) = &diagnosis.record {
            mode.recorder = Some(Recorder::new(folder)?);
        }
        Ok(Self { engine: engine.clone(), diagnosis: diagnosis.clone(), mode })
    }

    pub async fn search(&self, search: &Search) -> Searched {
        if let Some(outcome) = &self.diagnosis.simulate {
            self.engine.simulate(search, outcome).into()
        } else if let Some(folder) = &self.diagnosis.replay {
            self.replay(search, folder.clone()).await.into()
        } else {
            self.engine.search(search, &self.mode).await
        }
    }

    async fn replay(&self, search: &Search, folder: PathBuf) -> Report {
        let engine = self.engine.clone();
        let replayed = search.clone();
        match spawn_blocking(move || engine.replay(&replayed, &folder)).await {
            Ok(report) => report,
            Err(crash) => self.engine.refuse(search, &Error::system(format!("the replay failed: {crash}"))),
        }
    }
}
