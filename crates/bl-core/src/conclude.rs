//! Turns what the sources said into one outcome and its report.

use std::sync::Arc;

use crate::failure::{Failure, Refusal};
use crate::outcome::{ExitCodes, Outcome, advice};
use crate::parser::{Parsed, Verdict, merge, passages, text};
use crate::report::{ErrorInfo, Report, SourceDebug, SourceOutcome, Status, Warning, warning};
use crate::request::{Call, Plan, SearchRequest, query};

/// When every source fails, the first of these names the search: what the user can mend comes first, and
/// `network` last, so that it means that nothing was reached.
const PRECEDENCE: [Outcome; 11] = {
    use Outcome::*;
    [
        InvalidRequest,
        Auth,
        Quota,
        Blocked,
        RateLimited,
        RemoteError,
        HttpError,
        BadResponse,
        Irrelevant,
        Timeout,
        Network,
    ]
};

const MAX_MESSAGE_CHARS: usize = 600;
/// A link cannot be cut, so what it has beyond this many characters is paid for from the budget.
const FREE_LINK_CHARS: usize = 1000;

/// One source's part in a search.
#[derive(Clone)]
pub struct Answer {
    pub call: Arc<Call>,
    /// `None` if it was cancelled or skipped.
    pub verdict: Option<Verdict>,
    pub warnings: Vec<Warning>,
    pub debug: SourceDebug,
    /// It was in cooldown or out of its allowance, and so was not asked.
    pub is_resting: bool,
}

impl Answer {
    /// `debug` brings what the scheduler measured; what the parser found is added here.
    pub fn new(call: Arc<Call>, parsed: Option<Parsed>, mut debug: SourceDebug) -> Self {
        debug.source = call.source.name.clone();
        debug.sent_query = (debug.attempts > 0).then(|| call.sent_query.clone());
        let Some(Parsed { mut verdict, warnings, dropped, text_chars, .. }) = parsed else {
            debug.outcome = SourceOutcome::Cancelled;
            debug.reason = debug.reason.map(|reason| call.source.redactor.text(&reason));
            return Self { call, verdict: None, warnings: Vec::new(), debug, is_resting: false };
        };
        (debug.outcome, debug.dropped, debug.text_chars) =
            (SourceOutcome::Ended(verdict.outcome()), dropped, text_chars);
        match &mut verdict {
            Verdict::Results(hits) => debug.result_count = hits.len(),
            Verdict::Nothing => debug.reason = Some("the source said that it has no results".into()),
            Verdict::Failed(failure) => {
                failure.reason = call.source.redactor.text(&failure.reason);
                debug.reason = Some(failure.reason.clone());
                debug.remote_code = failure.remote_code.clone();
                debug.timeout_phase = failure.timeout_phase;
            }
        }
        Self { call, verdict: Some(verdict), warnings, debug, is_resting: false }
    }

    /// A source that was chosen but never started.
    pub fn skipped(call: Arc<Call>, reason: &str) -> Self {
        let debug = SourceDebug { source: call.source.name.clone(), reason: Some(reason.into()), ..Default::default() };
        let warnings = vec![warning("source_skipped", Some(&call.source.name), reason)];
        Self { call, verdict: None, warnings, debug, is_resting: false }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.verdict {
            Some(Verdict::Failed(failure)) => Some(failure),
            _ => None,
        }
    }

    pub fn said_none(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Nothing))
    }
}

/// The report does not depend on the order of `answers`.
pub fn conclude(request: &SearchRequest, plan: &Plan, mut answers: Vec<Answer>) -> Report {
    answers.sort_by_key(|answer| answer.call.position);
    let mut warnings = request.warnings.clone();
    for answer in &answers {
        warnings.extend(filter_warning(answer));
        warnings.extend(answer.warnings.iter().cloned());
    }
    let lists = answers.iter().filter_map(|answer| match &answer.verdict {
        Some(Verdict::Results(hits)) => Some((answer.call.source.name.as_str(), hits)),
        _ => None,
    });
    let results = merge::fuse(lists.collect(), request.settings.max_results, &mut warnings);
    if results.len() < request.settings.max_results {
        warnings.extend(answers.iter().filter_map(|answer| cap_warning(answer, request.settings.max_results)));
    }

    let (outcome, error) = if results.is_empty() { without_results(&answers) } else { (Outcome::Results, None) };
    let mut report = blank(outcome, &request.query, request.settings.exit_codes);
    report.partial = outcome.is_ok() && answers.iter().any(|answer| answer.failure().is_some() && !answer.is_resting);
    if outcome == Outcome::NoResults {
        if !answers.iter().any(|answer| answer.said_none() && answer.call.source.about().none_is_reliable) {
            let message = "only a source that also shows its empty page to throttled clients said so";
            warnings.push(warning("unconfirmed", None, message));
        }
        if report.partial {
            report.advice =
                Some("Nothing was found, but some sources failed. Say so or rephrase; do not guess.".into());
        }
    }
    if let Some(advice) = &mut report.advice
        && !outcome.is_ok()
        && answers.iter().any(|answer| answer.is_resting)
    {
        *advice = format!("{} (`bl sources reset` lifts a source's cooldown).", advice.trim_end_matches('.'));
    }
    let source_debug = answers.into_iter().map(|answer| answer.debug).chain(plan.skipped.iter().cloned()).collect();
    Report { route: plan.route.clone(), results, error, warnings, source_debug, ..report }
}

