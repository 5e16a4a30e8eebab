//! A source's file in `fixtures/`: what its requests must hold, and how its replies must be read.

use std::collections::BTreeMap;

use bl_request::input::Search;
use bl_request::kind::{Key, KindInfo};
use bl_sources::BUILT_IN;
use bl_types::RawReply;
use serde::Deserialize;

use crate::trial::Trial;

pub const QUERY: &str = "tide tables";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    pub request: Vec<RequestCase>,
    pub reply: Vec<ReplyCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RequestCase {
    /// Gives it the key `CANARY-0000`, which a source that needs one always gets.
    #[serde(default)]
    key: bool,
    /// In place of [`QUERY`].
    query: Option<String>,
    /// Pairs such as `lang=zh`, between spaces.
    #[serde(default)]
    options: String,
    /// `METHOD address`, or `name=value` for a parameter, a field of the body, or a header in lower case.
    holds: Vec<String>,
    /// The names of fields that it must not have.
    #[serde(default)]
    lacks: Vec<String>,
    /// The filters among `options` that the source does not take.
    #[serde(default)]
    unapplied: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplyCase {
    #[serde(default)]
    key: bool,
    /// 200 unless given.
    status: Option<u16>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    body: String,
    pub outcome: String,
    /// Each as `url | title | snippet | date`.
    #[serde(default)]
    results: Vec<String>,
    #[serde(default)]
    warnings: Vec<String>,
    /// A part of the error's message.
    says: Option<String>,
    retry_after_s: Option<u64>,
}

impl ReplyCase {
    pub fn raw(&self) -> RawReply {
        let headers = self.headers.clone().into_iter().collect();
        RawReply { status: self.status.unwrap_or(200), headers, body: self.body.clone().into() }
    }

    pub fn trial(&self, info: &KindInfo) -> Trial {
        Trial::new(info.name, self.key || needs_key(info), QUERY.into()).unwrap()
    }
}

pub fn needs_key(info: &KindInfo) -> bool {
    matches!(info.key, Key::Required(_))
}

pub fn all() -> impl Iterator<Item = (&'static KindInfo, Fixture)> {
    BUILT_IN.iter().map(|kind| kind.info()).map(|info| {
        let file = if info.sites.is_empty() { info.name } else { "tavily" };
        let path = format!("{}/tests/sources/fixtures/{file}.toml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        (info, toml::from_str(&text).unwrap_or_else(|error| panic!("{path}: {error}")))
    })
}

#[test]
fn requests_are_in_each_sources_own_spelling() {
    for (info, fixture) in all() {
        for case in fixture.request {
            let options = case.options.split_whitespace().filter_map(|pair| pair.split_once('='));
            let search = Search::new(case.query.as_deref().unwrap_or(QUERY));
            let search = options.fold(search, |search, (name, value)| search.option(name, value));
            let trial = Trial::new(info.name, case.key || needs_key(info), search).unwrap();
            let fields = trial.fields();
            for wanted in &case.holds {
                assert!(fields.contains(wanted), "{} lacks {wanted}: {fields:#?}", info.name);
            }
            for name in &case.lacks {
                let has_it = fields.iter().any(|field| field.starts_with(&format!("{name}=")));
                assert!(!has_it, "{} has {name}: {fields:#?}", info.name);
            }
            let unapplied: Vec<_> = trial.call().unapplied.iter().map(|filter| filter.name()).collect();
            assert_eq!(unapplied, case.unapplied, "{} with {}", info.name, case.options);
        }
    }
}

#[test]
fn replies_have_their_outcomes() {
    for (info, fixture) in all() {
        assert!(fixture.reply.iter().any(|case| case.outcome == "results"), "{} has no good reply", info.name);
        for case in fixture.reply {
            let report = case.trial(info).report(&case.raw());
            let context = format!("{}: {}\n{:?}", info.name, case.body, report.error);
            assert_eq!(report.outcome.name(), case.outcome, "{context}");
            let results = report.results.iter().map(|result| {
                let date = result.published_at.as_deref().unwrap_or("-");
                format!("{} | {} | {} | {date}", result.url, result.title, result.snippet)
            });
            assert_eq!(results.collect::<Vec<_>>(), case.results, "{context}");
            let warnings: Vec<_> = report.warnings.iter().map(|warning| warning.code.as_str()).collect();
            assert_eq!(warnings, case.warnings, "{context}");
            let (message, wait) = report.error.map(|error| (error.message, error.retry_after_s)).unwrap_or_default();
            assert!(message.contains(case.says.as_deref().unwrap_or_default()), "{context}");
            assert_eq!(wait, case.retry_after_s, "{context}");
        }
    }
}
