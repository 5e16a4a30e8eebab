//! A source's queue: its cooldown, its limit on requests in flight, and its pace.

use std::sync::Arc;
use std::time::Duration;

use bl_core::failure::Failure;
use bl_core::outcome::Outcome;
use bl_core::sources::Source;
use bl_wire::Phase;
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep, timeout_at};

use super::Job;
use super::progress::Progress;
use crate::state::{Ledger, Slot};

/// The longest that a batch waits for a source to come back.
pub const LONGEST_PATIENCE: Duration = Duration::from_secs(300);
/// After this long in the queue, a search ahead may have put the source in cooldown.
const STALE_AFTER: Duration = Duration::from_millis(50);

pub(crate) struct Gate {
    places: Semaphore,
    /// A batch books one slot at a time, so that other processes get theirs in between.
    booking: Mutex<()>,
}

/// Lasts until it is dropped.
pub struct Turn<'a> {
    _place: SemaphorePermit<'a>,
    /// The wait, if it does not count against the timeouts.
    pub time_given_back: Duration,
}

impl Gate {
    pub fn new(source: &Source) -> Self {
        Self { places: Semaphore::new(source.concurrency.unwrap_or(Semaphore::MAX_PERMITS)), booking: Mutex::new(()) }
    }

    pub async fn first_turn(&self, job: &Job, progress: &Progress) -> Result<Turn<'_>, Failure> {
        let (source, started) = (&progress.call().source, Instant::now());
        job.manner.refused_keys.check(source)?;
        if let Some(rest) = job.rest_of(source) {
            progress.rest();
            return Err(rest.failure());
        }
        let turn = self.turn(job, progress, job.deadline()).await?;
        if started.elapsed() >= STALE_AFTER
            && !job.manner.is_probe
            && let Some(rest) = job.ledger.aside(Ledger::health).await.rests.remove(&source.account)
        {
            progress.rest();
            return Err(rest.failure());
        }
        Ok(turn)
    }

    pub async fn turn(&self, job: &Job, progress: &Progress, deadline: Instant) -> Result<Turn<'_>, Failure> {
        let (started, search_deadline) = (Instant::now(), job.deadline());
        let queue_timeout = || Failure::timeout(Phase::Queue, started.elapsed());
        progress.queue();
        if !job.manner.is_patient {
            let place = timeout_at(deadline, self.places.acquire()).await.ok().and_then(Result::ok);
            let place = place.ok_or_else(queue_timeout)?;
            keep_pace(job, progress, deadline.saturating_duration_since(Instant::now())).await?;
            return Ok(Turn { _place: place, time_given_back: Duration::ZERO });
        }
        let place = self.places.acquire().await.map_err(|_| queue_timeout())?;
        let _booking = self.booking.lock().await;
        job.manner.refused_keys.check(&progress.call().source)?;
        let own_spacing = progress.call().source.pace.iter().filter(|pace| pace.requests == 1).map(|pace| pace.per);
        keep_pace(job, progress, LONGEST_PATIENCE + own_spacing.max().unwrap_or_default()).await?;
        job.manner.refused_keys.check(&progress.call().source)?;
        job.extend_deadline_to(search_deadline + started.elapsed());
        Ok(Turn { _place: place, time_given_back: started.elapsed() })
    }
}

async fn keep_pace(job: &Job, progress: &Progress, patience: Duration) -> Result<(), Failure> {
    let source = Arc::clone(&progress.call().source);
    if source.pace.is_empty() {
        return Ok(());
    }
    match job.ledger.aside(move |ledger| ledger.book(&source, patience)).await {
        Slot::Free => Ok(()),
        Slot::Booked { wait, id } => {
            progress.hold_slot(id);
            if !wait.is_zero() {
                sleep(wait).await;
            }
            Ok(())
        }
        Slot::TooLate(wait) => {
            progress.rest();
            let reason = format!("to keep to its rate, its next turn is in {:.0} s", wait.as_secs_f64().ceil());
            Err(Failure { retry_after: Some(wait), ..Failure::new(Outcome::RateLimited, reason) })
        }
    }
}
