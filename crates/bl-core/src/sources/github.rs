//! GitHub's repository search. Its rate limit can come under 403.

use bl_wire::HttpRequest;

use super::shared::api::{self, Fields};
use super::{About, Key, Kind, Pace, QueryLimit};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::parser::{Exchange, Reading};
use crate::request::{Ask, RequestExt};

pub struct GitHub;

const ABOUT: About = About {
    // A token is sent only if `key_env` names it: the usual variable often holds one that can write.
    key: Key::Optional(&[]),
    charges: false,
    query_limit: Some(QueryLimit::Chars(256)),
    pace: &[Pace::per_minute(10)],
    ..About::specialist("github", "https://api.github.com/search/repositories")
};

/// The time filter is on the last push, which is no publication date.
const FIELDS: Fields<'_> = Fields {
    link: &["/html_url"],
    title: &["/full_name"],
    snippet: &["/description"],
    date: &[],
    plain: str::to_owned,
};

impl Kind for GitHub {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn request(&self, ask: &mut Ask<'_>) -> HttpRequest {
        let now = ask.now();
        ask.add_since_operator(|since| format!("pushed:>={}", since.start(now).strftime("%F")));
        ask.request()
            .header("Accept", "application/vnd.github+json")
            .bearer(ask.key())
            .param("q", ask.query())
            .param("per_page", ask.count())
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let reply = exchange.reply;
        let body = api::accepted(exchange, &[]).map_err(|failure| {
            let is_spent = reply.header("x-ratelimit-remaining") == Some("0") || reply.header("retry-after").is_some();
            Failure {
                outcome: if reply.status == 403 && is_spent { Outcome::RateLimited } else { failure.outcome },
                ..failure
            }
        })?;
        let gap = (body["incomplete_results"] == true).then(|| "its search ran out of time before the end".into());
        let reading = api::with_gap(FIELDS.read(exchange, &body, "/items")?, gap)?;
        api::with_total(reading, &body, "/total_count")
    }
}
