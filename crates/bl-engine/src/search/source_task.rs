//! One source's part in a search, as a task for the scheduler.

use std::sync::Arc;
use std::time::Duration;

use bl_parser::answer::Answer;
use bl_parser::verdict::Parsed;
use bl_request::plan::Call;
use bl_request::search::SearchRequest;
use bl_request::source::Source;
use bl_wire::{Failure, HttpRequest, RawReply, SourceDebug, Step};
use tokio::time::Instant;

use crate::clock;
use crate::resources::Resources;
use crate::schedule::{Effort, Ending, Task, Workplace};
use crate::transport::Transport;

/// This much parses in a millisecond or two.
const SMALL_REPLY_BYTES: usize = 64 << 10;

pub struct SourceTask {
    pub resources: Arc<Resources>,
    pub request: Arc<SearchRequest>,
    pub call: Arc<Call>,
}

impl Task for SourceTask {
    type Output = Parsed;

    const MAX_REQUESTS: usize = 8;

    fn failed(failure: Failure) -> Parsed {
        failure.into()
    }

    fn ending(parsed: &Parsed) -> Ending<'_> {
        parsed.verdict.failure().map_or(Ending::Answered { pause: parsed.pause }, Ending::Failed)
    }

    fn source(&self) -> Option<&Arc<Source>> {
        Some(&self.call.source)
    }

    fn time_allowed(&self) -> Duration {
        let settings = &self.request.settings;
        match self.call.source.timeout {
            Some(own) if !settings.source_timeout_is_binding => own,
            _ => settings.source_timeout,
        }
    }

    fn transport(&self) -> &dyn Transport {
        self.resources.source_transport.as_ref()
    }

    fn first_request(&self) -> Result<HttpRequest, Failure> {
        Ok(self.resources.catalog.first_request(&self.call))
    }

    fn describe(&self, request: &HttpRequest) -> String {
        let source = &self.call.source;
        let body = request.body.as_deref().unwrap_or_default();
        source.redactor.text(format!("{}: {} {} {body}", source.name, request.method(), request.url).trim_end())
    }

    fn workplace(&self, reply: &RawReply) -> Workplace {
        if reply.body.len() <= SMALL_REPLY_BYTES { Workplace::InLine } else { Workplace::OtherThread(None) }
    }

    fn read(&self, sent: &HttpRequest, reply: &RawReply, _: Instant) -> Result<Step<Parsed>, Failure> {
        Ok(self.resources.catalog.parse(&self.request, &self.call, sent, reply, clock::now()))
    }
}

/// `parsed` is `None` for a source that was cancelled.
pub fn answer(call: Arc<Call>, parsed: Option<Parsed>, effort: &Effort) -> Answer {
    let mut debug = SourceDebug::default();
    debug.attempts = effort.attempts;
    debug.http_status = effort.http_status;
    debug.body_bytes = effort.body_bytes;
    debug.elapsed_ms = effort.elapsed.as_millis() as u64;
    debug.timings = effort.timings;
    if parsed.is_none() {
        debug.reason = Some(match &effort.retried_after {
            Some(failure) => format!("the search returned without it; before that: {}", failure.reason),
            None => "the search returned without it".into(),
        });
    }
    Answer::new(call, parsed, debug)
}
