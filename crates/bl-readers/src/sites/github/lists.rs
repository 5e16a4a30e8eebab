//! The lists that belong to an issue or a pull request. The API gives each by itself, in pages.

use bl_document::{Block, Content, Draft, Piece};
use bl_types::Failure;
use jiff::Timestamp;
use serde_json::Value;

use super::address::InRepository;
use crate::api::{self, text};
use crate::posts;
use crate::reader::Inquiry;

const PAGE_SIZE: usize = 100;
/// Each page is a request, of the 60 an hour.
const MAX_PAGES: usize = 3;

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ListKind {
    Comments,
    Reviews,
    ReviewComments,
    Files,
}

impl ListKind {
    /// Nothing counts the reviews, so their request may bring nothing, and goes last.
    const AS_ASKED: [Self; 4] = [Self::Comments, Self::ReviewComments, Self::Files, Self::Reviews];

    /// Also the field that counts it.
    fn name(self) -> &'static str {
        match self {
            Self::Comments => "comments",
            Self::Reviews => "reviews",
            Self::ReviewComments => "review_comments",
            Self::Files => "changed_files",
        }
    }

    fn path(self, number: &str) -> String {
        match self {
            Self::Comments => format!("/issues/{number}/comments"),
            Self::Reviews => format!("/pulls/{number}/reviews"),
            Self::ReviewComments => format!("/pulls/{number}/comments"),
            Self::Files => format!("/pulls/{number}/files"),
        }
    }
}

struct List {
    kind: ListKind,
    items: Vec<Value>,
    /// How many there are, if the API says so.
    count: Option<usize>,
    has_more: bool,
}

pub struct Lists {
    lists: Vec<List>,
    /// Of the first page that is still to be asked for.
    pub next_path: Option<String>,
}

impl Lists {
    /// Their pages are the replies from `first_reply` on.
    pub fn read(
        inquiry: &Inquiry<'_>,
        place: &InRepository<'_>,
        issue: &Value,
        first_reply: usize,
    ) -> Result<Self, Failure> {
        // A pull request has an address as an issue too.
        let is_pull_request = place.rest[0] == "pull" || issue["pull_request"].is_object();
        let mut replies = first_reply..inquiry.replies.len();
        let mut lists = Vec::new();
        let mut next_path = None;
        for kind in ListKind::AS_ASKED {
            let count = issue[kind.name()].as_u64().map(|count| count as usize);
            let has_more = count.map_or(kind == ListKind::Comments || is_pull_request, |count| count > 0);
            let mut list = List { kind, items: Vec::new(), count, has_more };
            for page in 1..=MAX_PAGES {
                if !list.has_more {
                    break;
                }
                let Some(reply) = replies.next() else {
                    next_path.get_or_insert(format!("{}?per_page={PAGE_SIZE}&page={page}", kind.path(place.rest[1])));
                    break;
                };
                list.items.extend_from_slice(api::required_list(&inquiry.json(reply)?, "")?);
                list.has_more = match count {
                    Some(count) => count > page * PAGE_SIZE,
                    None => list.items.len() >= page * PAGE_SIZE,
                };
            }
            lists.push(list);
        }
        lists.sort_by_key(|list| list.kind);
        Ok(Self { lists, next_path })
    }

    pub fn add_to(&self, draft: &mut Draft, why_not_all: &str, now: Timestamp) {
        for list in &self.lists {
            for item in &list.items {
                match list.kind {
                    ListKind::Comments | ListKind::ReviewComments => add_comment(draft, item, now),
                    ListKind::Reviews => add_review(draft, item, now),
                    ListKind::Files => add_file(draft, item),
                }
            }
            let name = list.kind.name().replace('_', " ");
            let read = list.items.len();
            match list.count {
                Some(count) if read < count => {
                    draft.gaps.push(format!("{} of its {count} {name} are missing: {why_not_all}", count - read));
                }
                None if list.has_more => draft.gaps.push(format!("{name} may be missing: {why_not_all}")),
                _ => {}
            }
        }
    }
}

fn add_comment(draft: &mut Draft, comment: &Value, now: Timestamp) {
    let facts = [text(&comment["user"]["login"]), &posts::day(&comment["created_at"], now), text(&comment["path"])];
    posts::add_post(draft, &facts, Piece::Markdown(text(&comment["body"]).to_owned()));
}

fn add_review(draft: &mut Draft, review: &Value, now: Timestamp) {
    let body = text(&review["body"]);
    // Such a review only holds comments on lines, which have their own list.
    if review["state"] == "COMMENTED" && body.is_empty() {
        return;
    }
    let state = format!("review: {}", text(&review["state"]).to_lowercase().replace('_', " "));
    let facts = [text(&review["user"]["login"]), &posts::day(&review["submitted_at"], now), &state];
    posts::add_post(draft, &facts, Piece::Markdown(body.to_owned()));
}

fn add_file(draft: &mut Draft, file: &Value) {
    let counts = file["additions"].as_u64().zip(file["deletions"].as_u64());
    let counts = counts.map(|(added, removed)| format!("+{added} -{removed}")).unwrap_or_default();
    draft.push(Block::heading(2, &posts::joined(&[text(&file["filename"]), text(&file["status"]), &counts])));
    draft.push(match file["patch"].as_str() {
        Some(patch) => Content::Code { language: Some("diff".into()), text: patch.to_owned() },
        None => Content::Paragraph("The API gives no diff for this file.".into()),
    });
}
