//! How an entry wants its calls run.

use std::path::PathBuf;
use std::time::Duration;

use crate::recording::Recorder;
use crate::refused_keys::RefusedKeys;

/// The longest that a batch waits for a source to come back.
pub const LONGEST_BATCH_WAIT: Duration = Duration::from_secs(300);

#[derive(Clone, Default)]
pub struct RunMode {
    pub recorder: Option<Recorder>,
    /// The folder from which replies are taken, in place of the network.
    pub replay_from: Option<PathBuf>,
    /// The name of the outcome to end with, sending nothing.
    pub simulate: Option<String>,
    /// Time already spent in a server's queue, which counts against the timeout.
    pub queued_for: Duration,
    /// Waits out queues and short cooldowns, at no cost to the timeout, as a batch does.
    pub waits_for_sources: bool,
    pub one_source_at_a_time: bool,
    /// Asks a source even in cooldown, and leaves no history, as `bl doctor` does.
    pub is_probe: bool,
    /// Its addresses are a command's arguments, so one that is a file's name is told of `--file`. No other caller may
    /// learn which files exist.
    pub is_from_command_line: bool,
    /// Shared by all the searches of one batch.
    pub refused_keys: RefusedKeys,
}
