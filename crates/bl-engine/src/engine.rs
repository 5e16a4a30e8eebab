//! One search from end to end: validate, plan, schedule, conclude.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bl_core::conclude::{Answer, conclude, keep_to_budget, refused};
use bl_core::config::Config;
use bl_core::digest;
use bl_core::failure::Refusal;
use bl_core::outcome::Outcome;
use bl_core::report::{Report, warning};
use bl_core::request::{self, Context, Search, SearchRequest};
use bl_executor::{Executor, Proxies};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

use crate::recording::Tape;
use crate::schedule::{self, Comeback, Gate, Job, LONGEST_PATIENCE, RefusedKeys};
use crate::state::{Ledger, Notes, State};
use crate::transport::Transport;
use crate::{Log, Recorder, Setup, clock};

/// The largest page takes about 100 MiB to extract.
const EXTRACTIONS_AT_ONCE: usize = 2;

/// Clones share connections and queues.
#[derive(Clone)]
pub struct Engine(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub config: Config,
    pub executor: Box<dyn Transport>,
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
    /// A patient search sends no key that another with this manner has had refused.
    pub refused_keys: RefusedKeys,
}

pub struct Searched {
    pub report: Report,
    /// If the search failed while a source is in cooldown or out of its allowance, the time until the first is back.
    pub source_back_in: Option<Duration>,
}

impl From<Report> for Searched {
    fn from(report: Report) -> Self {
        Self { report, source_back_in: None }
    }
}

/// One go at a search. A patient search may have several.
struct Round<'a> {
    manner: &'a Manner,
    deadline: Instant,
    ledger: Ledger,
    notes: Notes,
    comeback: Option<Comeback>,
}

impl Engine {
    pub fn new(setup: &Setup, log: Log) -> Result<Self, Refusal> {
        Self::with_transport(setup, log, |executor| Box::new(executor))
    }

    pub(crate) fn with_transport(
        setup: &Setup,
        log: Log,
        transport: impl FnOnce(Executor) -> Box<dyn Transport>,
    ) -> Result<Self, Refusal> {
        let config = Config::parse(&setup.config_text, &setup.origin(), &setup.env)?;
        let proxies = Proxies::from_env(|name| setup.env.get(name)).map_err(Refusal)?;
        let executor = Executor::new(proxies, setup.roots_file.clone()).map_err(Refusal)?;
        Ok(Self(Arc::new(Shared {
            page_executor: executor.guarded(config.fetching.allowed.clone()),
            executor: transport(executor),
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

    pub async fn search(&self, search: &Search, manner: &Manner) -> Searched {
        let mut refusals = 0;
        loop {
            let started = Instant::now() - manner.queued_for;
            let request = self.validate(search).map(Arc::new);
            let settings = request.as_ref().map_or(&self.config().settings, |request| &request.settings);
            let retries = settings.retries;
            let mut round = Round {
                manner,
                deadline: started + settings.timeout,
                ledger: self.0.state.ledger_for_search((!manner.is_patient).then_some(settings.timeout)),
                notes: Notes::default(),
                comeback: None,
            };
            let report = match request {
                Ok(request) => self.answer(&request, &mut round).await,
                Err(refusal) => Err(refusal),
            };
            let mut report = self.finish(search, report, started);
            let comeback = round.comeback.filter(|_| !report.outcome.is_ok());
            // A source that refuses every request would otherwise be waited for without end.
            refusals += u32::from(comeback.is_some_and(|comeback| comeback.refused_this_search));
            let source_back_in = comeback.map(|comeback| comeback.after);
            let wait =
                source_back_in.filter(|wait| manner.is_patient && *wait <= LONGEST_PATIENCE && refusals <= retries);
            if wait.is_none() && !manner.is_probe {
                round.notes.add_history(&report);
            }
            round.ledger.write(round.notes, round.deadline).await;
            match wait {
                Some(wait) => sleep(wait).await,
                None => {
                    report.warnings.extend(round.ledger.warning());
                    return Searched { report, source_back_in };
                }
            }
        }
    }

    async fn answer(&self, request: &Arc<SearchRequest>, round: &mut Round<'_>) -> Result<Report, Refusal> {
        let mut report = self.results(request, round).await?;
        if request.settings.fetch > 0 {
            self.read_results(request, &mut report, round.deadline).await;
        }
        keep_to_budget(request, &mut report);
        Ok(report)
    }

    /// From the cache or the sources.
    async fn results(&self, request: &Arc<SearchRequest>, round: &mut Round<'_>) -> Result<Report, Refusal> {
        let manner = round.manner;
        let uses_cache =
            !request.settings.no_cache && manner.recorder.is_none() && !self.config().keeping.cache_ttl.is_zero();
        let key = uses_cache.then(|| self.cache_key(request, manner));
        let wanted = key.clone();
        let recalled = round.ledger.aside(move |ledger| ledger.recall(wanted.as_deref())).await;
        if manner.is_patient {
            round.deadline = Instant::now() + request.settings.timeout;
        }
        if let Some(report) = recalled.report {
            return Ok(report);
        }
        let health = recalled.health;
        let context = Context { now: clock::now(), client_id: recalled.client_id, demoted: health.demoted.clone() };
        let plan = request::plan(request, self.config(), &context)?;
        let job = Arc::new(Job::new(
            Arc::clone(&self.0),
            Arc::clone(request),
            manner.clone(),
            round.ledger.clone(),
            health,
            round.deadline,
        ));
        let all_ended = schedule::run(&job, &plan).await;
        round.deadline = job.deadline();
        round.comeback = Comeback::first_of(&all_ended, self.config().keeping.cooldown);
        let (mut answers, mut tapes) = (Vec::new(), Vec::new());
        for ended in all_ended {
            round.notes.add_lessons(&ended.answer.call.source, ended.lessons, &job.health);
            answers.push(ended.answer);
            tapes.push(ended.tape);
        }
        let saved = match &manner.recorder {
            Some(recorder) => record(recorder, &request.query, &answers, tapes).await,
            None => Ok(()),
        };
        let mut report = conclude(request, &plan, answers);
        if let Err(error) = saved {
            report.warnings.push(warning("record_failed", None, format!("the replies were not saved: {error}")));
        }
        if let Some(key) = key.filter(|_| report.outcome == Outcome::Results) {
            round.notes.add_to_cache(key, &report);
        }
        Ok(report)
    }

    /// Names the question that a search asks, the same in every release. `None` for a search that is refused.
    pub fn request_id(&self, search: &Search) -> Option<String> {
        request::validate(search, self.config()).ok().map(|request| request.id())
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

/// On another thread, so that a slow disk holds up no other search.
async fn record(recorder: &Recorder, query: &str, answers: &[Answer], tapes: Vec<Tape>) -> std::io::Result<()> {
    let (recorder, query, answers) = (recorder.clone(), query.to_owned(), answers.to_vec());
    spawn_blocking(move || recorder.save(&query, &answers, tapes)).await?
}
