//! The scheduler: which sources start, when a reserve joins them, and when the search has enough.

mod attempts;
mod gate;
mod job;
mod progress;
mod refused_keys;
pub(crate) mod retry;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use bl_core::conclude::Answer;
use bl_core::failure::Failure;
use bl_core::parser::{Parsed, Verdict};
use bl_core::request::settings::Wait;
use bl_core::request::{Call, Plan};
use bl_wire::Phase;
use tokio::task::{Id, JoinSet};
use tokio::time::{Instant, timeout_at};

pub(crate) use self::gate::Gate;
pub use self::gate::LONGEST_PATIENCE;
pub(crate) use self::job::Job;
use self::progress::Progress;
pub use self::refused_keys::RefusedKeys;
use crate::recording::Tape;
use crate::state::Lesson;

/// With no source connected for this long, the network may be dropping their packets, so the next starts.
const CONNECT_PATIENCE: Duration = Duration::from_millis(500);
/// How long other sources get to add to a list that is too short.
const TOP_UP: Duration = Duration::from_secs(1);

/// One source's part in a search, once it is over.
pub(crate) struct Ended {
    pub answer: Answer,
    pub tape: Tape,
    /// What later searches should know.
    pub lessons: Vec<Lesson>,
}

/// When a source that is in cooldown or out of its allowance can be asked again.
#[derive(Clone, Copy)]
pub(crate) struct Comeback {
    pub after: Duration,
    /// Its cooldown began with this very search.
    pub refused_this_search: bool,
}

impl Comeback {
    pub fn first_of(all_ended: &[Ended], has_cooldowns: bool) -> Option<Self> {
        let mut comebacks = Vec::new();
        for Ended { answer, lessons, .. } in all_ended {
            let Some(failure) = answer.failure() else { continue };
            if let Some(after) = failure.retry_after.filter(|_| answer.is_resting) {
                comebacks.push(Self { after, refused_this_search: false });
            }
            for lesson in lessons.iter().filter(|_| has_cooldowns) {
                if let Lesson::Refused { rest, .. } = lesson {
                    comebacks.push(Self { after: rest.left, refused_this_search: true });
                }
            }
        }
        comebacks.into_iter().min_by_key(|comeback| comeback.after)
    }
}

/// Dropping the future cancels every request.
pub(crate) async fn run(job: &Arc<Job>, plan: &Plan) -> Vec<Ended> {
    let mut race = Race::new(job, plan);
    race.open();
    while !race.running.is_empty() {
        let alarm = race.next_alarm();
        let ended = race.tasks.join_next_with_id();
        let ended = match alarm {
            Some(alarm) => timeout_at(alarm, ended).await.ok().flatten(),
            None => ended.await,
        };
        match ended {
            Some(Ok((id, parsed))) => race.end(id, parsed),
            Some(Err(crash)) => race.end(crash.id(), Failure::bad_response(format!("bl failed: {crash}")).into()),
            None if race.return_at.is_some_and(|time| time <= Instant::now()) => break,
            None => {}
        }
        race.hedge();
    }
    race.close()
}

struct Race<'a> {
    job: &'a Arc<Job>,
    /// Not yet started, in the plan's order.
    waiting: Vec<Arc<Call>>,
    tasks: JoinSet<Parsed>,
    running: HashMap<Id, Progress>,
    ended: Vec<Ended>,
    pages: HashSet<String>,
    has_general_results: bool,
    /// When a reserve was last called for.
    last_start: Instant,
    return_at: Option<Instant>,
}

impl<'a> Race<'a> {
    fn new(job: &'a Arc<Job>, plan: &Plan) -> Self {
        Self {
            job,
            waiting: plan.calls.clone(),
            tasks: JoinSet::new(),
            running: HashMap::new(),
            ended: Vec::new(),
            pages: HashSet::new(),
            has_general_results: false,
            last_start: Instant::now(),
            return_at: None,
        }
    }

    fn open(&mut self) {
        if !self.job.request.sources.is_empty() {
            return std::mem::take(&mut self.waiting).into_iter().for_each(|call| self.start(call));
        }
        for _ in 0..self.job.request.settings.fanout.unwrap_or(self.usual_fanout()) {
            self.start_reserve();
        }
        self.start_specialists();
    }

    fn usual_fanout(&self) -> usize {
        let general = self.waiting.iter().filter(|call| !call.specialist).map(|call| &call.source);
        let mut ready = general.filter(|source| self.job.rest_of(source).is_none());
        let Some(first) = ready.next() else { return 1 };
        // A query for the user's own source goes to a public one only if it must.
        let would_leave_home = first.is_own() && ready.next().is_some_and(|next| !next.is_own());
        if self.job.manner.is_thrifty || first.key.is_some() || would_leave_home { 1 } else { 2 }
    }

