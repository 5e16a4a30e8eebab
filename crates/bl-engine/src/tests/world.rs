//! An engine whose sources are scripts, so that hours of its life take no time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bl_http::{TimeLimits, Trace};
use bl_request::input::Search;
use bl_types::{HttpRequest, Outcome, Phase, RawReply, Report, SourceDebug, TransportError};
use serde_json::json;
use tempfile::TempDir;
use tokio::time::{Instant, sleep, sleep_until};

use crate::resources::Resources;
use crate::transport::{Sending, Transport};
use crate::{Engine, RunMode, Setup};

pub const QUERY: &str = "tide tables";

/// What a source does with one request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Results(usize),
    /// Results, after this many milliseconds.
    SlowResults(usize, u64),
    Nothing,
    /// Bing's "none", after this many milliseconds.
    SlowNothing(u64),
    Decoy,
    Captcha,
    Nonsense,
    /// An error code beside an empty list.
    ErrorCode,
    Status(u16),
    /// HTTP 429, with this `Retry-After`.
    Busy(u64),
    /// HTTP 503, with this `Retry-After`.
    Down(u64),
    Hang,
    /// The connection is refused.
    Offline,
    /// The connection is never answered.
    Dark,
}

#[derive(Clone, Debug)]
pub struct Sent {
    pub source: String,
    pub act: Act,
    pub at: Instant,
}

#[derive(Default)]
struct Scripts {
    /// The last act repeats.
    acts: HashMap<String, Vec<Act>>,
    sent: Vec<Sent>,
}

pub struct World {
    pub engine: Engine,
    scripts: Arc<Mutex<Scripts>>,
    pub folder: TempDir,
}

impl World {
    /// Each source is a name, more lines for its table, and its acts. A name that begins with `bing` is of that
    /// kind, `exa` is itself, and any other is the user's own. `KEY` holds a key.
    pub fn new(search_table: &str, sources: &[(&str, &str, &[Act])]) -> Self {
        let names: Vec<_> = sources.iter().map(|(name, ..)| *name).collect();
        let mut config = format!("[search]\nsources = {names:?}\n{search_table}\n");
        let mut scripts = Scripts::default();
        for (name, more, acts) in sources {
            let table = match *name {
                "exa" => "base_url = 'http://exa'".to_owned(),
                _ if name.starts_with("bing") => format!("kind = 'bing'\nbase_url = 'http://{name}'"),
                _ => format!("kind = 'json'\nurl = 'http://{name}/?q={{query}}'"),
            };
            config += &format!("[source.{name}]\n{table}\n{more}\n");
            scripts.acts.insert(name.to_string(), acts.to_vec());
        }
        let folder = TempDir::new().unwrap();
        let setup = Setup {
            config_text: config,
            env: [("KEY", "CANARY-0")].into_iter().collect(),
            state_folder: Some(folder.path().into()),
            ..Setup::default()
        };
        let scripts = Arc::new(Mutex::new(scripts));
        let source_transport = Box::new(Arc::clone(&scripts));
        let engine = Engine { resources: Arc::new(Resources { source_transport, ..Resources::new(&setup).unwrap() }) };
        Self { engine, scripts, folder }
    }

    pub fn script(&self, source: &str, acts: &[Act]) {
        self.scripts.lock().unwrap().acts.insert(source.into(), acts.to_vec());
    }

    /// Options are pairs such as `retries=0`, between spaces.
    pub async fn search(&self, options: &str) -> Report {
        let mut search = Search::new(QUERY);
        for (name, value) in options.split_whitespace().filter_map(|pair| pair.split_once('=')) {
            search = search.option(name, value);
        }
        self.engine.search(&search, &RunMode::default()).await.report
    }

    /// Every request since this was last called.
    pub fn take_sent(&self) -> Vec<Sent> {
        std::mem::take(&mut self.scripts.lock().unwrap().sent)
    }

    pub fn take_asked(&self) -> Vec<String> {
        self.take_sent().into_iter().map(|sent| sent.source).collect()
    }
}

pub fn row<'a>(report: &'a Report, source: &str) -> &'a SourceDebug {
    report.source_debug.iter().find(|row| row.source == source).unwrap()
}

#[track_caller]
pub fn ends(report: Report, outcome: Outcome) -> Report {
    assert_eq!(report.outcome, outcome, "{report:#?}");
    report
}

pub fn warnings(report: &Report) -> Vec<&str> {
    report.warnings.iter().map(|warning| warning.code.as_str()).collect()
}

impl Transport for Arc<Mutex<Scripts>> {
    fn send<'a>(&'a self, request: &'a HttpRequest, limits: TimeLimits, trace: &'a Trace) -> Sending<'a> {
        let source = request.url.host_str().unwrap();
        let mut scripts = self.lock().unwrap();
        let acts = scripts.acts.get_mut(source).unwrap();
        let act = if acts.len() > 1 { acts.remove(0) } else { acts[0] };
        scripts.sent.push(Sent { source: source.into(), act, at: Instant::now() });
        Box::pin(perform(act, source, limits, trace))
    }
}

async fn perform(act: Act, source: &str, limits: TimeLimits, trace: &Trace) -> Result<RawReply, TransportError> {
    let time_out = async |phase, after: Duration| {
        sleep_until(limits.deadline.min(Instant::now() + after)).await;
        Err(TransportError::Timeout { phase, after })
    };
    let delay = match act {
        Act::Offline => return Err(TransportError::Connection("could not connect".into())),
        Act::Dark => return time_out(Phase::Connect, limits.connect).await,
        Act::Hang => Duration::from_secs(3600),
        Act::SlowResults(_, ms) | Act::SlowNothing(ms) => Duration::from_millis(ms),
        _ => Duration::from_millis(10),
    };
    trace.begin();
    if delay > limits.read || Instant::now() + delay > limits.deadline {
        return time_out(Phase::FirstByte, limits.read).await;
    }
    sleep(delay).await;
    let reply = reply(act, source);
    trace.headers_arrived(reply.status);
    Ok(reply)
}

fn reply(act: Act, source: &str) -> RawReply {
    let (status, body) = match act {
        Act::Results(count) | Act::SlowResults(count, _) => (200, listing(source, "Tide tables", count)),
        Act::Nothing | Act::SlowNothing(_) => (200, listing(source, "", 0)),
        Act::Decoy => (200, listing(source, "Printer drivers", 5)),
        Act::Captcha => (200, "<title>Just a moment...</title>".into()),
        Act::ErrorCode => (200, json!({"code": 0, "items": [], "error_code": 7}).to_string()),
        Act::Status(status) => (status, String::new()),
        Act::Busy(_) => (429, String::new()),
        Act::Down(_) => (503, String::new()),
        _ => (200, "{}".into()),
    };
    let mut reply = RawReply { status, headers: Vec::new(), body: body.into() };
    if let Act::Busy(seconds) | Act::Down(seconds) = act {
        reply.headers.push(("retry-after".into(), seconds.to_string()));
    }
    reply
}

fn listing(source: &str, title: &str, count: usize) -> String {
    let urls = (0..count).map(|n| format!("https://{source}.test/{n}"));
    if !source.starts_with("bing") {
        let items: Vec<_> = urls.map(|url| json!({"title": title, "url": url})).collect();
        return json!({"code": 0, "items": items}).to_string();
    }
    let rows: String = urls.map(|url| format!("<li class=b_algo><h2><a href='{url}'>{title}</a></h2>")).collect();
    format!("<ol id=b_results>{}</ol>", if count == 0 { "<li class=b_no>None" } else { &rows })
}
