//! What a source sees while it builds its request.
//!
//! A filter counts as applied only when the source takes it from here, so one that a source forgets, or cannot
//! spell, is reported and not assumed.

use bl_wire::HttpRequest;
use jiff::Timestamp;
use url::Url;

use crate::filters::{Domain, Filter, Lang, Period, Region, Sites};
use crate::search::SearchRequest;
use crate::source::Source;

const PRODUCT_AGENT: &str = concat!("bl/", env!("CARGO_PKG_VERSION"));
const DESKTOP_AGENT: &str =
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36";

/// What planning needs from the world outside.
#[derive(Default)]
pub struct PlanContext {
    pub now: Timestamp,
    /// A random name for this client, for free tiers that count by one.
    pub client_id: String,
    /// The accounts of sources that lately could not be reached, and so go last.
    pub demoted: Vec<String>,
}

/// The site operators that an engine reads in the query itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operators {
    /// `(site:a OR site:b) -site:c`
    Full,
    /// A single `site:a`.
    OneSite,
}

pub struct RequestBuilder<'a> {
    request: &'a SearchRequest,
    source: &'a Source,
    sites: &'a Sites,
    context: &'a PlanContext,
    count: usize,
    query: String,
    unapplied: Vec<Filter>,
}

impl<'a> RequestBuilder<'a> {
    pub(crate) fn new(
        request: &'a SearchRequest,
        source: &'a Source,
        sites: &'a Sites,
        context: &'a PlanContext,
        count: usize,
    ) -> Self {
        let settings = &request.settings;
        let wanted = [
            (Filter::Lang, settings.lang.is_some()),
            (Filter::Region, settings.region.is_some()),
            (Filter::Since, settings.since.is_some()),
            (Filter::Site, !sites.include.is_empty()),
            (Filter::ExcludeSite, !sites.exclude.is_empty()),
        ];
        let mut unapplied = Vec::new();
        for (filter, is_set) in wanted {
            if is_set {
                unapplied.push(filter);
            }
        }
        Self { request, source, sites, context, count, query: request.query.clone(), unapplied }
    }

    /// The query as sent, and the filters that the source did not take.
    pub(crate) fn finish(self) -> (String, Vec<Filter>) {
        (self.query, self.unapplied)
    }

    pub fn query(&self) -> &str {
        &self.query
    }

    pub fn count(&self) -> usize {
        self.count.min(self.source.info().page_size)
    }

    pub fn now(&self) -> Timestamp {
        self.context.now
    }

    pub fn client_id(&self) -> &'a str {
        &self.context.client_id
    }

    pub fn key(&self) -> Option<&'a str> {
        self.source.key.as_ref().map(|key| key.expose())
    }

    pub fn is_chinese(&self) -> bool {
        self.request.is_chinese()
    }

    /// The language in the source's spelling; `None` if unset, or if `spell` has no spelling for it.
    pub fn lang<T>(&mut self, spell: impl FnOnce(&Lang) -> Option<T>) -> Option<T> {
        self.take(Filter::Lang, self.request.settings.lang.as_ref().and_then(spell))
    }

    pub fn region<T>(&mut self, spell: impl FnOnce(&Region) -> Option<T>) -> Option<T> {
        self.take(Filter::Region, self.request.settings.region.as_ref().and_then(spell))
    }

    pub fn since(&mut self) -> Option<Period> {
        self.take(Filter::Since, self.request.period())
    }

    /// The sites to keep to, if there are any and no more than the source takes.
    pub fn sites(&mut self, at_most: usize) -> Option<Vec<&'a str>> {
        self.take(Filter::Site, names(&self.sites.include).filter(|names| names.len() <= at_most))
    }

    pub fn excluded_sites(&mut self) -> Option<Vec<&'a str>> {
        self.take(Filter::ExcludeSite, names(&self.sites.exclude))
    }

    /// Writes the site filters after the query.
    pub fn add_site_operators(&mut self, operators: Operators) {
        let each =
            |prefix: &str, domains: &[Domain]| -> Vec<_> { domains.iter().map(|d| format!("{prefix}{d}")).collect() };
        match &each("site:", &self.sites.include)[..] {
            [] => {}
            [one] => self.add_operator(Filter::Site, one),
            many if operators == Operators::Full => {
                self.add_operator(Filter::Site, &format!("({})", many.join(" OR ")))
            }
            _ => {}
        }
        if operators == Operators::Full && !self.sites.exclude.is_empty() {
            self.add_operator(Filter::ExcludeSite, &each("-site:", &self.sites.exclude).join(" "));
        }
    }

    /// Writes the time filter after the query.
    pub fn add_since_operator(&mut self, spell: impl FnOnce(Period) -> String) {
        if let Some(since) = self.request.period() {
            self.add_operator(Filter::Since, &spell(since));
        }
    }

    /// For a source that would take some of the user's words as commands.
    pub fn quote_words(&mut self, is_command: impl Fn(&str) -> bool) {
        let words =
            self.query.split(' ').map(|word| if is_command(word) { format!("\"{word}\"") } else { word.to_owned() });
        self.query = words.collect::<Vec<_>>().join(" ");
    }

    /// An operator that would push the query past the source's limit is left out, and so reported.
    fn add_operator(&mut self, filter: Filter, operator: &str) {
        let longer = format!("{} {operator}", self.query);
        if self.source.too_long(&longer).is_none() {
            self.query = longer;
            self.take(filter, Some(()));
        }
    }

    fn take<T>(&mut self, filter: Filter, value: Option<T>) -> Option<T> {
        if value.is_some() {
            self.unapplied.retain(|known| *known != filter);
        }
        value
    }

    /// A GET of the source's endpoint.
    pub fn request(&self) -> HttpRequest {
        self.request_to(self.source.info().endpoint)
    }

    /// A GET of another of the source's own addresses. `base_url` replaces its scheme and host.
    pub fn request_to(&self, endpoint: &str) -> HttpRequest {
        self.request_for(Url::parse(endpoint).expect("the test of the source list parses every endpoint"))
    }

    pub fn request_for(&self, own: Url) -> HttpRequest {
        let request = HttpRequest::get(self.source.address_for(own));
        if self.source.info().scraped {
            request.header("User-Agent", DESKTOP_AGENT).header("Accept", "text/html,application/xhtml+xml,*/*;q=0.8")
        } else {
            request.header("User-Agent", PRODUCT_AGENT).header("Accept", "application/json")
        }
    }
}

fn names(domains: &[Domain]) -> Option<Vec<&str>> {
    if domains.is_empty() { None } else { Some(domains.iter().map(Domain::as_str).collect()) }
}