/// Holds snippets and content to `max_chars` together. It comes last, after the cache and the reading of pages.
pub fn keep_to_budget(request: &SearchRequest, report: &mut Report) {
    let found = report.results.len();
    let budget = request.settings.max_chars.map(|budget| pay_for_links(report, budget));
    if report.results.len() < found {
        report.warnings.push(warning("truncated", None, "a result was left out, as its link is over the budget"));
    }
    let before: Vec<_> = report.results.iter().map(|result| result.page.clone()).collect();
    let texts = report.results.iter_mut().flat_map(|result| {
        [Some(&mut result.snippet), result.page.as_mut().and_then(|page| page.content.as_mut())].into_iter().flatten()
    });
    let mut was_cut = budget.is_some_and(|budget| passages::fit(texts, &request.terms, budget));
    for (page, before) in
        report.results.iter_mut().zip(before).filter_map(|(result, old)| result.page.as_mut().zip(old))
    {
        page.content_truncated |= page.content != before.content;
        was_cut |= page.content_truncated;
    }
    let message = "some text was cut to the passages that best match the query";
    report.warnings.extend(was_cut.then(|| warning("truncated", None, message)));
}

/// Returns what is left of `budget`. A result whose link it cannot pay for goes, unless that is the first.
fn pay_for_links(report: &mut Report, mut budget: usize) -> usize {
    let mut is_first = true;
    report.results.retain(|result| {
        let cost = result.url.chars().count().saturating_sub(FREE_LINK_CHARS);
        let stays = std::mem::take(&mut is_first) || cost <= budget;
        if stays {
            budget = budget.saturating_sub(cost);
        }
        stays
    });
    budget
}

fn without_results(answers: &[Answer]) -> (Outcome, Option<ErrorInfo>) {
    let trusted_none = answers.iter().any(|answer| answer.said_none() && answer.call.is_trusted());
    if trusted_none || !answers.is_empty() && answers.iter().all(Answer::said_none) {
        return (Outcome::NoResults, None);
    }
    let mut failures: Vec<_> = answers.iter().filter_map(|answer| Some((answer, answer.failure()?))).collect();
    // An old block must not hide what is wrong now.
    if failures.iter().any(|(answer, _)| !answer.is_resting) {
        failures.retain(|(answer, _)| !answer.is_resting);
    }
    failures.sort_by_key(|(_, failure)| PRECEDENCE.iter().position(|outcome| *outcome == failure.outcome));
    let Some(outcome) = failures.first().map(|(_, failure)| failure.outcome) else {
        let message = "time ran out before any source answered".into();
        return (Outcome::Timeout, Some(ErrorInfo { message, retryable: true, retry_after_s: None }));
    };
    let causes: Vec<_> =
        failures.iter().map(|(answer, failure)| format!("{}: {}", answer.debug.source, failure.reason)).collect();
    let waits = failures.iter().filter_map(|(_, failure)| failure.retry_after);
    let error = ErrorInfo {
        message: text::excerpt(&causes.join("; "), MAX_MESSAGE_CHARS),
        retryable: failures.iter().any(|(answer, failure)| failure.is_retryable(answer.debug.http_status)),
        retry_after_s: waits.min().map(|wait| wait.as_secs_f64().ceil() as u64),
    };
    (outcome, Some(error))
}

fn filter_warning(answer: &Answer) -> Option<Warning> {
    let names: Vec<_> = answer.call.unapplied.iter().map(|filter| filter.name()).collect();
    let was_asked = answer.verdict.is_some() && answer.debug.attempts > 0;
    (was_asked && !names.is_empty()).then(|| {
        warning("filter_not_applied", Some(&answer.debug.source), format!("it cannot apply: {}", names.join(", ")))
    })
}

fn cap_warning(answer: &Answer, wanted: usize) -> Option<Warning> {
    let cap = answer.call.source.about().page_size;
    (wanted > cap && answer.debug.result_count > 0)
        .then(|| warning("result_cap", Some(&answer.debug.source), format!("it gives at most {cap} results a search")))
}

/// The report of a request that was refused before anything was sent.
pub fn refused(raw_query: &str, refusal: &Refusal, exit_codes: ExitCodes) -> Report {
    let message = text::excerpt(&refusal.0, MAX_MESSAGE_CHARS);
    Report {
        advice: Some(format!("Correct the request and try again: {}.", message.trim_end_matches('.'))),
        error: Some(ErrorInfo { message, retryable: false, retry_after_s: None }),
        ..blank(Outcome::InvalidRequest, &text::excerpt(&query::normalise(raw_query), query::MAX_CHARS), exit_codes)
    }
}

/// The report that `outcome` would have, for a caller that rehearses its failure handling.
pub fn simulated(request: &SearchRequest, plan: &Plan, outcome: Outcome) -> Report {
    let mut warnings = request.warnings.clone();
    warnings.push(warning("simulated", None, "this outcome was asked for; no source was"));
    let error = (!outcome.is_ok()).then(|| ErrorInfo {
        message: format!("simulated {outcome}"),
        retryable: Failure::new(outcome, "").is_retryable(Some(500)),
        retry_after_s: None,
    });
    Report { route: plan.route.clone(), error, warnings, ..blank(outcome, &request.query, request.settings.exit_codes) }
}

fn blank(outcome: Outcome, query: &str, exit_codes: ExitCodes) -> Report {
    Report {
        schema: 1,
        status: if outcome.is_ok() { Status::Ok } else { Status::Error },
        outcome,
        exit_code: exit_codes.code(outcome),
        partial: false,
        cached: false,
        cache_age_s: None,
        query: query.to_owned(),
        query_id: query::id(query),
        route: crate::request::route::GENERAL.to_owned(),
        elapsed_ms: 0,
        results: Vec::new(),
        advice: advice(outcome).map(str::to_owned),
        error: None,
        warnings: Vec::new(),
        source_debug: Vec::new(),
    }
}
