//! GitHub's search of repositories, and of issues. Its rate limit can come under 403.

use bl_request::builder::RequestBuilder;
use bl_request::filters::Day;
use bl_request::http::RequestExt;
use bl_request::kind::{Key, KindInfo, Pace, QueryLimit};
use bl_text::plain;
use bl_types::{Failure, HttpRequest, Outcome};

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;
use crate::shared::api::{self, Fields};

pub struct GitHub {
    info: KindInfo,
    fields: Fields<'static>,
    /// The qualifier that the time filters go in.
    time: &'static str,
    is_for_issues: bool,
}

/// The time filter is on the last push, which is no publication date.
pub static REPOSITORIES: GitHub = GitHub {
    info: INFO,
    fields: Fields::new().link(&["/html_url"]).title(&["/full_name"]).snippet(&["/description"]),
    time: "pushed",
    is_for_issues: false,
};

pub static ISSUES: GitHub = GitHub {
    info: KindInfo { name: "github_issues", endpoint: "https://api.github.com/search/issues", ..INFO },
    fields: Fields::new()
        .link(&["/html_url"])
        .title(&["/title"])
        .snippet(&["/body"])
        .date(&["/created_at"])
        .plain(plain::from_markdown),
    time: "created",
    is_for_issues: true,
};

const INFO: KindInfo = KindInfo {
    // A token is sent only if `key_env` names it: the usual variable often holds one that can write.
    key: Key::Optional(&[]),
    charges: false,
    query_limit: Some(QueryLimit::Chars(256)),
    pace: &[Pace::per_minute(10)],
    account_of: Some(REPOSITORY_SEARCH),
    ..KindInfo::specialist("github", REPOSITORY_SEARCH)
};

const REPOSITORY_SEARCH: &str = "https://api.github.com/search/repositories";

impl Kind for GitHub {
    fn info(&self) -> &KindInfo {
        &self.info
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_operators(|builder| match builder.days() {
            Some((first, last)) => Some(format!("{}:{}..{}", self.time, first.iso(), last.iso())),
            None => Some(format!("{}:>={}", self.time, Day::of(builder.since()?).iso())),
        });
        // It refuses a search of issues that does not say whether it wants pull requests.
        let is_kind = |word: &str| matches!(word, "is:issue" | "is:pr" | "is:pull-request" | "type:issue" | "type:pr");
        let kind = if self.is_for_issues && !builder.query().split(' ').any(is_kind) { " is:issue" } else { "" };
        builder
            .request()
            .header("Accept", "application/vnd.github+json")
            .bearer(builder.key())
            .param("q", format!("{}{kind}", builder.query()))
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
        let reading = api::with_gap(self.fields.read(exchange, &body, "/items")?, gap)?;
        api::with_total(reading, &body, "/total_count")
    }
}
