//! `[serve]` and `[tools]`: how other programs are answered.

use bl_types::Error;

use super::file::{File, checked};
use crate::options::MAX_BUDGET;
use crate::values::whole;

pub struct ServeConfig {
    /// The budget of a tool's reply.
    pub tool_max_chars: usize,
    /// The most that a tool or `/v1` gives, whatever it is asked for.
    pub most_chars: usize,
    pub concurrency: usize,
    pub queue: usize,
    /// Names that a server on loopback answers to, beside loopback's own.
    pub hosts: Vec<String>,
}

impl ServeConfig {
    pub(super) fn read(file: &File) -> Result<Self, Error> {
        let File { serve, tools, .. } = file;
        let max_chars = checked(&tools.max_chars, "[tools] max_chars", |n| whole(n, 1..=MAX_BUDGET))?;
        Ok(Self {
            tool_max_chars: max_chars.unwrap_or(12_000),
            most_chars: max_chars.unwrap_or(100_000),
            concurrency: checked(&serve.concurrency, "[serve] concurrency", |n| whole(n, 1..=100_000))?.unwrap_or(512),
            queue: checked(&serve.queue, "[serve] queue", |n| whole(n, 0..=100_000))?.unwrap_or(512),
            hosts: serve.hosts.clone(),
        })
    }
}
