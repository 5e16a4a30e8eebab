//! A search or a fetch as its caller gave it, not yet validated. The table of options adds a method for each option.

use std::fmt::Display;

/// A query and its options, not yet validated. What is left unset comes from the environment, the
/// configuration or the defaults.
#[derive(Clone, Debug)]
pub struct Search {
    query: String,
    pub(crate) options: Vec<(String, String)>,
}

impl Search {
    /// A search for `query`.
    pub fn new(query: impl Into<String>) -> Self {
        Self { query: query.into(), options: Vec::new() }
    }

    /// Sets an option by its name, which is its method's. The value is written as for the command's flag.
    ///
    /// An unknown name or a bad value makes the search `invalid_request`.
    #[must_use]
    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }

    /// Only pages from this date on, such as `2026-01-31`.
    #[must_use]
    pub fn since_date(self, date: &str) -> Self {
        self.option("since", date)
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

impl From<String> for Search {
    fn from(query: String) -> Self {
        Self::new(query)
    }
}

/// Addresses to read, and their options, not yet validated.
#[derive(Clone, Debug)]
pub struct Fetch {
    pub(crate) urls: Vec<String>,
    pub(crate) options: Vec<(String, String)>,
}

impl Fetch {
    /// A fetch of up to 20 pages.
    pub fn new(urls: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { urls: urls.into_iter().map(Into::into).collect(), options: Vec::new() }
    }

    /// Sets an option by its name, which is its method's. The value is written as for the command's flag.
    ///
    /// An unknown name or a bad value makes the fetch `invalid_request`.
    #[must_use]
    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }
}

impl From<&str> for Fetch {
    fn from(url: &str) -> Self {
        Self::new([url])
    }
}

impl From<String> for Fetch {
    fn from(url: String) -> Self {
        Self::new([url])
    }
}
