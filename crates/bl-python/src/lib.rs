//! `bl_search._native`. Requests and reports cross as JSON; the Python half gives them their types.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process;
use std::sync::{Mutex, PoisonError};

use bl_engine::{Engine, RunMode, Setup};
use bl_parser::conclude::refused;
use bl_parser::conclude_fetch;
use bl_request::input::{Fetch, Search};
use bl_wire::Error;
use pyo3::prelude::*;
use serde_json::json;
use tokio::runtime::{Builder, Handle};
use tokio::task::AbortHandle;

/// A value that a forked child makes afresh, as the threads and sockets behind the parent's are not its own.
struct PerProcess<T>(Mutex<Option<(u32, T)>>);

impl<T: Clone> PerProcess<T> {
    const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Called only with the GIL, so no fork finds the lock held.
    fn get<E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = slot.as_ref().filter(|(owner, _)| *owner == process::id()) {
            return Ok(value.clone());
        }
        let value = make()?;
        std::mem::forget(slot.replace((process::id(), value.clone())));
        Ok(value)
    }
}

impl<T> Drop for PerProcess<T> {
    /// Dropping the parent's would take its sockets off its event loop.
    fn drop(&mut self) {
        let slot = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        std::mem::forget(slot.take_if(|(owner, _)| *owner != process::id()));
    }
}

fn events() -> PyResult<Handle> {
    static EVENTS: PerProcess<Handle> = PerProcess::new();
    EVENTS.get(|| {
        let runtime = Builder::new_multi_thread().worker_threads(2).max_blocking_threads(64).enable_all().build()?;
        Ok(Box::leak(Box::new(runtime)).handle().clone())
    })
}

#[pyclass(frozen)]
struct Client {
    setup: Result<Setup, Error>,
    engine: PerProcess<Engine>,
}

type Request = (Vec<String>, Vec<(String, String)>);

#[pymethods]
impl Client {
    #[new]
    fn new(config: Option<PathBuf>, keys: BTreeMap<String, String>) -> Self {
        let mut setup = Setup::from_env();
        setup.env.keys = keys;
        Self { setup: setup.read_config(config.as_deref()).map(|()| setup), engine: PerProcess::new() }
    }

    /// The report of a configuration that cannot be used.
    fn refusal(&self) -> Option<String> {
        self.engine().err().map(|refusal| json!(refused("", &refusal, Default::default())).to_string())
    }

    /// `request` is `[subjects, options]`. Another thread calls `done` with the report, or with `None` if the work
    /// ended without one.
    fn start(&self, is_fetch: bool, request: &str, done: Py<PyAny>) -> PyResult<Task> {
        let not_text = |_| Error::request("the request holds a lone surrogate, and so is not UTF-8 text");
        let request = self.engine().and_then(|engine| Ok((engine, serde_json::from_str(request).map_err(not_text)?)));
        let events = events()?;
        let work = events.spawn(report(is_fetch, request));
        let task = Task(work.abort_handle());
        events.spawn(async move {
            let report = work.await.ok();
            // Waiting for the GIL must not hold up other searches' timers.
            tokio::task::spawn_blocking(move || {
                Python::try_attach(move |py| {
                    done.call1(py, (report,)).map(drop).unwrap_or_else(|error| error.write_unraisable(py, None))
                });
            });
        });
        Ok(task)
    }

    fn close_state_file(&self) {
        self.engine().iter().for_each(Engine::close_state_file);
    }
}

impl Client {
    fn engine(&self) -> Result<Engine, Error> {
        self.engine.get(|| Engine::new(self.setup.as_ref().map_err(Clone::clone)?))
    }
}

async fn report(is_fetch: bool, request: Result<(Engine, Request), Error>) -> String {
    let report = match (request, is_fetch) {
        (Ok((engine, (urls, options))), true) => {
            let fetch = options.iter().fold(Fetch::new(urls), |fetch, (name, value)| fetch.option(name, value));
            json!(engine.fetch(&fetch).await)
        }
        (Ok((engine, (query, options))), false) => {
            let search =
                options.iter().fold(Search::new(query.concat()), |search, (name, value)| search.option(name, value));
            json!(engine.search(&search, &RunMode::default()).await.report)
        }
        (Err(refusal), true) => json!(conclude_fetch::refused(&refusal, Default::default())),
        (Err(refusal), false) => json!(refused("", &refusal, Default::default())),
    };
    report.to_string()
}

#[pyclass(frozen)]
struct Task(AbortHandle);

#[pymethods]
impl Task {
    /// Drops its requests, unless it has ended.
    fn cancel(&self) {
        self.0.abort();
    }
}

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Client>().and_then(|()| module.add_class::<Task>())
}
