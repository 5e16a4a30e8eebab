//! `bl doctor`

mod checks;
mod findings;
mod fixes;

use bl_engine::{SourceGroup, SourceStatus};
use bl_request::config::Config;
use bl_wire::{Error, Outcome};
use serde_json::json;

use self::checks::Check;
use self::findings::Finding;
use super::context::Context;
use crate::{console, render};

pub fn run(context: &Context<'_>) -> Result<u8, Error> {
    let engine = &context.engine;
    let state = checks::state(engine);
    let (sources, _) = engine.sources();
    let (wanted, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(|source| is_wanted(engine.config(), source));
    let findings = findings::probe(engine, wanted)?;
    let checks = [checks::configuration(context.setup), state, checks::proxy(&findings), checks::path()];

    let mut code = 0;
    let failure = failure(&findings);
    if let Some(outcome) = failure {
        console::note(&format!("bl: {outcome}: no general source works"));
        code = context.console.exit_codes.code(outcome);
    }
    let not_asked: Vec<_> = others.iter().map(|source| source.name.as_str()).collect();
    let found = json!({"ok": failure.is_none(), "checks": checks, "sources": findings, "not_asked": not_asked});
    Ok(context.console.show(&found, || as_text(&checks, &findings, &not_asked), code))
}

/// What the user has listed is tried even if it is not ready, so that the cause shows. A key that also pays for
/// models is spent only then.
fn is_wanted(config: &Config, source: &SourceStatus) -> bool {
    let is_listed = config.allowed.is_some() && config.usable(&source.name).is_ok();
    is_listed || source.ready && source.group != SourceGroup::Listed
}

/// The outcome to exit with, if no general source works.
fn failure(findings: &[Finding]) -> Option<Outcome> {
    let general: Vec<_> = findings.iter().filter(|finding| !finding.specialist).collect();
    if general.is_empty() {
        return Some(Outcome::InvalidRequest);
    }
    if general.iter().any(|finding| finding.works) {
        return None;
    }
    let first_failed = general.iter().find(|finding| !finding.outcome.is_ok());
    Some(first_failed.map_or(Outcome::BadResponse, |finding| finding.outcome))
}

fn as_text(checks: &[Check], findings: &[Finding], not_asked: &[&str]) -> String {
    let state = |ok| if ok { "ok" } else { "FAILED" }.to_owned();
    let mut rows = Vec::new();
    let mut fixes = Vec::new();
    for check in checks {
        rows.push([check.name.into(), state(check.ok), check.detail.clone()]);
        if let Some(fix) = check.fix {
            fixes.push([check.name.into(), fix.into()]);
        }
    }
    for finding in findings {
        let mut detail = format!("{} in {} ms", finding.outcome, finding.elapsed_ms);
        if let Some(reason) = &finding.reason {
            detail += &format!(": {reason}");
        }
        rows.push([finding.name.clone(), state(finding.works), detail]);
        if let Some(fix) = &finding.fix {
            fixes.push([finding.name.clone(), fix.clone()]);
        }
    }
    let mut text = render::table(["CHECK", "STATE", "DETAIL"], rows);
    if !fixes.is_empty() {
        text += &format!("\n{}", render::table(["TO FIX", ""], fixes));
    }
    if !not_asked.is_empty() {
        text += &format!("\nNot asked (see bl sources): {}\n", not_asked.join(", "));
    }
    text
}
