//! What all of an engine's searches and fetches share.

use std::collections::HashMap;
use std::sync::Arc;

use bl_executor::{Executor, Proxies};
use bl_sources::Catalog;
use bl_wire::Error;

use crate::queue::SourceQueue;
use crate::setup::Setup;
use crate::state::State;
use crate::transport::Transport;

pub struct Resources {
    pub catalog: Catalog,
    pub proxies: Arc<Proxies>,
    pub source_transport: Box<dyn Transport>,
    /// By the source's name.
    pub queues: HashMap<String, SourceQueue>,
    pub state: Arc<State>,
    /// It connects to no private address.
    #[cfg(feature = "fetch")]
    pub page_transport: Executor,
    /// The largest page takes about 100 MiB to extract, so two are extracted at a time.
    #[cfg(feature = "fetch")]
    pub extractions: Arc<tokio::sync::Semaphore>,
}

impl Resources {
    pub fn new(setup: &Setup) -> Result<Self, Error> {
        let catalog = Catalog::load(&setup.config_text, &setup.origin(), &setup.env)?;
        let config = &catalog.config;
        if cfg!(not(feature = "redis")) && config.state.redis.is_some() {
            return Err(Error::config("[state] url needs the feature redis, which this program was built without"));
        }
        let proxies = Arc::new(Proxies::new(setup.proxy.as_deref(), |name| setup.env.get(name))?);
        let executor = Executor::new(Arc::clone(&proxies), setup.roots_file.clone())?;
        Ok(Self {
            #[cfg(feature = "fetch")]
            page_transport: executor.guarded(config.fetch.allowed.clone()),
            #[cfg(feature = "fetch")]
            extractions: Arc::new(tokio::sync::Semaphore::new(2)),
            source_transport: Box::new(executor),
            proxies,
            queues: config.sources.iter().map(|source| (source.name.clone(), SourceQueue::new(source))).collect(),
            state: Arc::new(State::new(setup.state_folder.clone(), config.state.clone())),
            catalog,
        })
    }
}
