//! The configuration file and the environment, checked whole before any request.

mod fetching;
mod file;
mod operation;
mod serving;
mod source;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::fetching::Fetching;
use self::file::File;
pub(crate) use self::file::{OneOrMany, SourceTable};
pub use self::operation::{Keeping, Thresholds};
use self::serving::Serving;
use crate::digest;
use crate::failure::Refusal;
use crate::request::route::{self, Route};
use crate::request::settings::{self, LONGEST_WAIT, Limits, Settings};
use crate::sources::Source;

/// The settings that the environment may give, by variable.
const VARIABLES: [(&str, &str); 5] = [
    ("BL_MAX_RESULTS", "max_results"),
    ("BL_TIMEOUT", "timeout"),
    ("BL_LANG", "lang"),
    ("BL_FORMAT", "format"),
    ("BL_EXIT_CODES", "exit_codes"),
];

/// Settings that belong to one search, and so have no place in the file.
const PER_SEARCH: [&str; 5] = ["since", "wait", "max_chars", "fetch", "no_cache"];

/// Environment variables. They hold keys, so this has no `Debug`.
#[derive(Clone, Default)]
pub struct Environment {
    variables: BTreeMap<String, String>,
    /// Keys that a program gave by the source's name. They beat the variables.
    pub keys: BTreeMap<String, String>,
}

impl Environment {
    /// A blank value counts as unset.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let variables = pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        Self { variables, keys: BTreeMap::new() }
    }
}

pub struct Config {
    /// The defaults, overlaid by the file and then the environment.
    pub settings: Settings,
    pub limits: Limits,
    /// Every source known: the user's own first, then the built-in ones.
    pub sources: Vec<Arc<Source>>,
    /// The allow-list, in order.
    pub allowed: Option<Vec<String>>,
    pub scrape: bool,
    pub routes: Vec<Route>,
    pub fetching: Fetching,
    pub serving: Serving,
    pub keeping: Keeping,
    pub thresholds: Thresholds,
    /// Changes with anything here that could change a search's results.
    pub digest: String,
}

impl Config {
    /// `origin` names the file in messages.
    pub fn parse(text: &str, origin: &str, env: &Environment) -> Result<Self, Refusal> {
        let mut config = Self::from_file(text, env).map_err(|refusal| refusal.within(origin))?;
        for name in env.keys.keys() {
            if config.source(name).map_err(|refusal| refusal.within("keys"))?.key.is_none() {
                return Err(Refusal(format!("keys: the key for {name} is empty, or that source takes none")));
            }
        }
        for (variable, name) in VARIABLES {
            if let Some(value) = env.get(variable) {
                config
                    .settings
                    .set(name, value, &config.limits)
                    .map_err(|expected| expected.refusal(variable, value))?;
            }
        }
        Ok(config)
    }

    fn from_file(text: &str, env: &Environment) -> Result<Self, Refusal> {
        let file = File::parse(text)?;
        let defaults = Limits::default();
        let limits = Limits {
            max_results: file::checked(&file.limits.max_results, "[limits] max_results", |n| {
                settings::whole(n, 1..=50)
            })?
            .unwrap_or(defaults.max_results),
            timeout: file::checked(&file.limits.timeout, "[limits] timeout", |n| {
                settings::seconds(n, 1.0..=LONGEST_WAIT)
            })?
            .map_or(defaults.timeout, |timeout| timeout.as_secs_f64()),
        };
        let mut settings = Settings::defaults(&limits);
        for (name, value) in &file.search.settings {
            let (label, value) = (format!("[search] {name}"), file::as_text(value));
            if PER_SEARCH.contains(&name.as_str()) {
                return Err(Refusal(format!("there is no option {label}; give it with each search")));
            }
            settings.set(name, &value, &limits).map_err(|expected| expected.refusal(&label, &value))?;
        }
        let mut config = Self {
            settings,
            limits,
            fetching: Fetching::read(&file.fetch)?,
            serving: Serving::read(&file)?,
            digest: String::new(),
            keeping: Keeping::read(&file)?,
            thresholds: Thresholds::read(&file)?,
            sources: source::all(file.source, env)?,
            allowed: None,
            scrape: file.search.scrape.unwrap_or(true),
            routes: Vec::new(),
        };
        config.allowed = file.search.sources.map(|names| config.known(names, "[search] sources")).transpose()?;
        for route in file.route {
            let label = format!("[[route]] {:?}", route.name);
            if route.name.is_empty() || route.words.is_empty() || route.words.iter().any(|word| word.trim().is_empty())
            {
                return Err(Refusal(format!("{label} needs a name and words, none of them empty")));
            }
            config.routes.push(Route { sources: config.known(route.sources, &label)?, ..route });
        }
        config.routes.extend(route::built_in());
        let accounts = config.sources.iter().map(|source| source.account.as_str());
        config.digest = digest::of(accounts.chain([env!("CARGO_PKG_VERSION"), &file::shaping_tables(text)]));
        Ok(config)
    }

    fn known(&self, names: Vec<String>, label: &str) -> Result<Vec<String>, Refusal> {
        let mut known = Vec::new();
        for name in names {
            let source = self.source(&name.to_ascii_lowercase()).map_err(|refusal| refusal.within(label))?;
            crate::request::add_once(&mut known, source.name.clone());
        }
        Ok(known)
    }

    pub fn source(&self, name: &str) -> Result<&Arc<Source>, Refusal> {
        self.sources.iter().find(|source| source.name == name).ok_or_else(|| {
            let allowed = self.sources.iter().filter(|source| self.why_unusable(source).is_none());
            let names: Vec<_> = allowed.map(|source| source.name.as_str()).collect();
            Refusal(format!("there is no source {name:?}; the sources are {}", names.join(", ")))
        })
    }

    /// A source that the configuration lets us ask. No flag, route or key gets past this.
    pub fn usable(&self, name: &str) -> Result<&Arc<Source>, Refusal> {
        let source = self.source(name)?;
        self.why_unusable(source).map_or(Ok(source), |why| Err(Refusal(format!("the source {name} is {why}"))))
    }

    pub fn why_unusable(&self, source: &Source) -> Option<&'static str> {
        if self.allowed.as_ref().is_some_and(|allowed| !allowed.contains(&source.name)) {
            Some("not in [search] sources")
        } else if !source.enabled {
            Some("turned off by enabled = false")
        } else if source.about().scraped && !self.scrape {
            Some("turned off by scrape = false")
        } else {
            None
        }
    }
}

/// One `[search]` setting from the environment or the file, however wrong the rest may be, so that even a
/// refused configuration is reported in the format and with the exit code that the caller expects.
pub fn peek(name: &str, text: &str, env: &Environment) -> Option<String> {
    let from_env = VARIABLES.iter().find(|(_, known)| *known == name).and_then(|(variable, _)| env.get(variable));
    let from_file = || Some(file::as_text(text.parse::<toml::Table>().ok()?.get("search")?.get(name)?));
    from_env.map(str::to_owned).or_else(from_file)
}
