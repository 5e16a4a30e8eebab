//! `bl_search._native`. Requests and reports cross as JSON; the Python half gives them their types.
//!
//! Python makes a [`NativeClient`] and starts a verb on it. That returns a [`NativeTask`] at once. The
//! work runs on Tokio's threads, without the GIL, and ends by calling a Python function with the report.

mod per_process;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use bl_engine::{Engine, RunMode, Setup};
use bl_request::local_file::LocalFile;
use bl_request::refusal::refused;
use bl_request::reply::Reply;
use bl_request::verbs::{Input, VERBS, Verb};
use bl_types::{Error, ExitCodes, Report};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::json;
use tokio::runtime::{Builder, Handle};
use tokio::task::{self, AbortHandle};

use crate::per_process::PerProcess;

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<NativeClient>()?;
    module.add_class::<NativeTask>()?;
    module.add_function(wrap_pyfunction!(serve_as_worker, module)?)?;
    Ok(())
}

/// Converts one page, and ends the process.
#[pyfunction]
fn serve_as_worker() {
    bl_engine::serve_as_worker()
}

#[pyclass(frozen)]
struct NativeClient {
    setup: Result<Setup, Error>,
    engine: PerProcess<Engine>,
}

#[pymethods]
impl NativeClient {
    /// `worker` is a command that calls `serve_as_worker`.
    #[new]
    fn new(config: Option<PathBuf>, keys: BTreeMap<String, String>, worker: Vec<OsString>) -> Self {
        Self { setup: read_setup(config.as_deref(), keys, worker), engine: PerProcess::new() }
    }

    /// The report of a configuration that cannot be used.
    fn refusal(&self) -> Option<String> {
        let error = self.engine().err()?;
        Some(json!(refused::<Report>("", &error, ExitCodes::Default)).to_string())
    }

    /// `request` is `[subjects, options]`: a list of texts for each subject, and each option's name and value as text.
    fn start(&self, verb: &str, request: String, done: Py<PyAny>) -> PyResult<NativeTask> {
        let verb =
            VERBS.iter().find(|known| known.name == verb).ok_or_else(|| PyValueError::new_err("no such verb"))?;
        let engine = self.engine();
        NativeTask::start(done, async move {
            let reply = match run(engine, verb, &request).await {
                Ok(reply) => reply,
                Err(error) => Reply::refused(verb, "", &error, ExitCodes::Default),
            };
            json!(reply).to_string()
        })
    }

    fn close_state_file(&self) {
        if let Ok(engine) = self.engine() {
            engine.close_state_file();
        }
    }
}

impl NativeClient {
    fn engine(&self) -> Result<Engine, Error> {
        match &self.setup {
            Ok(setup) => self.engine.get_or_make(|| Engine::new(setup)),
            Err(error) => Err(error.clone()),
        }
    }
}

fn read_setup(config: Option<&Path>, keys: BTreeMap<String, String>, worker: Vec<OsString>) -> Result<Setup, Error> {
    let mut setup = Setup::from_env();
    setup.worker = worker;
    setup.env.keys = keys;
    setup.read_config(config)?;
    Ok(setup)
}

async fn run(engine: Result<Engine, Error>, verb: &'static Verb, request: &str) -> Result<Reply, Error> {
    let engine = engine?;
    let (subjects, options): (_, Vec<(String, String)>) = serde_json::from_str(request).map_err(not_text)?;
    let mut input = Input::new(verb, subjects);
    for (name, value) in options {
        if verb.takes_files && name == "file" {
            input.files.push(LocalFile::named_by_the_user(value));
        } else {
            input.set(&name, value);
        }
    }
    Ok(engine.run(input, &RunMode::default()).await)
}

/// Python wrote the JSON, so this is the only way in which reading it can fail.
fn not_text(_: serde_json::Error) -> Error {
    Error::request("the request holds a lone surrogate, and so is not UTF-8 text")
}

/// A call that has been started.
#[pyclass(frozen)]
struct NativeTask(AbortHandle);

#[pymethods]
impl NativeTask {
    /// Drops its requests, unless it has ended.
    fn cancel(&self) {
        self.0.abort();
    }
}

impl NativeTask {
    /// Another thread calls `done` with the report that `work` gives, or with `None` if it was cancelled or panicked.
    fn start(done: Py<PyAny>, work: impl Future<Output = String> + Send + 'static) -> PyResult<Self> {
        let runtime = runtime()?;
        let running = runtime.spawn(work);
        let abort_handle = running.abort_handle();
        runtime.spawn(async move {
            let report = running.await.ok();
            // Waiting for the GIL must not hold up other searches' timers.
            task::spawn_blocking(move || call_back(done, report));
        });
        Ok(Self(abort_handle))
    }
}

/// Does nothing if the interpreter is shutting down.
fn call_back(done: Py<PyAny>, report: Option<String>) {
    Python::try_attach(move |py| {
        if let Err(error) = done.call1(py, (report,)) {
            error.write_unraisable(py, None);
        }
    });
}

/// The threads that all clients share. They last as long as the process.
fn runtime() -> PyResult<Handle> {
    static RUNTIME: PerProcess<Handle> = PerProcess::new();
    RUNTIME.get_or_make(|| {
        let runtime = Builder::new_multi_thread().worker_threads(2).max_blocking_threads(64).enable_all().build()?;
        let runtime = Box::leak(Box::new(runtime));
        Ok(runtime.handle().clone())
    })
}
