//! Waiting for a turn at a source: its cooldown, its limit on requests in flight, and its pace.

use std::sync::Arc;
use std::time::Duration;

use bl_request::source::Source;
use bl_types::{Cause, Failure, Outcome, Phase};
use tokio::sync::SemaphorePermit;
use tokio::time::{Instant, sleep, timeout_at};

use super::job::Job;
use super::progress::Progress;
use crate::mode::LONGEST_BATCH_WAIT;
use crate::state::Slot;

/// After this long in the queue, a search ahead may have put the source in cooldown.
const STALE_AFTER: Duration = Duration::from_millis(50);

/// Lasts until it is dropped.
#[derive(Default)]
pub struct Turn<'a> {
    _place: Option<SemaphorePermit<'a>>,
    /// The wait, if it does not count against the timeouts.
    pub time_given_back: Duration,
}

/// With no `deadline`, the job's holds.
pub async fn first<'a>(
    job: &'a Job,
    progress: &Progress,
    deadline: Option<Instant>,
    is_patient: bool,
) -> Result<Turn<'a>, Failure> {
    let Some(source) = progress.source() else { return Ok(Turn::default()) };
    let started = Instant::now();
    if let Some(failure) = source.key_problem() {
        return Err(failure);
    }
    job.mode.refused_keys.check(source)?;
    if let Some(cooldown) = job.cooldown_of(source).await {
        return Err(cooldown.failure());
    }
    let turn = next(job, progress, deadline.unwrap_or_else(|| job.deadline()), is_patient).await?;
    if started.elapsed() >= STALE_AFTER
        && !job.mode.is_probe
        && let Some(cooldown) = job.state.health().await.cooldowns.get(&source.account)
    {
        return Err(cooldown.failure());
    }
    Ok(turn)
}

/// `deadline` holds unless the task `is_patient`, as the searches of a batch are.
pub async fn next<'a>(
    job: &'a Job,
    progress: &Progress,
    deadline: Instant,
    is_patient: bool,
) -> Result<Turn<'a>, Failure> {
    let Some(source) = progress.source() else { return Ok(Turn::default()) };
    let queue = &job.resources.queues[&source.name];
    let started = Instant::now();
    progress.begin_waiting();
    if !is_patient {
        let place = timeout_at(deadline, queue.places.acquire()).await;
        let place = place.map_err(|_| Failure::timeout(Phase::Queue, started.elapsed()))?;
        keep_pace(job, source, progress, deadline.saturating_duration_since(Instant::now())).await?;
        return Ok(Turn { _place: place.ok(), time_given_back: Duration::ZERO });
    }
    let job_deadline = job.deadline();
    let place = queue.places.acquire().await;
    let _booking = queue.booking.lock().await;
    // Its key may be refused while it waits, here or for the pace.
    job.mode.refused_keys.check(source)?;
    let own_spacing = source.pace.iter().filter(|pace| pace.requests == 1).map(|pace| pace.per).max();
    keep_pace(job, source, progress, LONGEST_BATCH_WAIT + own_spacing.unwrap_or_default()).await?;
    job.mode.refused_keys.check(source)?;
    job.extend_deadline_to(job_deadline + started.elapsed());
    Ok(Turn { _place: place.ok(), time_given_back: started.elapsed() })
}

async fn keep_pace(
    job: &Job,
    source: &Arc<Source>,
    progress: &Progress,
    longest_wait: Duration,
) -> Result<(), Failure> {
    if source.pace.is_empty() {
        return Ok(());
    }
    match job.state.book(source, longest_wait).await {
        Slot::Free => Ok(()),
        Slot::Booked { wait, id } => {
            progress.hold_slot(id);
            if !wait.is_zero() {
                sleep(wait).await;
            }
            Ok(())
        }
        Slot::TooLate(wait) => {
            let reason = format!("to keep to its rate, its next turn is in {:.0} s", wait.as_secs_f64().ceil());
            let failure = Failure::new(Outcome::RateLimited, reason).because(Cause::NoAllowance);
            Err(Failure { retry_after: Some(wait), ..failure })
        }
    }
}
