//! What each source is and whether it can be asked, for `bl sources`.

use std::sync::Arc;

use bl_core::config::Config;
use bl_core::outcome::Outcome;
use bl_core::report::Warning;
use bl_core::request::{Context, Search, filters_taken, plan, validate};
use bl_core::sources::{Group, Source};
use serde::Serialize;

use crate::Engine;
use crate::state::Health;

#[derive(Serialize)]
pub struct SourceInfo {
    pub name: String,
    pub kind: &'static str,
    pub ready: bool,
    /// Why it is not ready.
    pub reason: Option<String>,
    /// `general`, `listed` or `specialist`.
    pub group: &'static str,
    pub scraped: bool,
    pub key: Option<KeyInfo>,
    pub filters: Vec<&'static str>,
    pub sites: Vec<String>,
    pub limits: LimitsInfo,
    pub cooldown: Option<CooldownInfo>,
    /// It lately could not be reached, and so goes last.
    pub demoted: bool,
}

#[derive(Serialize)]
pub struct CooldownInfo {
    pub outcome: Outcome,
    pub reason: String,
    pub retry_after_s: u64,
}

#[derive(Serialize)]
pub struct KeyInfo {
    pub variables: Vec<String>,
    pub required: bool,
    pub set: bool,
}

#[derive(Serialize)]
pub struct LimitsInfo {
    pub query: Option<String>,
    pub results: usize,
    pub rate: Vec<RateInfo>,
}

#[derive(Serialize)]
pub struct RateInfo {
    pub requests: u32,
    pub per_s: f64,
}

impl Engine {
    /// The proxy that a source's requests go through, without its password.
    pub fn proxy_for(&self, source: &str) -> Option<String> {
        let request = validate(&Search::new("a").option("source", source), self.config()).ok()?;
        let plan = plan(&request, self.config(), &Context::default()).ok()?;
        let proxy = self.0.page_executor.proxies().for_url(&plan.calls.first()?.request.url)?;
        let port = proxy.port().map(|port| format!(":{port}")).unwrap_or_default();
        Some(format!("{}://{}{port}", proxy.scheme(), proxy.host_str()?))
    }

    /// With a warning if their cooldowns could not be read.
    pub fn sources(&self) -> (Vec<SourceInfo>, Option<Warning>) {
        let ledger = self.0.state.ledger();
        let health = ledger.health();
        let sources = self.config().sources.iter().map(|source| describe(source, self.config(), &health));
        (sources.collect(), ledger.warning())
    }
}

fn describe(source: &Arc<Source>, config: &Config, health: &Health) -> SourceInfo {
    let about = source.about();
    let reason = why_not_ready(source, config);
    let rate = source.pace.iter().map(|pace| RateInfo { requests: pace.requests, per_s: pace.per.as_secs_f64() });
    SourceInfo {
        name: source.name.clone(),
        kind: about.name,
        ready: reason.is_none(),
        reason,
        group: match about.group {
            _ if source.specialist => "specialist",
            Group::Listed => "listed",
            _ => "general",
        },
        scraped: about.scraped,
        key: (!source.key_variables.is_empty()).then(|| KeyInfo {
            variables: source.key_variables.clone(),
            required: source.needs_key,
            set: source.key.is_some(),
        }),
        filters: filters_taken(source, config),
        sites: source.sites.iter().map(ToString::to_string).collect(),
        limits: LimitsInfo {
            query: source.query_limit().map(|limit| limit.to_string()),
            results: about.page_size,
            rate: rate.collect(),
        },
        cooldown: health.rests.get(&source.account).map(|rest| CooldownInfo {
            outcome: rest.outcome,
            reason: rest.reason.clone(),
            retry_after_s: rest.left.as_secs_f64().ceil() as u64,
        }),
        demoted: health.demoted.contains(&source.account),
    }
}

fn why_not_ready(source: &Source, config: &Config) -> Option<String> {
    let unusable = config.why_unusable(source).map(|why| format!("it is {why}"));
    unusable.or_else(|| Some(source.key_problem()?.reason)).or_else(|| Some(source.require_address().err()?.0))
}
