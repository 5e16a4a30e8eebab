//! An issue or a pull request, with its comments. An issue's page holds its data, which costs no call to the API.

use std::collections::HashSet;

use bl_document::{Block, Content, Draft, Piece};
use bl_text::html::HtmlPage;
use bl_text::{css, decode};
use bl_wire::Failure;
use serde_json::Value;
use url::Url;

use super::address::InRepository;
use crate::api::{self, list, text};
use crate::ask;
use crate::posts::{self, is_number};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

const PAGE_SIZE: u64 = 100;
/// Each page is a request, of the 60 an hour.
const MAX_PAGES: u64 = 3;

pub struct GitHubIssue;

impl Reader for GitHubIssue {
    fn name(&self) -> &'static str {
        "github_issue"
    }

    fn service(&self) -> Option<&'static str> {
        Some("github")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let place = InRepository::of(address)?;
        match place.rest[..] {
            ["issues", number] if is_number(number) => {
                ask::page(&format!("https://github.com/{}/issues/{number}", place.repository))
            }
            ["pull", number] | ["pull", number, "files"] if is_number(number) => {
                place.call(&format!("/pulls/{number}"), key)
            }
            _ => None,
        }
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        if inquiry.replies.len() == 1
            && let Some(draft) = from_page(inquiry).filter(|draft| draft.gaps.is_empty())
        {
            return Ok(draft.into());
        }
        let place = InRepository::of(inquiry.address).ok_or_else(|| Failure::bad_response("it is no issue"))?;
        let number = place.rest.get(1).copied().unwrap_or_default();
        let first_call = first_call(&place);
        if inquiry.replies.len() == first_call {
            return ReaderStep::ask(place.call(&format!("/issues/{number}"), inquiry.key));
        }
        let lists = lists_of(&inquiry.json(first_call)?, &place);
        let draft = from_api(inquiry, &place, "they would take too many requests")?;
        match lists.get(inquiry.replies.len() - first_call - 1) {
            Some((_, path)) => ReaderStep::ask(place.call(path, inquiry.key)),
            None => Ok(draft.into()),
        }
    }

    fn read_part(&self, inquiry: &Inquiry<'_>, failure: &Failure) -> Option<Draft> {
        let by_api = from_api(inquiry, &InRepository::of(inquiry.address)?, &failure.reason).ok();
        by_api.into_iter().chain(from_page(inquiry)).max_by_key(|draft| draft.pieces.len())
    }
}

/// The place among the replies of the API's first.
fn first_call(place: &InRepository<'_>) -> usize {
    usize::from(place.rest.first() == Some(&"issues"))
}

/// A list that belongs to an issue or a pull request.
#[derive(Clone, Copy, PartialEq)]
enum IssueList {
    Comments,
    ReviewComments,
    Files,
}

impl IssueList {
    const ALL: [Self; 3] = [Self::Comments, Self::ReviewComments, Self::Files];

    /// The field that counts it.
    fn count_field(self) -> &'static str {
        match self {
            Self::Comments => "comments",
            Self::ReviewComments => "review_comments",
            Self::Files => "changed_files",
        }
    }

    fn path(self, number: &str) -> String {
        match self {
            Self::Comments => format!("/issues/{number}/comments"),
            Self::ReviewComments => format!("/pulls/{number}/comments"),
            Self::Files => format!("/pulls/{number}/files"),
        }
    }
}

/// The requests that follow the first.
fn lists_of(issue: &Value, place: &InRepository<'_>) -> Vec<(IssueList, String)> {
    let mut requests = Vec::new();
    for kind in IssueList::ALL {
        // A list that is not counted is asked for once, if it should be there.
        let is_expected = kind == IssueList::Comments || kind == IssueList::Files && first_call(place) == 0;
        let count = issue[kind.count_field()].as_u64().unwrap_or(u64::from(is_expected));
        for page in 1..=count.div_ceil(PAGE_SIZE).min(MAX_PAGES) {
            requests.push((kind, format!("{}?per_page={PAGE_SIZE}&page={page}", kind.path(place.rest[1]))));
        }
    }
    requests
}

