//! GitHub's repository search. Its rate limit can come under 403.

use bl_parser::exchange::Exchange;
use bl_parser::reading::Reading;
use bl_request::builder::RequestBuilder;
use bl_request::http::RequestExt;
use bl_request::kind::{Key, KindInfo, Pace, QueryLimit};
use bl_wire::{Failure, HttpRequest, Outcome};

use crate::kind::Kind;
use crate::shared::api::{self, Fields};

pub struct GitHub;

const INFO: KindInfo = KindInfo {
    // A token is sent only if `key_env` names it: the usual variable often holds one that can write.
    key: Key::Optional(&[]),
    charges: false,
    query_limit: Some(QueryLimit::Chars(256)),
    pace: &[Pace::per_minute(10)],
    ..KindInfo::specialist("github", "https://api.github.com/search/repositories")
};

/// The time filter is on the last push, which is no publication date.
const FIELDS: Fields<'_> = Fields::new().link(&["/html_url"]).title(&["/full_name"]).snippet(&["/description"]);

impl Kind for GitHub {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        let now = builder.now();
        builder.add_since_operator(|since| format!("pushed:>={}", since.start(now).strftime("%F")));
        builder
            .request()
            .header("Accept", "application/vnd.github+json")
            .bearer(builder.key())
            .param("q", builder.query())
            .param("per_page", builder.count())
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let reply = exchange.reply;
        let body = api::accepted(exchange, &[]).map_err(|mut failure| {
            let is_spent = reply.header("x-ratelimit-remaining") == Some("0") || reply.header("retry-after").is_some();
            if reply.status == 403 && is_spent {
                failure.outcome = Outcome::RateLimited;
            }
            failure
        })?;
        let gap = (body["incomplete_results"] == true).then(|| "its search ran out of time before the end".into());
        let reading = api::with_gap(FIELDS.read(exchange, &body, "/items")?, gap)?;
        api::with_total(reading, &body, "/total_count")
    }
}
