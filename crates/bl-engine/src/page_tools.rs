//! What all of an engine's reads of pages share.

use std::sync::Arc;

use bl_http::browser::Browser;
use bl_http::{BodyMemory, Executor};
use bl_readers::{REMOTE, Reader};
use bl_request::config::Config;
use bl_request::fetch::PAGE_AGENT;
use bl_types::Error;
use tokio::sync::Semaphore;

use crate::setup::Setup;
use crate::worker::Workers;

/// Each takes some hundreds of MiB.
const MAX_BROWSERS: usize = 2;

pub struct PageTools {
    /// It connects to no private address.
    pub executor: Arc<Executor>,
    pub memory: Arc<BodyMemory>,
    pub workers: Workers,
    pub browser: Browser,
    pub browser_places: Semaphore,
    /// Those in `[fetch] readers`, in order.
    pub remote_readers: Vec<&'static dyn Reader>,
}

impl PageTools {
    pub fn new(setup: &Setup, config: &Config, unguarded: &Executor) -> Result<Self, Error> {
        let executor = Arc::new(unguarded.guarded());
        let browser = Browser {
            command: config.fetch.browser.clone(),
            executor: Arc::clone(&executor),
            user_agent: PAGE_AGENT.into(),
        };
        let readers = config.fetch.readers.iter().map(|name| remote_reader(name));
        Ok(Self {
            executor,
            memory: Arc::default(),
            workers: Workers::new(&setup.worker),
            browser,
            browser_places: Semaphore::new(MAX_BROWSERS),
            remote_readers: readers.collect::<Result<_, _>>().map_err(|error| error.within(setup.origin()))?,
        })
    }
}

fn remote_reader(name: &str) -> Result<&'static dyn Reader, Error> {
    REMOTE.iter().copied().find(|reader| reader.name() == name).ok_or_else(|| {
        let names: Vec<_> = REMOTE.iter().map(|reader| reader.name()).collect();
        Error::config(format!("[fetch] readers: there is no reader {name:?}; the readers are {}", names.join(", ")))
    })
}
