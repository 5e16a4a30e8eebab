//! Web search for agents and scripts: results, or an exact account of why there are none.
//!
//! A [`Client`] turns a [`Search`] into a [`Report`] on every path. Read its [`Outcome`] before its results:
//! an empty list means "nothing exists" only under [`Outcome::NoResults`].
//!
//! ```no_run
//! use bl_search::{Client, Outcome, Search};
//!
//! # async fn example() -> Result<(), bl_search::ConfigError> {
//! let client = Client::new()?;
//! let report = client.search(Search::new("tide tables").option("max_results", 3)).await;
//! match report.outcome {
//!     Outcome::Results => report.results.iter().for_each(|result| println!("{}", result.url)),
//!     Outcome::NoResults => println!("nothing was found"),
//!     failure => eprintln!("{failure}: {:?}", report.error),
//! }
//! # Ok(())
//! # }
//! ```
#![deny(missing_docs)]

use std::path::Path;
use std::{error, fmt};

pub use bl_core::outcome::Outcome;
pub use bl_core::pages::{FetchReport, Page};
pub use bl_core::report::{ErrorInfo, PageText, Report, SearchResult, SourceDebug, SourceOutcome, Status, Warning};
pub use bl_core::request::{Fetch, Search};
use bl_engine::{Engine, Log, Manner, Setup};
pub use bl_wire::{Phase, Timings};

/// Searches as the `bl` command does, with the same configuration file and environment variables.
///
/// Make one and clone it: clones share their connections.
#[derive(Clone)]
pub struct Client(Engine);

impl Client {
    /// A client with the file that `BL_CONFIG` names, else the user's own, else the defaults.
    pub fn new() -> Result<Self, ConfigError> {
        Self::open(None)
    }

    /// A client with this configuration file.
    ///
    /// ```
    /// let error = bl_search::Client::with_config_file("missing.toml").unwrap_err();
    /// assert!(error.to_string().contains("missing.toml"));
    /// ```
    pub fn with_config_file(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        Self::open(Some(path.as_ref()))
    }

    fn open(path: Option<&Path>) -> Result<Self, ConfigError> {
        let mut setup = Setup::from_env();
        let engine = setup.read_config(path).and_then(|()| Engine::new(&setup, Log::default()));
        engine.map(Self).map_err(|refusal| ConfigError(refusal.0))
    }

    /// Runs one search, on a Tokio runtime with I/O and time enabled. Dropping the future cancels its requests.
    pub async fn search(&self, search: impl Into<Search>) -> Report {
        self.0.search(&search.into(), &Manner::default()).await.report
    }

    /// Reads the main text of pages, on a runtime as for [`Client::search`].
    pub async fn fetch(&self, fetch: impl Into<Fetch>) -> FetchReport {
        self.0.fetch(&fetch.into()).await
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}

/// A configuration file or environment variable that cannot be used. Its text names the cause.
#[derive(Clone, Debug)]
pub struct ConfigError(String);

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for ConfigError {}
