//! The engine itself. Searching, fetching and statistics add their methods in their own modules.

use std::sync::Arc;

use bl_request::builder::PlanContext;
use bl_request::config::Config;
use bl_request::input::Search;
use bl_request::plan::Plan;
use bl_request::refusal::refused;
use bl_request::search::SearchRequest;
use bl_request::verbs::Input;
use bl_request::{query, secrets};
use bl_types::{Error, VerbReport};

use crate::resources::Resources;
use crate::setup::Setup;

/// Clones share connections and queues.
#[derive(Clone)]
pub struct Engine {
    pub(crate) resources: Arc<Resources>,
}

impl Engine {
    pub fn new(setup: &Setup) -> Result<Self, Error> {
        Ok(Self { resources: Arc::new(Resources::new(setup)?) })
    }

    pub fn config(&self) -> &Config {
        &self.resources.catalog.config
    }

    pub(crate) fn validate(&self, search: &Search) -> Result<SearchRequest, Error> {
        let request = SearchRequest::validate(search, self.config())?;
        if cfg!(not(feature = "fetch")) && request.settings.fetch > 0 {
            return Err(Error::request("fetch needs the feature fetch, which this program was built without"));
        }
        Ok(request)
    }

    pub(crate) fn plan(&self, request: &SearchRequest, context: &PlanContext) -> Result<Plan, Error> {
        self.resources.catalog.planner(context).plan(request)
    }

    /// Refuses options that no query could mend, so that a batch says so once.
    pub fn check_options(&self, search: &Search) -> Result<(), Error> {
        let request = self.validate(&search.with_query("a"))?;
        self.plan(&request, &PlanContext::default()).map(drop)
    }

    /// Names the question that a search asks, the same in every release. `None` for a search that is refused.
    pub fn request_id(&self, search: &Search) -> Option<String> {
        self.validate(search).ok().map(|request| request.id())
    }

    pub fn refuse<R: VerbReport>(&self, input: &Input, error: &Error) -> R {
        let query = secrets::masked(&query::beginning(input.query()), self.config());
        refused(&query, error, self.config().exit_codes_of(input))
    }

    pub fn clear_cache(&self) -> Result<(), Error> {
        self.resources.state.clear_cache()
    }

    pub fn reset_sources(&self) -> Result<(), Error> {
        self.resources.state.shared(|store| store.reset())
    }

    /// Where the state is, if it can be written.
    pub fn check_state(&self) -> Result<String, Error> {
        self.resources.state.check()
    }

    /// For a process that is about to fork: SQLite's locks do not pass to a child. It opens again when needed.
    pub fn close_state_file(&self) {
        self.resources.state.file.close();
    }
}
