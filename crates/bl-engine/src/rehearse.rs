//! Searches that send and store nothing: `--dry-run`, `--simulate` and `--replay`.

use std::path::Path;
use std::sync::Arc;

use bl_core::conclude::{conclude, keep_to_budget, simulated};
use bl_core::failure::Refusal;
use bl_core::outcome::OUTCOMES;
use bl_core::report::{Report, SourceDebug, Warning};
use bl_core::request::settings::one_of;
use bl_core::request::{Call, Context, Search, plan};
use jiff::Timestamp;
use serde::Serialize;
use tokio::time::Instant;

use crate::Engine;
use crate::recording::Recording;

#[derive(Serialize)]
pub struct DryRun {
    route: String,
    requests: Vec<ShownRequest>,
    skipped: Vec<SourceDebug>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct ShownRequest {
    source: String,
    method: &'static str,
    url: String,
    body: Option<String>,
}

impl ShownRequest {
    fn of(call: &Call) -> Self {
        let redactor = &call.source.redactor;
        Self {
            source: call.source.name.clone(),
            method: call.request.method(),
            url: redactor.text(call.request.url.as_str()),
            body: call.request.body.as_deref().map(|body| redactor.text(body)),
        }
    }
}

impl Engine {
    pub fn dry_run(&self, search: &Search) -> Result<DryRun, Refusal> {
        let request = self.validate(search)?;
        let plan = plan(&request, self.config(), &context_at(Timestamp::now()))?;
        let requests = plan.calls.iter().map(|call| ShownRequest::of(call)).collect();
        Ok(DryRun { route: plan.route, requests, skipped: plan.skipped, warnings: request.warnings })
    }

    pub fn simulate(&self, search: &Search, outcome: &str) -> Report {
        let started = Instant::now();
        let simulate = || {
            let failures: Vec<_> = OUTCOMES[1..].iter().map(|outcome| (outcome.name(), *outcome)).collect();
            let outcome = one_of(outcome, &failures).map_err(|expected| expected.refusal("--simulate", outcome))?;
            let request = self.validate(search)?;
            Ok(simulated(&request, &plan(&request, self.config(), &context_at(Timestamp::now()))?, outcome))
        };
        self.finish(search, simulate(), started)
    }

    pub fn replay(&self, search: &Search, folder: &Path) -> Report {
        let started = Instant::now();
        self.finish(search, self.parse_again(search, folder), started)
    }

    fn parse_again(&self, search: &Search, folder: &Path) -> Result<Report, Refusal> {
        let mut request = self.validate(search)?;
        if request.settings.fetch > 0 {
            return Err(Refusal("--replay sends nothing, so it cannot go with --fetch".into()));
        }
        let recording = Recording::latest(folder, &request.query)?;
        if request.sources.is_empty() {
            request.sources = recording.source_names();
        }
        let mut plan = plan(&request, self.config(), &context_at(recording.recorded_at()))?;
        let mut answers = Vec::new();
        for call in plan.calls.drain(..) {
            let answer = recording.replay(&request, Arc::unwrap_or_clone(call))?;
            self.0.log.answer(&answer);
            answers.push(answer);
        }
        let mut report = conclude(&request, &plan, answers);
        keep_to_budget(&request, &mut report);
        Ok(report)
    }
}

fn context_at(now: Timestamp) -> Context {
    Context { now, client_id: "CLIENT-ID".into(), demoted: Vec::new() }
}
