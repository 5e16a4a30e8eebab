//! The one client behind every entry of `bl`. It drives the request layer, the executor and the parser, and
//! owns the clock and the disk. Only what `bl-search` re-exports is public API.

mod clock;
mod engine;
mod fetch;
mod files;
mod inventory;
mod log;
mod recording;
mod rehearse;
mod schedule;
mod setup;
mod state;
pub mod stats;
#[cfg(test)]
mod tests;
mod transport;

pub use engine::{Engine, Manner, Searched};
pub use files::{read_text, read_versioned};
pub use inventory::SourceInfo;
pub use log::Log;
pub use recording::Recorder;
pub use rehearse::DryRun;
pub use schedule::LONGEST_PATIENCE;
pub use setup::Setup;
