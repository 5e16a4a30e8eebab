//! Hacker News: an item and all its replies, from the search service that the site itself links to.

use bl_document::{Block, Draft, Piece};
use bl_types::Failure;
use jiff::Timestamp;
use serde_json::Value;
use url::Url;

use crate::api::{self, list, text};
use crate::ask;
use crate::posts::{self, is_number, path_on};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

pub struct HackerNews;

impl Reader for HackerNews {
    fn name(&self) -> &'static str {
        "hackernews"
    }

    fn start(&self, address: &Url, _: Option<&str>) -> Option<Ask> {
        let is_item = path_on(address, &["news.ycombinator.com"])? == ["item"];
        let (_, id) = address.query_pairs().find(|(key, id)| is_item && key == "id" && is_number(id))?;
        ask::get(&format!("https://hn.algolia.com/api/v1/items/{id}"), &[])
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let item = inquiry.json(0)?;
        let replies = api::required_list(&item, "/children")?;
        let author = text(&item["author"]);
        let title = item["title"].as_str().map_or_else(|| format!("Comment by {author}"), str::to_owned);
        let mut draft = posts::titled(&title, posts::date(&item["created_at"], inquiry.now));
        posts::credit(&mut draft, author);
        let points = item["points"].as_i64().map(|points| format!("{points} points")).unwrap_or_default();
        posts::add_facts(
            &mut draft,
            &[author, &posts::day(&item["created_at"], inquiry.now), &points, text(&item["url"])],
        );
        draft.pieces.push(Piece::Html(text(&item["text"]).to_owned()));
        add_replies(&mut draft, replies, None, inquiry.now);
        Ok(draft.into())
    }
}

/// A reply names whom it answers, which costs fewer characters than indenting it.
fn add_replies(draft: &mut Draft, replies: &[Value], answered: Option<&str>, now: Timestamp) {
    for reply in replies {
        let author = reply["author"].as_str().unwrap_or("[deleted]");
        if let Some(body) = reply["text"].as_str() {
            draft.push(match answered {
                Some(answered) => Block::heading(3, &format!("{author}, to {answered}")),
                None => Block::heading(2, &posts::joined(&[author, &posts::day(&reply["created_at"], now)])),
            });
            draft.pieces.push(Piece::Html(body.to_owned()));
        }
        add_replies(draft, list(&reply["children"]), Some(author), now);
    }
}