fn from_api(inquiry: &Inquiry<'_>, place: &InRepository<'_>, why_not_all: &str) -> Result<Draft, Failure> {
    let first_call = first_call(place);
    let issue = inquiry.json(first_call)?;
    let mut draft = posts::titled(api::required(&issue, "/title")?, posts::date(&issue["created_at"], inquiry.now));
    let state = if issue["merged"] == true { "merged" } else { text(&issue["state"]) };
    let labels: Vec<_> = list(&issue["labels"]).iter().map(|label| text(&label["name"])).collect();
    let opened = posts::day(&issue["created_at"], inquiry.now);
    posts::add_facts(&mut draft, &[text(&issue["user"]["login"]), &opened, state, &labels.join(", ")]);
    draft.pieces.push(Piece::Markdown(text(&issue["body"]).to_owned()));

    let requests = lists_of(&issue, place);
    let answered = inquiry.replies.len() - first_call - 1;
    for kind in IssueList::ALL {
        let mut read = 0;
        for (step, _) in requests.iter().enumerate().take(answered).filter(|(_, request)| request.0 == kind) {
            for item in api::required_list(&inquiry.json(first_call + 1 + step)?, "")? {
                add_item(&mut draft, kind, item, inquiry);
                read += 1;
            }
        }
        let was_not_asked = requests.iter().skip(answered).any(|request| request.0 == kind);
        let count = issue[kind.count_field()].as_u64().unwrap_or(read + u64::from(was_not_asked));
        if read < count {
            let name = kind.count_field().replace('_', " ");
            draft.gaps.push(format!("{} of its {count} {name} are missing: {why_not_all}", count - read));
        }
    }
    Ok(draft)
}

fn add_item(draft: &mut Draft, kind: IssueList, item: &Value, inquiry: &Inquiry<'_>) {
    if kind == IssueList::Files {
        let counts = item["additions"].as_u64().zip(item["deletions"].as_u64());
        let counts = counts.map(|(added, removed)| format!("+{added} -{removed}")).unwrap_or_default();
        draft.push(Block::heading(2, &posts::joined(&[text(&item["filename"]), text(&item["status"]), &counts])));
        draft.push(match item["patch"].as_str() {
            Some(patch) => Content::Code { language: Some("diff".into()), text: patch.to_owned() },
            None => Content::Paragraph("The API gives no diff for this file.".into()),
        });
    } else {
        let facts = [text(&item["user"]["login"]), &posts::day(&item["created_at"], inquiry.now), text(&item["path"])];
        posts::add_post(draft, &facts, Piece::Markdown(text(&item["body"]).to_owned()));
    }
}

/// `None` if the first reply is not a page with an issue's data.
fn from_page(inquiry: &Inquiry<'_>) -> Option<Draft> {
    let reply = &inquiry.replies.first()?.reply;
    let page = HtmlPage::parse_document(&decode::text(&reply.body, reply.header("content-type"))).ok()?;
    let script = page.find(css!("script[data-target='react-app.embeddedData']"))?;
    let data: Value = serde_json::from_str(&script.text().collect::<String>()).ok()?;
    let mut issues =
        list(&data["payload"]["preloadedQueries"]).iter().map(|query| &query["result"]["data"]["repository"]["issue"]);
    let issue = issues.find(|issue| issue["body"].is_string() && issue["frontTimelineItems"].is_object())?;

    let mut draft = posts::titled(issue["title"].as_str()?, posts::date(&issue["createdAt"], inquiry.now));
    let opened = posts::day(&issue["createdAt"], inquiry.now);
    posts::add_facts(&mut draft, &[text(&issue["author"]["login"]), &opened, &text(&issue["state"]).to_lowercase()]);
    draft.pieces.push(Piece::Markdown(text(&issue["body"]).to_owned()));
    let mut seen = HashSet::new();
    for edge in ["frontTimelineItems", "backTimelineItems"].iter().flat_map(|part| list(&issue[part]["edges"])) {
        let node = &edge["node"];
        if node["__typename"] == "IssueComment" && node["isHidden"] != true && seen.insert(node.to_string()) {
            let facts = [text(&node["author"]["login"]), &posts::day(&node["createdAt"], inquiry.now)];
            posts::add_post(&mut draft, &facts, Piece::Markdown(text(&node["body"]).to_owned()));
        }
    }
    if issue["frontTimelineItems"]["pageInfo"]["hasNextPage"] == true {
        draft.gaps.push("comments may be missing, as the page holds only its first and last ones".into());
    }
    Some(draft)
}
