//! Takes one source through its requests and retries, inside its own time.

use std::sync::Arc;
use std::time::Duration;

use bl_core::failure::Failure;
use bl_core::parser::{self, MAX_STEPS, Parsed, Step, Verdict};
use bl_core::request::settings::Settings;
use bl_core::sources::Source;
use bl_executor::Limits;
use bl_wire::{HttpRequest, RawReply};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep, timeout_at};

use super::Job;
use super::progress::Progress;
use super::retry::{SHORTEST_ATTEMPT, late_in_parsing, wait_before_retry};
use crate::clock;

/// This much parses in a millisecond or two, which is not worth a change of thread.
const SMALL_REPLY_BYTES: usize = 64 << 10;

pub async fn ask(job: Arc<Job>, progress: Progress) -> Parsed {
    let source = &progress.call().source;
    if let Some(failure) = source.key_problem() {
        return failure.into();
    }
    let (gate, settings) = (&job.engine.gates[&source.name], &job.request.settings);
    let mut turn = match gate.first_turn(&job, &progress).await {
        Ok(turn) => turn,
        Err(failure) => return failure.into(),
    };
    let mut deadline = job.deadline().min(Instant::now() + time_allowed(source, settings));
    let mut retries = 0;
    loop {
        let parsed = attempt(&job, &progress, deadline).await.unwrap_or_else(Parsed::from);
        let Verdict::Failed(failure) = &parsed.verdict else { return parsed };
        if job.manner.is_patient {
            job.manner.refused_keys.note(source, failure);
        }
        drop(turn);
        let Some(wait) = wait_before_retry(failure, retries, settings, deadline) else { return parsed };
        job.engine.log.event(source, || format!("{}; retrying in {} ms", failure.reason, wait.as_millis()));
        progress.will_retry(failure);
        if let Some(slot) = progress.take_unused_slot() {
            let account = source.account.clone();
            job.ledger.aside(move |ledger| ledger.give_back(&account, slot)).await;
        }
        sleep(wait).await;
        let Ok(next_turn) = gate.turn(&job, &progress, deadline - SHORTEST_ATTEMPT).await else { return parsed };
        deadline += next_turn.time_given_back;
        (turn, retries) = (next_turn, retries + 1);
    }
}

fn time_allowed(source: &Source, settings: &Settings) -> Duration {
    source.timeout.filter(|_| !settings.source_timeout_is_binding).unwrap_or(settings.source_timeout)
}

async fn attempt(job: &Arc<Job>, progress: &Progress, deadline: Instant) -> Result<Parsed, Failure> {
    let settings = &job.request.settings;
    let limits = Limits { connect: settings.connect_timeout, read: settings.read_timeout, deadline };
    let mut request = progress.call().first_request();
    progress.begin_attempt();
    for _ in 0..MAX_STEPS {
        job.engine.log.request(&progress.call().source, &request);
        let reply = Arc::new(job.engine.executor.send(&request, limits, &progress.begin_request()).await?);
        if job.manner.recorder.is_some() {
            progress.record(&reply);
        }
        match parse(job, progress, request, reply, deadline).await? {
            Step::Next(next) => request = next,
            Step::Done(parsed) => return Ok(parsed),
        }
    }
    Err(parser::too_many_steps())
}

/// A large reply is read on another thread, so that it cannot hold up the timers or the other sources.
async fn parse(
    job: &Arc<Job>,
    progress: &Progress,
    sent: HttpRequest,
    reply: Arc<RawReply>,
    deadline: Instant,
) -> Result<Step, Failure> {
    let (job, call, started) = (Arc::clone(job), Arc::clone(progress.call()), Instant::now());
    let is_small = reply.body.len() <= SMALL_REPLY_BYTES;
    let parse = move || parser::parse(&job.request, &call, &sent, &reply, clock::now());
    let step = if is_small {
        Ok(parse())
    } else {
        timeout_at(deadline, spawn_blocking(parse)).await.map_err(|_| late_in_parsing())?
    };
    progress.parsed_in(started.elapsed());
    step.map_err(|crash| Failure::bad_response(format!("the parser failed on this reply: {crash}")))
}
