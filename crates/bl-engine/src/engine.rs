//! One search from end to end: validate, plan, schedule, conclude.

use std::collections::HashMap;
use std::sync::Arc;

use bl_core::conclude::{conclude, refused};
use bl_core::config::Config;
use bl_core::failure::Refusal;
use bl_core::report::{Report, warning};
use bl_core::request::{self, Context, Plan, Search, SearchRequest};
use bl_executor::{Executor, Proxies};
use jiff::Timestamp;
use tokio::time::Instant;

use crate::schedule::{self, Gate, Job};
use crate::{Log, Recorder, Setup};

/// Clones share connections and queues.
#[derive(Clone)]
pub struct Engine(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub config: Config,
    pub executor: Executor,
    pub gates: HashMap<String, Gate>,
    pub log: Log,
    client_id: String,
}

/// How an entry wants its searches run.
#[derive(Clone, Default)]
pub struct Manner {
    pub recorder: Option<Recorder>,
}

impl Engine {
    pub fn new(setup: &Setup, log: Log) -> Result<Self, Refusal> {
        let config = Config::parse(&setup.config_text, &setup.origin(), &setup.env)?;
        let proxies = Proxies::from_env(|name| setup.env.get(name)).map_err(Refusal)?;
        Ok(Self(Arc::new(Shared {
            executor: Executor::new(proxies, setup.roots_file.clone()).map_err(Refusal)?,
            gates: config.sources.iter().map(|source| (source.name.clone(), Gate::new(source))).collect(),
            client_id: format!("{:032x}", fastrand::u128(..)),
            config,
            log,
        })))
    }

    pub fn config(&self) -> &Config {
        &self.0.config
    }

    pub async fn search(&self, search: &Search, manner: &Manner) -> Report {
        let started = Instant::now();
        let report = self.ask_sources(search, manner, started).await;
        self.finish(search, report, started)
    }

    async fn ask_sources(&self, search: &Search, manner: &Manner, started: Instant) -> Result<Report, Refusal> {
        let request = self.validate(search)?;
        let plan = self.plan(&request, Timestamp::now())?;
        let job = Arc::new(Job::new(Arc::clone(&self.0), request, manner, started));
        let (answers, tapes): (Vec<_>, Vec<_>) = schedule::run(&job, &plan).await.into_iter().unzip();
        let saved = manner.recorder.as_ref().map(|recorder| recorder.save(&job.request.query, &answers, tapes));
        let mut report = conclude(&job.request, &plan, answers);
        if let Some(Err(error)) = saved {
            report.warnings.push(warning("record_failed", None, format!("the replies were not saved: {error}")));
        }
        Ok(report)
    }

    pub(crate) fn validate(&self, search: &Search) -> Result<SearchRequest, Refusal> {
        self.0.log.query(search.query());
        request::validate(search, self.config())
    }

    pub(crate) fn plan(&self, request: &SearchRequest, now: Timestamp) -> Result<Plan, Refusal> {
        request::plan(request, self.config(), &Context { now, client_id: self.0.client_id.clone() })
    }

    pub(crate) fn finish(&self, search: &Search, report: Result<Report, Refusal>, started: Instant) -> Report {
        let mut report = report.unwrap_or_else(|refusal| self.refuse(search, &refusal));
        report.elapsed_ms = started.elapsed().as_millis() as u64;
        self.0.log.conclusion(&report);
        report
    }

    pub fn refuse(&self, search: &Search, refusal: &Refusal) -> Report {
        refused(search.query(), refusal, request::exit_codes(search, self.config()))
    }
}
