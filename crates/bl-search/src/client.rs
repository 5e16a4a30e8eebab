//! The client's searches and fetches. `builder.rs` has the ways to make one.

use std::fmt;

use bl_engine::{Engine, RunMode};
use bl_request::input::Search;
use bl_types::Report;

/// Searches as the `bl` command does, with the same configuration file and environment variables.
///
/// Make one and clone it: clones share their connections.
#[derive(Clone)]
pub struct Client(pub(crate) Engine);

impl Client {
    /// Runs one search, on a Tokio runtime with I/O and time enabled. Dropping the future cancels its requests.
    pub async fn search(&self, search: impl Into<Search>) -> Report {
        self.0.search(&search.into(), &RunMode::default()).await.report
    }

    /// Reads the main text of pages, on a runtime as for [`Client::search`].
    ///
    /// A program that reads strangers' documents should give its client a [worker](crate::ClientBuilder::worker).
    #[cfg(feature = "fetch")]
    pub async fn fetch(&self, fetch: impl Into<bl_request::input::Fetch>) -> bl_types::FetchReport {
        self.0.fetch(&fetch.into(), &RunMode::default()).await
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}
