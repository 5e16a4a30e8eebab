//! One source's request and parser, with no network between them.

use std::sync::Arc;

use bl_request::builder::PlanContext;
use bl_request::input::Search;
use bl_request::plan::{Call, Plan};
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_sources::reply::verdict::Parsed;
use bl_sources::report::answer::Answer;
use bl_sources::report::conclude::conclude;
use bl_types::{RawReply, Report, SourceDebug, Step};
use jiff::Timestamp;
use serde_json::Value;

pub const KEY: &str = "CANARY-0000";
const NOW: Timestamp = Timestamp::constant(1_772_740_800, 0); // 2026-03-05T20:00:00Z

pub struct Trial {
    catalog: Catalog,
    request: SearchRequest,
    plan: Plan,
}

impl Trial {
    pub fn new(kind: &str, with_key: bool, search: Search) -> Result<Self, String> {
        let key = if with_key { "key_env = 'K'" } else { "" };
        let address = if kind == "searxng" { "base_url = 'http://127.0.0.1:9'" } else { "" };
        let text = format!("[source.{kind}]\nspecialist = false\nsites = []\n{key}\n{address}");
        Self::configured(&text, search.option("source", kind))
    }

    pub fn configured(text: &str, search: Search) -> Result<Self, String> {
        let catalog =
            Catalog::load(text, "test", &[("K", KEY)].into_iter().collect()).map_err(|error| error.message)?;
        let request = SearchRequest::validate(&search, &catalog.config).map_err(|refusal| refusal.message)?;
        let plan =
            catalog.planner(&PlanContext { now: NOW, client_id: "c".into(), demoted: Vec::new() }).plan(&request);
        Ok(Self { plan: plan.map_err(|refusal| refusal.message)?, request, catalog })
    }

    pub fn call(&self) -> &Arc<Call> {
        &self.plan.calls[0]
    }

    /// Everything in the request, as decoded `name=value` texts. Nested JSON names are joined by dots.
    pub fn fields(&self) -> Vec<String> {
        let sent = &self.call().request;
        let body = sent.body.as_deref().unwrap_or_default();
        let mut fields = vec![format!("{} {}", sent.method(), &sent.url[..url::Position::AfterPath])];
        fields.extend(sent.headers.iter().map(|(name, value)| format!("{}={value}", name.to_lowercase())));
        fields.extend(sent.url.query_pairs().map(|(name, value)| format!("{name}={value}")));
        match serde_json::from_str(body) {
            Ok(json) => flatten("", &json, &mut fields),
            Err(_) => fields.extend(url::form_urlencoded::parse(body.as_bytes()).map(|(k, v)| format!("{k}={v}"))),
        }
        fields
    }

    pub fn parse(&self, reply: &RawReply) -> Parsed {
        let Step::Done(parsed) = self.catalog.parse(&self.request, self.call(), &self.call().request, reply, NOW)
        else {
            panic!("{} asked for another request", self.call().source.name);
        };
        parsed
    }

    pub fn report(&self, reply: &RawReply) -> Report {
        let parsed = self.parse(reply);
        let mut debug = SourceDebug::default();
        (debug.attempts, debug.http_status) = (1, Some(reply.status));
        conclude(&self.request, &self.plan, vec![Answer::new(Arc::clone(self.call()), Some(parsed), debug)])
    }
}

fn flatten(name: &str, value: &Value, fields: &mut Vec<String>) {
    match value {
        Value::Object(inner) => {
            inner.iter().for_each(|(key, value)| flatten(format!("{name}.{key}").trim_matches('.'), value, fields));
        }
        Value::Array(items) => items.iter().for_each(|item| flatten(name, item, fields)),
        Value::String(text) => fields.push(format!("{name}={text}")),
        other => fields.push(format!("{name}={other}")),
    }
}
