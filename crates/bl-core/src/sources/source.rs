//! What a kind of source must provide, and a source as the configuration has set it up.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bl_wire::HttpRequest;
use url::Url;

use crate::failure::{Failure, Refusal};
use crate::outcome::Outcome;
use crate::parser::{Exchange, Reading};
use crate::request::Ask;
use crate::request::filters::Domain;
use crate::secret::{Redactor, Secret};

pub trait Kind: Send + Sync {
    fn about(&self) -> &'static About;

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest;

    /// Reads a reply of any status, the service's own code before any data.
    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure>;

    /// A request that must go before `search`.
    fn handshake(&self, _search: &HttpRequest) -> Option<HttpRequest> {
        None
    }

    /// How long a reply that is no failure asks us to stay away.
    fn pause(&self, _exchange: &Exchange<'_>) -> Option<Duration> {
        None
    }
}

impl Kind for &'static dyn Kind {
    fn about(&self) -> &'static About {
        (**self).about()
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        (**self).request(ask)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        (**self).read(exchange)
    }

    fn handshake(&self, search: &HttpRequest) -> Option<HttpRequest> {
        (**self).handshake(search)
    }

    fn pause(&self, exchange: &Exchange<'_>) -> Option<Duration> {
        (**self).pause(exchange)
    }
}

pub struct About {
    pub name: &'static str,
    pub endpoint: &'static str,
    pub group: Group,
    pub key: Key,
    /// Whether a search with a key may cost money.
    pub charges: bool,
    /// For a source that users host themselves: the variable that holds its address.
    pub address_variable: Option<&'static str>,
    /// Its replies are pages made for people, so they get the relevance check, and `scrape = false` leaves it out.
    pub scraped: bool,
    /// False where throttled clients get the empty page too.
    pub none_is_reliable: bool,
    /// Its error bodies are never shown or recorded.
    pub errors_hold_secrets: bool,
    /// What to do about an HTTP status that means something particular here.
    pub hints: &'static [(u16, &'static str)],
    pub query_limit: Option<QueryLimit>,
    /// The most results that one request gives.
    pub page_size: usize,
    /// Its published limits without a key, or on its lowest plan.
    pub pace: &'static [Pace],
    /// The sites that it is held to.
    pub sites: &'static [&'static str],
}

impl About {
    pub(super) const fn api(name: &'static str, endpoint: &'static str) -> Self {
        Self {
            name,
            endpoint,
            group: Group::General,
            key: Key::None,
            charges: true,
            address_variable: None,
            scraped: false,
            none_is_reliable: true,
            errors_hold_secrets: false,
            hints: &[],
            query_limit: None,
            page_size: 50,
            pace: &[],
            sites: &[],
        }
    }

    /// An API that needs a key from one of these variables.
    pub(super) const fn keyed(name: &'static str, endpoint: &'static str, variables: &'static [&'static str]) -> Self {
        Self { key: Key::Required(variables), ..Self::api(name, endpoint) }
    }

    pub(super) const fn specialist(name: &'static str, endpoint: &'static str) -> Self {
        Self { group: Group::Specialist, ..Self::api(name, endpoint) }
    }

    /// A kind that the user describes in the configuration.
    pub(super) const fn own(name: &'static str) -> Self {
        Self { group: Group::Own, key: Key::Optional(&[]), charges: false, ..Self::api(name, "") }
    }

    pub fn hint(&self, status: u16) -> Option<&'static str> {
        self.hints.iter().find(|(known, _)| *known == status).map(|(_, hint)| *hint)
    }

    pub(super) const fn engine(name: &'static str, endpoint: &'static str) -> Self {
        const GENTLE: &[Pace] = &[Pace { requests: 1, per: Duration::from_secs(2) }];
        Self { scraped: true, page_size: 10, pace: GENTLE, ..Self::api(name, endpoint) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    General,
    /// General, but asked only when the user lists it, as its key also pays for models.
    Listed,
    Specialist,
    /// The kinds `json` and `html`.
    Own,
}

/// Whether a source takes a key, and the variables that may hold it.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    None,
    Optional(&'static [&'static str]),
    Required(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub requests: u32,
    pub per: Duration,
}

