//! `bl doctor`

mod fixes;

use std::env;

use bl_engine::{RunMode, Searched, SourceGroup, SourceStatus};
use bl_request::input::Search;
use bl_wire::{Error, Outcome, WarningCode};
use serde::Serialize;
use serde_json::json;

use super::Context;
use super::batch::pipeline::Pipeline;
use super::search::Searcher;
use crate::args::Diagnosis;
use crate::{console, render};

/// One word that the web, documentation, code, news and shops all know, in Chinese too.
const PROBE: &str = "android";

#[derive(Serialize)]
struct Check {
    name: &'static str,
    ok: bool,
    detail: String,
    fix: Option<&'static str>,
}

#[derive(Serialize)]
struct Finding {
    name: String,
    outcome: Outcome,
    works: bool,
    specialist: bool,
    elapsed_ms: u64,
    proxy: Option<String>,
    reason: Option<String>,
    fix: Option<String>,
}

pub fn run(context: &Context<'_>) -> Result<u8, Error> {
    let state = state(context);
    let (sources, _) = context.engine.sources();
    let (sources, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(|source| is_wanted(context, source));
    let mode = RunMode { is_probe: true, ..RunMode::default() };
    let probes = sources.into_iter().map(|source| {
        let search = Search::new(PROBE).option("source", &source.name).option("retries", 0).option("no_cache", true);
        (source, search, None)
    });
    let reports = Pipeline::start(Searcher::new(&context.engine, &Diagnosis::default(), mode)?, 32, probes)?;
    let findings: Vec<_> = reports.map(|(source, searched)| finding(context, source, &searched)).collect();
    let checks = [configuration(context), state, proxy(&findings), path()];

    let general = || findings.iter().filter(|finding| !finding.specialist);
    let works = general().any(|finding| finding.works);
    let outcome = general().map(|finding| finding.outcome).find(|outcome| !outcome.is_ok());
    let outcome =
        outcome.unwrap_or(if general().next().is_some() { Outcome::BadResponse } else { Outcome::InvalidRequest });
    if !works {
        console::note(&format!("bl: {outcome}: no general source works"));
    }
    let not_asked: Vec<_> = others.iter().map(|source| source.name.as_str()).collect();
    let found = json!({"ok": works, "checks": checks, "sources": findings, "not_asked": not_asked});
    let code = if works { 0 } else { context.console.exit_codes.code(outcome) };
    Ok(context.console.show(&found, || as_text(&checks, &findings, &not_asked), code))
}

/// What the user has listed is tried even if it is not ready, so that the cause shows. A key that also pays for
/// models is spent only then.
fn is_wanted(context: &Context<'_>, source: &SourceStatus) -> bool {
    let config = context.engine.config();
    let is_listed = config.allowed.is_some() && config.usable(&source.name).is_ok();
    is_listed || source.ready && source.group != SourceGroup::Listed
}

fn finding(context: &Context<'_>, info: SourceStatus, searched: &Searched) -> Finding {
    let report = &searched.report;
    let works = report.outcome.is_ok() && !WarningCode::Unconfirmed.is_among(&report.warnings);
    let proxy = context.engine.proxy_for(&info.name);
    let source = context.engine.config().source(&info.name).ok().filter(|_| !works);
    Finding {
        fix: source.map(|source| fixes::fix(source, searched, proxy.as_deref())),
        reason: report.source_debug.first().map_or(report.advice.clone(), |row| row.reason.clone()),
        outcome: report.outcome,
        specialist: info.group == SourceGroup::Specialist,
        elapsed_ms: report.elapsed_ms,
        name: info.name,
        works,
        proxy,
    }
}

fn check(name: &'static str, found: Result<String, String>, fix: &'static str) -> Check {
    Check { name, ok: found.is_ok(), fix: found.is_err().then_some(fix), detail: found.unwrap_or_else(|fault| fault) }
}

/// A configuration that cannot be used has been refused before this.
fn configuration(context: &Context<'_>) -> Check {
    let path = context.setup.config_path.as_ref();
    check("configuration", Ok(path.map_or("no file; the defaults hold".into(), |path| path.display().to_string())), "")
}

fn state(context: &Context<'_>) -> Check {
    let fix = "Set BL_STATE_DIR to a folder that you can write, or move a damaged file away.";
    check("state", context.engine.check_state().map_err(|error| error.message), fix)
}

fn proxy(findings: &[Finding]) -> Check {
    let behind: Vec<_> = findings.iter().filter(|finding| finding.proxy.is_some()).collect();
    let is_cut_off = |finding: &&Finding| matches!(finding.outcome, Outcome::Network | Outcome::Timeout);
    let found = match behind.first().and_then(|finding| finding.proxy.clone()) {
        None => Ok("none in use".into()),
        Some(proxy) if behind.iter().all(is_cut_off) => Err(format!("nothing answered through {proxy}")),
        Some(proxy) => Ok(proxy),
    };
    check("proxy", found, "Start the proxy, or correct HTTPS_PROXY, HTTP_PROXY or ALL_PROXY.")
}

fn path() -> Check {
    let name = format!("bl{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let first = env::split_paths(&folders).map(|folder| folder.join(&name)).find(|program| program.is_file());
    let own_folder = env::current_exe().and_then(|own| own.canonicalize()).ok().map(|own| own.with_file_name(""));
    let found = match first {
        None => Ok("no bl is on PATH".into()),
        Some(first) if first.canonicalize().ok().map(|first| first.with_file_name("")) == own_folder => {
            Ok(first.display().to_string())
        }
        Some(first) => Err(format!("another bl comes first: {}", first.display())),
    };
    check(
        "path",
        found,
        "Run this one as bl-search, or put its folder first. Alibaba's Bailian CLI also installs a bl.",
    )
}

fn as_text(checks: &[Check], findings: &[Finding], not_asked: &[&str]) -> String {
    let state = |ok| if ok { "ok" } else { "FAILED" }.to_owned();
    let rows = checks.iter().map(|check| [check.name.into(), state(check.ok), check.detail.clone()]);
    let sources = findings.iter().map(|found| {
        let reason = found.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        [found.name.clone(), state(found.works), format!("{} in {} ms{reason}", found.outcome, found.elapsed_ms)]
    });
    let mut text = render::table(["CHECK", "STATE", "DETAIL"], rows.chain(sources));
    let fixes = checks.iter().filter_map(|check| Some([check.name.into(), check.fix?.into()]));
    let fixes: Vec<_> =
        fixes.chain(findings.iter().filter_map(|found| Some([found.name.clone(), found.fix.clone()?]))).collect();
    if !fixes.is_empty() {
        text += &format!("\n{}", render::table(["TO FIX", ""], fixes));
    }
    if !not_asked.is_empty() {
        text += &format!("\nNot asked (see bl sources): {}\n", not_asked.join(", "));
    }
    text
}
