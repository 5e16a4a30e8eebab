//! An issue or a pull request, with its comments. An issue's page holds its data, which costs no call to the API.

use std::collections::HashSet;

use bl_document::{Draft, Piece};
use bl_text::html::HtmlPage;
use bl_text::{css, decode};
use bl_types::Failure;
use serde_json::Value;
use url::Url;

use super::address::InRepository;
use super::lists::Lists;
use crate::api::{self, list, text};
use crate::ask;
use crate::posts::{self, is_number};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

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
        match from_api(inquiry, &place, "they would take too many requests")? {
            (_, Some(path)) => ReaderStep::ask(place.call(&path, inquiry.key)),
            (draft, None) => Ok(draft.into()),
        }
    }

    fn read_part(&self, inquiry: &Inquiry<'_>, failure: &Failure) -> Option<Draft> {
        let by_api =
            from_api(inquiry, &InRepository::of(inquiry.address)?, &failure.reason).ok().map(|(draft, _)| draft);
        by_api.into_iter().chain(from_page(inquiry)).max_by_key(|draft| draft.pieces.len())
    }
}

/// The place among the replies of the API's first.
fn first_call(place: &InRepository<'_>) -> usize {
    usize::from(place.rest.first() == Some(&"issues"))
}

/// What the replies so far hold, and the path of the next request.
fn from_api(
    inquiry: &Inquiry<'_>,
    place: &InRepository<'_>,
    why_not_all: &str,
) -> Result<(Draft, Option<String>), Failure> {
    let first_call = first_call(place);
    let issue = inquiry.json(first_call)?;
    let mut draft = posts::titled(api::required(&issue, "/title")?, posts::date(&issue["created_at"], inquiry.now));
    let state = if issue["merged"] == true { "merged" } else { text(&issue["state"]) };
    let labels: Vec<_> = list(&issue["labels"]).iter().map(|label| text(&label["name"])).collect();
    posts::credit(&mut draft, text(&issue["user"]["login"]));
    draft.about.modified_at = posts::date(&issue["updated_at"], inquiry.now);
    let opened = posts::day(&issue["created_at"], inquiry.now);
    posts::add_facts(&mut draft, &[text(&issue["user"]["login"]), &opened, state, &labels.join(", ")]);
    draft.pieces.push(Piece::Markdown(text(&issue["body"]).to_owned()));

    let lists = Lists::read(inquiry, place, &issue, first_call + 1)?;
    lists.add_to(&mut draft, why_not_all, inquiry.now);
    Ok((draft, lists.next_path))
}

/// `None` if the first reply is not a page with an issue's data.
fn from_page(inquiry: &Inquiry<'_>) -> Option<Draft> {
    let reply = &inquiry.replies.first()?.reply;
    let page = HtmlPage::parse_document(&decode::text(&reply.body, reply.header("content-type"))).ok()?;
    let script = page.find(css!("script[data-target='react-app.embeddedData']"))?;
    let data: Value = bl_text::json::parse(script.text().collect::<String>()).ok()?;
    let mut issues =
        list(&data["payload"]["preloadedQueries"]).iter().map(|query| &query["result"]["data"]["repository"]["issue"]);
    let issue = issues.find(|issue| issue["body"].is_string() && issue["frontTimelineItems"].is_object())?;

    let mut draft = posts::titled(issue["title"].as_str()?, posts::date(&issue["createdAt"], inquiry.now));
    posts::credit(&mut draft, text(&issue["author"]["login"]));
    draft.about.modified_at = posts::date(&issue["updatedAt"], inquiry.now);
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
