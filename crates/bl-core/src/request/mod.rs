//! The request layer: raw input to a validated request, the sources to ask, and an HTTP request for each.

mod ask;
pub mod fetch;
pub mod filters;
mod plan;
pub mod query;
pub mod route;
pub mod settings;

use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub use self::ask::{Ask, Operators, RequestExt};
pub use self::fetch::Fetch;
use self::filters::{Domain, Sites};
pub use self::plan::{Call, Context, Plan, filters_taken, plan};
use self::settings::Settings;
use crate::config::Config;
use crate::failure::Refusal;
use crate::outcome::ExitCodes;
use crate::parser::terms::{Terms, is_han};
use crate::report::Warning;

const MAX_SITES: usize = 100;

/// A query and its options, not yet validated. What is left unset comes from the environment, the
/// configuration or the defaults.
#[derive(Clone, Debug)]
pub struct Search {
    query: String,
    options: Vec<(String, String)>,
}

impl Search {
    /// A search for `query`.
    pub fn new(query: impl Into<String>) -> Self {
        Self { query: query.into(), options: Vec::new() }
    }

    /// Sets an option, named and written as the command's flag is, in snake case: `max_results`, `timeout`,
    /// `source_timeout`, `connect_timeout`, `read_timeout`, `retries`, `lang`, `region`, `since`, `wait`,
    /// `max_chars`, `fetch`, `no_cache` or `exit_codes`. `source`, `site` and `exclude_site` add to a list.
    ///
    /// An unknown name or a bad value makes the search `invalid_request`.
    #[must_use]
    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }

    /// The same options, for another query.
    #[must_use]
    pub fn with_query(&self, query: impl Into<String>) -> Self {
        Self { query: query.into(), options: self.options.clone() }
    }

    /// The options that were set, in order.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The query as it was given.
    pub fn query(&self) -> &str {
        &self.query
    }
}

impl From<&str> for Search {
    fn from(query: &str) -> Self {
        Self::new(query)
    }
}

/// A search that has passed validation; [`validate`] is the only way to one.
#[derive(Debug)]
#[non_exhaustive]
pub struct SearchRequest {
    pub query: String,
    pub terms: Terms,
    pub settings: Settings,
    /// The sources asked for by name; empty leaves the choice to the plan.
    pub sources: Vec<String>,
    pub sites: Sites,
    pub warnings: Vec<Warning>,
}

impl SearchRequest {
    /// A name for the query and the options that shape its answer. Timeouts and retries are left out, so that a
    /// batch can be resumed with more patience. Outputs store it, so it must be the same in every release.
    pub fn id(&self) -> String {
        let settings = &self.settings;
        let mut parts = vec![format!("max_results={}", settings.max_results)];
        parts.extend(settings.lang.iter().map(|lang| format!("lang={}", lang.tag())));
        parts.extend(settings.region.iter().map(|region| format!("region={}", region.upper())));
        parts.extend(settings.since.iter().map(|since| format!("since={}", since.name())));
        parts.extend(settings.max_chars.iter().map(|budget| format!("max_chars={budget}")));
        if settings.fetch > 0 {
            parts.push(format!("fetch={}", settings.fetch));
        }
        parts.extend(self.sources.iter().map(|source| format!("source={source}")));
        parts.extend(self.sites.include.iter().map(|site| format!("site={site}")));
        parts.extend(self.sites.exclude.iter().map(|site| format!("exclude_site={site}")));
        parts.sort();
        let mut id = crate::digest::of([&self.query].into_iter().chain(&parts).map(String::as_str));
        id.truncate(16);
        id
    }

    /// By the language if one is set, else by the script. Han with kana or Hangul is Japanese or Korean.
    pub fn is_chinese(&self) -> bool {
        let is_kana_or_hangul = |c| matches!(c, '\u{3041}'..='\u{30fa}' | '\u{ac00}'..='\u{d7af}');
        let by_script = self.query.chars().any(is_han) && !self.query.chars().any(is_kana_or_hangul);
        self.settings.lang.as_ref().map_or(by_script, |lang| lang.is_chinese())
    }
}

/// The one validation behind every entry.
pub fn validate(search: &Search, config: &Config) -> Result<SearchRequest, Refusal> {
    let mut settings = config.settings.clone();
    let (mut sources, mut sites) = (Vec::new(), Sites::default());
    for (name, value) in &search.options {
        let label = label_of(name);
        let list = value.split(',').map(str::trim);
        match name.as_str() {
            "source" => list.for_each(|source| add_once(&mut sources, source.to_ascii_lowercase())),
            "site" | "sites" | "exclude_site" => {
                let domains = if name == "exclude_site" { &mut sites.exclude } else { &mut sites.include };
                for site in list {
                    add_once(domains, Domain::parse(site).map_err(|expected| expected.refusal(&label, site))?);
                    if domains.len() > MAX_SITES {
                        return Err(Refusal(format!("{label} takes at most {MAX_SITES} domains")));
                    }
                }
            }
            _ => settings.set(name, value, &config.limits).map_err(|expected| expected.refusal(&label, value))?,
        }
        settings.source_timeout_is_binding |= name == "source_timeout";
    }
    if let Some(site) = sites.include.iter().find(|site| !sites.allow(site.as_str())) {
        return Err(Refusal(format!("site {site} is also ruled out by exclude_site")));
    }
    let (query, warnings) = query::validate(&search.query)?;
    Ok(SearchRequest { terms: Terms::of(&query), query, settings, sources, sites, warnings })
}

/// The table that a search asks for, even if the rest of it is refused.
pub fn exit_codes(search: &Search, config: &Config) -> ExitCodes {
    table_in(&search.options, config)
}

pub fn fetch_exit_codes(fetch: &Fetch, config: &Config) -> ExitCodes {
    table_in(&fetch.options, config)
}

/// An option under both of its names. `sites` is the tools' name for `site`, and no flag.
fn label_of(name: &str) -> String {
    if name == "sites" { name.to_owned() } else { format!("{name} (--{})", name.replace('_', "-")) }
}

fn table_in(options: &[(String, String)], config: &Config) -> ExitCodes {
    let given = options.iter().rfind(|(name, _)| name == "exit_codes");
    let table = given.and_then(|(_, value)| settings::one_of(value.trim(), &ExitCodes::NAMES).ok());
    table.unwrap_or(config.settings.exit_codes)
}

pub(crate) fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// Escapes all but what is safe in every part of a URL.
pub(crate) fn percent_encode(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}
