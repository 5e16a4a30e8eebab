//! Services that read a page for us. Each learns the address, so only those that the user lists are asked.

mod archive;
mod exa;
mod jina;
mod keenable;
mod parallel;
mod second_hand;
mod tavily;
mod tool;

use crate::reader::Reader;

pub const REMOTE: &[&dyn Reader] = &[
    &jina::JinaReader,
    &keenable::KeenableReader,
    &tavily::TavilyReader,
    &parallel::ParallelReader,
    &exa::ExaReader,
    &archive::WaybackMachine,
];
