//! The engine, used as `--record`, `--replay` and `--simulate` ask.

use bl_engine::{Engine, Recorder, RunMode, Searched};
use bl_request::input::Search;
use bl_types::Error;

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
            self.engine.replay(search, folder).await.into()
        } else {
            self.engine.search(search, &self.mode).await
        }
    }
}
