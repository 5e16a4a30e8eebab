//! One search from end to end: validate, plan, schedule, conclude.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bl_core::conclude::{conclude, keep_to_budget, refused};
use bl_core::config::Config;
use bl_core::digest;
use bl_core::failure::Refusal;
use bl_core::outcome::Outcome;
use bl_core::report::{Report, warning};
use bl_core::request::{self, Context, Search, SearchRequest};
use bl_executor::{Executor, Proxies};
use jiff::Timestamp;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep};

use crate::schedule::{self, Gate, Job, LONGEST_PATIENCE};
use crate::state::{Ledger, Notes, State};
use crate::{Log, Recorder, Setup};

/// The largest page takes about 100 MiB to extract.
const EXTRACTIONS_AT_ONCE: usize = 2;

/// Clones share connections and queues.
#[derive(Clone)]
pub struct Engine(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub config: Config,
    pub executor: Executor,
    pub page_executor: Executor,
    pub extractions: Arc<Semaphore>,
    pub gates: HashMap<String, Gate>,
    pub log: Log,
    pub state: Arc<State>,
}

/// How an entry wants its searches run.
#[derive(Clone, Default)]
pub struct Manner {
    pub recorder: Option<Recorder>,
    /// Time already spent in a server's queue, which counts against the timeout.
    pub queued_for: Duration,
    /// Waits out queues and short cooldowns, at no cost to the timeout.
    pub is_patient: bool,
    /// Starts one general source at a time.
    pub is_thrifty: bool,
    /// Asks a source even in cooldown, and leaves no history.
    pub is_probe: bool,
}

/// If no source could be asked for a cooldown or a spent pace, the time until one can.
pub fn held_for(report: &Report) -> Option<Duration> {
    let wait = report.error.as_ref()?.retry_after_s?;
    report.source_debug.iter().all(|row| row.attempts == 0).then_some(Duration::from_secs(wait))
}

impl Engine {
    pub fn new(setup: &Setup, log: Log) -> Result<Self, Refusal> {
        let config = Config::parse(&setup.config_text, &setup.origin(), &setup.env)?;
        let proxies = Proxies::from_env(|name| setup.env.get(name)).map_err(Refusal)?;
        let executor = Executor::new(proxies, setup.roots_file.clone()).map_err(Refusal)?;
        Ok(Self(Arc::new(Shared {
            page_executor: executor.guarded(config.fetching.allowed.clone()),
            executor,
            extractions: Arc::new(Semaphore::new(EXTRACTIONS_AT_ONCE)),
            gates: config.sources.iter().map(|source| (source.name.clone(), Gate::new(source))).collect(),
            state: Arc::new(State::new(setup.state_folder.clone(), config.keeping.clone())),
            config,
            log,
        })))
    }

    pub fn config(&self) -> &Config {
        &self.0.config
    }

    pub async fn search(&self, search: &Search, manner: &Manner) -> Report {
        loop {
            let (started, ledger, mut notes) =
                (Instant::now() - manner.queued_for, self.0.state.ledger(), Notes::default());
            let report = self.answer(search, manner, started, &ledger, &mut notes).await;
            let mut report = self.finish(search, report, started);
            if let Some(wait) = held_for(&report).filter(|wait| manner.is_patient && *wait <= LONGEST_PATIENCE) {
                sleep(wait).await;
                continue;
            }
            notes.add_history((!manner.is_probe).then_some(&report));
            ledger.aside(|ledger| ledger.note(notes)).await;
            report.warnings.extend(ledger.warning());
            return report;
        }
    }

    async fn answer(
        &self,
        search: &Search,
        manner: &Manner,
        started: Instant,
        ledger: &Ledger,
        notes: &mut Notes,
    ) -> Result<Report, Refusal> {
        let request = Arc::new(self.validate(search)?);
        let (mut report, deadline) = self.results(&request, manner, started, ledger, notes).await?;
        if request.settings.fetch > 0 {
            self.read_results(&request, &mut report, deadline).await;
        }
        keep_to_budget(&request, &mut report);
        Ok(report)
    }

    /// From the cache or the sources, with the deadline as any waiting has left it.
    async fn results(
        &self,
        request: &Arc<SearchRequest>,
        manner: &Manner,
        started: Instant,
        ledger: &Ledger,
        notes: &mut Notes,
    ) -> Result<(Report, Instant), Refusal> {
        let uses_cache =
            !request.settings.no_cache && manner.recorder.is_none() && !self.config().keeping.cache_ttl.is_zero();
        let key = uses_cache.then(|| self.cache_key(request, manner));
        let wanted = key.clone();
        let recalled = ledger.aside(|ledger| ledger.recall(wanted)).await;
        if let Some(report) = recalled.report {
            return Ok((report, started + request.settings.timeout));
        }
        let (health, client_id) = (recalled.health, recalled.client_id);
        let context = Context { now: Timestamp::now(), client_id, demoted: health.demoted.clone() };
        let plan = request::plan(request, self.config(), &context)?;
        let job = Arc::new(Job::new(
            Arc::clone(&self.0),
            Arc::clone(request),
            manner.clone(),
            ledger.clone(),
            health,
            started,
        ));
        let (mut answers, mut tapes) = (Vec::new(), Vec::new());
        for ended in schedule::run(&job, &plan).await {
            notes.add_lessons(&ended.answer.call.source, ended.lessons, &job.health);
            answers.push(ended.answer);
            tapes.push(ended.tape);
        }
        let saved = manner.recorder.as_ref().map(|recorder| recorder.save(&job.request.query, &answers, tapes));
        let mut report = conclude(&job.request, &plan, answers);
        if let Some(Err(error)) = saved {
            report.warnings.push(warning("record_failed", None, format!("the replies were not saved: {error}")));
        }
        if let Some(key) = key.filter(|_| report.outcome == Outcome::Results) {
            notes.add_to_cache(key, &report);
        }
        Ok((report, job.deadline()))
    }

    /// The same for two searches only if the sources must give them the same results.
    fn cache_key(&self, request: &SearchRequest, manner: &Manner) -> String {
        let (settings, sites) = (&request.settings, &request.sites);
        let filters = (&settings.lang, &settings.region, settings.since, &sites.include, &sites.exclude);
        let shape = (settings.max_results, settings.wait, settings.fanout, manner.is_thrifty);
        let waits = [settings.timeout, settings.source_timeout, settings.connect_timeout, settings.read_timeout];
        let rest = format!("{:?}", (filters, shape, waits, settings.retries, &request.sources, &request.warnings));
        digest::of([self.config().digest.as_str(), &request.query, &rest])
    }

    pub(crate) fn validate(&self, search: &Search) -> Result<SearchRequest, Refusal> {
        self.0.log.query(search.query());
        request::validate(search, self.config())
    }

    pub(crate) fn finish(&self, search: &Search, report: Result<Report, Refusal>, started: Instant) -> Report {
        let mut report = report.unwrap_or_else(|refusal| self.refuse(search, &refusal));
        report.elapsed_ms = started.elapsed().as_millis() as u64;
        self.0.log.conclusion(&report);
        report
    }

    /// Refuses options that no query could mend, so that a batch says so once.
    pub fn check_options(&self, search: &Search) -> Result<(), Refusal> {
        let request = request::validate(&search.with_query("a"), self.config())?;
        request::plan(&request, self.config(), &Context::default()).map(drop)
    }

    pub fn refuse(&self, search: &Search, refusal: &Refusal) -> Report {
        refused(search.query(), refusal, request::exit_codes(search, self.config()))
    }
}