impl Pace {
    pub(super) const fn per_second(requests: u32) -> Self {
        Self { requests, per: Duration::from_secs(1) }
    }

    pub(super) const fn per_minute(requests: u32) -> Self {
        Self { requests, per: Duration::from_secs(60) }
    }

    pub(super) const fn per_hour(requests: u32) -> Self {
        Self { requests, per: Duration::from_secs(3600) }
    }

    pub(super) const fn per_day(requests: u32) -> Self {
        Self { requests, per: Duration::from_secs(86_400) }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum QueryLimit {
    Chars(usize),
    CharsAndWords(usize, usize),
    /// A character outside ASCII counts twice, as in GBK.
    Width(usize),
}

impl QueryLimit {
    fn allows(self, query: &str) -> bool {
        let chars = query.chars().count();
        match self {
            Self::Chars(most) => chars <= most,
            Self::CharsAndWords(most, words) => chars <= most && query.split(' ').count() <= words,
            Self::Width(most) => chars + query.chars().filter(|c| !c.is_ascii()).count() <= most,
        }
    }
}

impl fmt::Display for QueryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chars(most) => write!(f, "{most} characters"),
            Self::CharsAndWords(most, words) => write!(f, "{most} characters and {words} words"),
            Self::Width(most) => write!(f, "{} Chinese or {most} Latin characters", most / 2),
        }
    }
}

pub struct Source {
    pub name: String,
    /// Names the service and the key together. Limits and blocks hold for these, whatever a source is called.
    pub account: String,
    pub kind: Arc<dyn Kind>,
    pub base_url: Option<Url>,
    pub key: Option<Secret>,
    pub key_variables: Vec<String>,
    pub needs_key: bool,
    /// Whether asking it may cost the user money.
    pub is_paid: bool,
    pub redactor: Redactor,
    pub timeout: Option<Duration>,
    pub pace: Vec<Pace>,
    pub concurrency: Option<usize>,
    pub max_query_chars: Option<usize>,
    pub sites: Vec<Domain>,
    pub specialist: bool,
    pub check_relevance: bool,
    pub enabled: bool,
}

impl Source {
    pub fn about(&self) -> &'static About {
        self.kind.about()
    }

    /// Whether the user gave it a key or an address, or wrote it, and so wants it asked first.
    pub fn is_set_up(&self) -> bool {
        let about = self.about();
        self.key.is_some()
            || self.name != about.name
            || about.group == Group::Own
            || about.address_variable.is_some() && self.base_url.is_some()
    }

    pub fn is_own(&self) -> bool {
        self.about().group == Group::Own
    }

    /// The failure that asking it would end in for want of a key that can be sent.
    pub fn key_problem(&self) -> Option<Failure> {
        let variables = self.key_variables.join(" or ");
        let reason = match &self.key {
            None if self.needs_key => format!("it needs a key: set {variables}"),
            Some(key) if !key.expose().bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                format!("the key in {variables} holds a line break or a character that is not ASCII")
            }
            _ => return None,
        };
        Some(Failure::new(Outcome::Auth, reason))
    }

    pub fn require_address(&self) -> Result<(), Refusal> {
        match self.about().address_variable.filter(|_| self.base_url.is_none()) {
            Some(variable) => {
                Err(Refusal(format!("the source {} needs an address: set {variable} or base_url", self.name)))
            }
            None => Ok(()),
        }
    }

    pub fn query_limit(&self) -> Option<QueryLimit> {
        self.max_query_chars.map(QueryLimit::Chars).or(self.about().query_limit)
    }

    /// Why it cannot take this query whole.
    pub fn too_long(&self, query: &str) -> Option<String> {
        let limit = self.query_limit().filter(|limit| !limit.allows(query))?;
        Some(format!("the query is longer than the {limit} that it takes"))
    }
}