    fn start(&mut self, call: Arc<Call>) {
        self.job.engine.log.event(&call.source, || "started".into());
        let progress = Progress::new(call);
        let task = self.tasks.spawn(attempts::ask(Arc::clone(self.job), progress.clone()));
        self.running.insert(task.id(), progress);
    }

    fn start_reserve(&mut self) {
        self.last_start = Instant::now();
        self.start_first(|call| !call.specialist);
    }

    fn start_specialists(&mut self) {
        while self.start_first(|call| call.specialist) {}
    }

    /// Says whether one started. A paid source waits while another is running or has given results.
    fn start_first(&mut self, is_wanted: impl Fn(&Call) -> bool) -> bool {
        let gave_results = self.ended.iter().filter(|ended| ended.answer.debug.result_count > 0);
        let mut in_use = gave_results.map(|ended| &ended.answer.call).chain(self.running.values().map(Progress::call));
        let may_pay = !in_use.any(|call| call.source.is_paid);
        let next = self.waiting.iter().position(|call| is_wanted(call) && (may_pay || !call.source.is_paid));
        let has_time = Instant::now() < self.job.deadline();
        let Some(next) = next.filter(|_| has_time) else { return false };
        let call = self.waiting.remove(next);
        self.start(call);
        true
    }

    fn end(&mut self, id: Id, parsed: Parsed) {
        let Some(progress) = self.running.remove(&id) else { return };
        let call = progress.call();
        let needs_stand_in = match &parsed.verdict {
            Verdict::Results(hits) => {
                self.pages.extend(hits.iter().map(|hit| hit.link.identity.clone()));
                self.has_general_results |= !call.specialist;
                self.plan_return();
                false
            }
            Verdict::Nothing => !call.specialist && !call.is_trusted(),
            Verdict::Failed(_) => !call.specialist,
        };
        self.keep(progress.finish(Some(parsed)));
        if !self.has_enough() {
            if needs_stand_in {
                self.start_reserve();
            }
            self.start_specialists();
        }
    }

    fn keep(&mut self, ended: Ended) {
        self.job.engine.log.answer(&ended.answer);
        self.ended.push(ended);
    }

    fn has_enough(&self) -> bool {
        self.has_general_results && self.pages.len() >= self.job.request.settings.max_results
    }

    fn plan_return(&mut self) {
        let settings = &self.job.request.settings;
        if self.has_general_results && settings.wait == Wait::Enough {
            let time = Instant::now() + if self.has_enough() { settings.grace } else { TOP_UP };
            self.return_at = Some(self.return_at.map_or(time, |earlier| earlier.min(time)));
        }
    }

    fn hedge(&mut self) {
        if self.hedge_at().is_some_and(|time| time <= Instant::now()) {
            self.start_reserve();
        }
    }

    /// When the next reserve is due, as things stand.
    fn hedge_at(&self) -> Option<Instant> {
        let general = || self.running.values().filter(|progress| !progress.call().specialist);
        if self.has_general_results || general().next().is_none() || self.waiting.is_empty() {
            return None;
        }
        let turns = general().filter(|_| self.job.manner.is_patient).map(Progress::last_queued);
        let since = turns.fold(self.last_start, Instant::max);
        // A timer of zero would spin while the only reserves left may not start.
        let hedge_after = self.job.request.settings.hedge_after.max(Duration::from_millis(5));
        let is_connected = general().any(Progress::has_connected);
        Some(since + if is_connected { hedge_after } else { hedge_after.min(CONNECT_PATIENCE) })
    }

    fn next_alarm(&self) -> Option<Instant> {
        // A request counts as connected for the instant before it finds the pool empty, so always look again.
        let second_look = Some(self.last_start + CONNECT_PATIENCE).filter(|time| *time > Instant::now());
        [self.return_at, self.hedge_at(), second_look].into_iter().flatten().min()
    }

    fn close(mut self) -> Vec<Ended> {
        self.tasks.abort_all();
        for progress in std::mem::take(&mut self.running).into_values() {
            self.keep(progress.finish(None));
        }
        // A source that time ran out for has not said "none", so an untrusted one cannot speak for it.
        let is_untrusted_none = |answer: &Answer| answer.said_none() && !answer.call.is_trusted();
        let mut is_reserve_due = self.ended.iter().all(|ended| is_untrusted_none(&ended.answer));
        let is_late = Instant::now() >= self.job.deadline();
        for call in std::mem::take(&mut self.waiting) {
            let answer = if is_late && (call.specialist || std::mem::take(&mut is_reserve_due)) {
                let failure = Failure::timeout(Phase::Queue, self.job.request.settings.timeout);
                Answer::new(call, Some(failure.into()), Default::default())
            } else if call.specialist {
                Answer::skipped(call, "it is paid, and another paid source was in use")
            } else {
                continue;
            };
            self.keep(Ended { answer, tape: Tape::new(), lessons: Vec::new() });
        }
        self.ended
    }
}
