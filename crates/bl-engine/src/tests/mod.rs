//! The scheduler with its state as users have it, against scripted sources, on a paused clock.

mod batches;
mod cooldowns;
mod random_mixes;
mod scheduling;
mod world;
