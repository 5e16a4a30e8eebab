//! A topic on any Discourse forum, whose page holds only its first posts.

use std::collections::BTreeMap;

use bl_document::{Draft, Piece};
use bl_types::Failure;
use serde_json::Value;
use url::Url;

use crate::api::{self, list, text};
use crate::ask;
use crate::posts::{self, is_number};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

const POSTS_A_REQUEST: usize = 20;

pub struct Discourse;

impl Reader for Discourse {
    fn name(&self) -> &'static str {
        "discourse"
    }

    fn start(&self, _: &Url, _: Option<&str>) -> Option<Ask> {
        None
    }

    fn knows_page(&self, url: &Url, markup: &str) -> bool {
        topic_address(url).is_some() && markup.contains("name=\"generator\" content=\"Discourse")
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let base = topic_address(inquiry.address).unwrap_or_default();
        let ask = |ask: Option<Ask>| ReaderStep::ask(ask.map(|ask| Ask { is_api_call: false, ..ask }));
        if inquiry.replies.len() == 1 {
            return ask(ask::get(&format!("{base}.json"), &[]));
        }
        let topic = Topic::of(inquiry)?;
        let Some(ids) = topic.later_ids.chunks(POSTS_A_REQUEST).nth(inquiry.replies.len() - 2) else {
            return Ok(topic.draft(inquiry, "the forum did not send them").into());
        };
        let parameters: Vec<_> = ids.iter().map(|id| ("post_ids[]", id.as_str())).collect();
        ask(ask::get(&format!("{base}/posts.json"), &parameters))
    }

    fn read_part(&self, inquiry: &Inquiry<'_>, failure: &Failure) -> Option<Draft> {
        Some(Topic::of(inquiry).ok()?.draft(inquiry, &failure.reason))
    }
}

/// `{base}/t/{id}`, from `{base}/t/{slug}/{id}/{post}` and its shorter forms.
fn topic_address(url: &Url) -> Option<String> {
    let (prefix, rest) = url.path().split_once("/t/")?;
    let id = rest.split('/').take(2).find(|part| is_number(part))?;
    Some(format!("{}{prefix}/t/{id}", url.origin().ascii_serialization()))
}

struct Topic {
    title: String,
    /// By their numbers.
    posts: BTreeMap<u64, Value>,
    /// Of the posts that did not come with the topic.
    later_ids: Vec<String>,
    count: usize,
}

impl Topic {
    fn of(inquiry: &Inquiry<'_>) -> Result<Self, Failure> {
        let topic = inquiry.json(1)?;
        let first = api::required_list(&topic, "/post_stream/posts")?;
        let all_ids = list(&topic["post_stream"]["stream"]);
        let later_ids = all_ids.iter().filter(|id| !first.iter().any(|post| post["id"] == **id));
        let mut all = first.to_vec();
        for place in 2..inquiry.replies.len() {
            all.extend_from_slice(api::required_list(&inquiry.json(place)?, "/post_stream/posts")?);
        }
        let number = |(place, post): (usize, Value)| (post["post_number"].as_u64().unwrap_or(place as u64), post);
        Ok(Self {
            title: api::required(&topic, "/title")?.to_owned(),
            later_ids: later_ids.map(Value::to_string).collect(),
            count: if all_ids.is_empty() { topic["posts_count"].as_u64().unwrap_or(0) as usize } else { all_ids.len() },
            posts: all.into_iter().enumerate().map(number).collect(),
        })
    }

    fn draft(&self, inquiry: &Inquiry<'_>, why_not_all: &str) -> Draft {
        let begun = self.posts.values().next().and_then(|post| posts::date(&post["created_at"], inquiry.now));
        let mut draft = posts::titled(&self.title, begun);
        posts::credit(&mut draft, self.posts.values().next().map_or("", |post| text(&post["username"])));
        draft.about.modified_at =
            self.posts.values().filter_map(|post| posts::date(&post["updated_at"], inquiry.now)).max();
        for post in self.posts.values() {
            let solves = if post["accepted_answer"] == true { "accepted answer" } else { "" };
            let facts = [text(&post["username"]), &posts::day(&post["created_at"], inquiry.now), solves];
            posts::add_post(&mut draft, &facts, Piece::Html(text(&post["cooked"]).to_owned()));
        }
        if self.posts.len() < self.count {
            let missing = self.count - self.posts.len();
            draft.gaps.push(format!("{missing} of its {} posts are missing: {why_not_all}", self.count));
        }
        draft
    }
}
