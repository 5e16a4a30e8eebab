//! Chooses the sources for a request, puts them in order, and builds each one's HTTP request.

use std::sync::Arc;

use bl_wire::HttpRequest;
use jiff::Timestamp;

use super::filters::{Filter, Sites};
use super::{Ask, SearchRequest, route};
use crate::config::Config;
use crate::failure::Refusal;
use crate::report::SourceDebug;
use crate::sources::{self, Group, Source};

/// How many rows to ask for when our own filtering will remove some.
const COUNT_BEFORE_FILTERING: usize = 20;

/// What planning needs from the world outside.
#[derive(Default)]
pub struct Context {
    pub now: Timestamp,
    /// A random name for this client, for free tiers that count by one.
    pub client_id: String,
    /// The accounts of sources that lately could not be reached, and so go last.
    pub demoted: Vec<String>,
}

pub struct Plan {
    pub route: String,
    /// General sources in the order in which they start, then specialists.
    pub calls: Vec<Arc<Call>>,
    pub skipped: Vec<SourceDebug>,
}

/// One source's request, ready to send.
#[derive(Clone)]
pub struct Call {
    pub source: Arc<Source>,
    /// Its place in the plan, which breaks ties whichever reply comes first.
    pub position: usize,
    pub specialist: bool,
    pub request: HttpRequest,
    pub sent_query: String,
    pub sites: Sites,
    pub unapplied: Vec<Filter>,
}

impl Call {
    /// Whether its "none" settles the search.
    pub fn is_trusted(&self) -> bool {
        !self.specialist && self.source.about().none_is_reliable
    }

    /// The request that goes first: the search itself, unless the protocol opens with a handshake.
    pub fn first_request(&self) -> HttpRequest {
        self.source.kind.handshake(&self.request).unwrap_or_else(|| self.request.clone())
    }

    fn missed_filters(&self) -> usize {
        self.unapplied.iter().filter(|filter| filter.removes_rows()).count()
    }
}

pub fn plan(request: &SearchRequest, config: &Config, context: &Context) -> Result<Plan, Refusal> {
    let route = config.routes.iter().find(|route| route.matches(&request.query));
    let chosen: Vec<_> = if request.sources.is_empty() {
        let routed = route.into_iter().flat_map(|route| &route.sources);
        let routed: Vec<_> = routed.filter_map(|name| config.usable(name).ok()).collect();
        let is_routed = |source: &Source| routed.iter().any(|other| other.name == source.name);
        let general = general_sources(request, config).into_iter().filter(|source| !is_routed(source));
        general.map(|source| (source, false)).chain(routed.iter().map(|source| (*source, true))).collect()
    } else {
        let named = request.sources.iter().map(|name| config.usable(name).map(|source| (source, source.specialist)));
        named.collect::<Result<_, _>>()?
    };

    let (mut calls, mut skipped) = (Vec::new(), Vec::new());
    for (source, specialist) in chosen {
        source.require_address()?;
        match build(request, source, specialist, context) {
            Ok(call) => calls.push(call),
            Err(reason) => {
                skipped.push(SourceDebug { source: source.name.clone(), reason: Some(reason), ..Default::default() })
            }
        }
    }
    if calls.is_empty() {
        return Err(nothing_to_ask(&skipped));
    }
    calls.sort_by_key(|call| (call.specialist, context.demoted.contains(&call.source.account), call.missed_filters()));
    let calls = calls.into_iter().enumerate().map(|(position, call)| Arc::new(Call { position, ..call })).collect();
    Ok(Plan { route: route.map_or(route::GENERAL, |route| &route.name).to_owned(), calls, skipped })
}

fn general_sources<'a>(request: &SearchRequest, config: &'a Config) -> Vec<&'a Arc<Source>> {
    let names: Vec<&str> = match &config.allowed {
        Some(allowed) => allowed.iter().map(String::as_str).collect(),
        None => {
            let set_up =
                config.sources.iter().filter(|source| source.is_set_up() && source.about().group != Group::Listed);
            let mut names: Vec<_> = set_up.map(|source| source.name.as_str()).collect();
            sources::default_order(request.is_chinese()).iter().for_each(|name| super::add_once(&mut names, name));
            names
        }
    };
    names.into_iter().filter_map(|name| config.usable(name).ok()).filter(|source| !source.specialist).collect()
}

/// The error is the reason to skip the source.
fn build(request: &SearchRequest, source: &Arc<Source>, specialist: bool, context: &Context) -> Result<Call, String> {
    let sites =
        request.sites.narrowed_to(&source.sites).ok_or("the site filters rule out every site that it searches")?;
    let with_count = |count| {
        let mut ask = Ask::new(request, source, &sites, context, count);
        let request = source.kind.request(&mut ask);
        let (sent_query, unapplied) = ask.finish();
        Call {
            source: Arc::clone(source),
            position: 0,
            specialist,
            request,
            sent_query,
            sites: sites.clone(),
            unapplied,
        }
    };
    let call = with_count(request.settings.max_results);
    match source.too_long(&call.sent_query) {
        Some(reason) => Err(reason),
        None if call.missed_filters() > 0 => Ok(with_count(request.settings.max_results.max(COUNT_BEFORE_FILTERING))),
        None => Ok(call),
    }
}

/// The filters that a source takes, found by offering it each, so that no list can go stale.
pub fn filters_taken(source: &Arc<Source>, config: &Config) -> Vec<&'static str> {
    let own_site = source.sites.first().map_or("a.example", |site| site.as_str());
    let offers = [
        (Filter::Lang, "lang", ["en", "zh"]),
        (Filter::Region, "region", ["us", "cn"]),
        (Filter::Since, "since", ["week", "year"]),
        (Filter::Site, "site", [own_site; 2]),
        (Filter::ExcludeSite, "exclude_site", ["b.example"; 2]),
    ];
    let context = Context::default();
    let takes = |filter: &Filter, name: &str, value: &str| {
        let request = super::validate(&super::Search::new("a").option(name, value), config).ok();
        let call = request.and_then(|request| build(&request, source, false, &context).ok());
        call.is_some_and(|call| !call.unapplied.contains(filter))
    };
    let taken = offers.iter().filter(|(filter, name, values)| values.iter().any(|value| takes(filter, name, value)));
    taken.map(|(_, name, _)| *name).collect()
}

fn nothing_to_ask(skipped: &[SourceDebug]) -> Refusal {
    if skipped.is_empty() {
        return Refusal(
            "no general source is left to ask; see sources, scrape, enabled and specialist in the configuration".into(),
        );
    }
    let reasons = skipped.iter().map(|row| format!("{}: {}", row.source, row.reason.as_deref().unwrap_or_default()));
    Refusal(format!("no source can take this search, so rephrase it ({})", reasons.collect::<Vec<_>>().join("; ")))
}
