//! A question on a Stack Exchange site and its answers, from the API, as the page meets a challenge.

use bl_document::{Draft, Piece};
use bl_text::waits;
use bl_types::Failure;
use html_escape::decode_html_entities;
use serde_json::Value;
use url::Url;

use crate::api::{self, list, text};
use crate::ask;
use crate::posts::{self, is_number, path_on};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep, ReaderText};

const OWN_DOMAINS: [&str; 4] = ["stackoverflow.com", "superuser.com", "serverfault.com", "askubuntu.com"];

pub struct StackExchangeQuestion;

impl Reader for StackExchangeQuestion {
    fn name(&self) -> &'static str {
        "stackexchange"
    }

    fn service(&self) -> Option<&'static str> {
        Some("stackexchange")
    }

    fn start(&self, address: &Url, _: Option<&str>) -> Option<Ask> {
        let host = address.host_str()?;
        match path_on(address, &[host.trim_start_matches("www.")])?[..] {
            ["questions" | "q", id, ..] if is_number(id) => call(address, &format!("questions/{id}"), &[]),
            ["a", id, ..] if is_number(id) => call(address, &format!("answers/{id}/questions"), &[]),
            _ => None,
        }
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let found = inquiry.json(0)?;
        let question = question_in(&found)?;
        let mut draft = draft_of(question, inquiry)?;
        let mut pause = found["backoff"].as_f64();
        if inquiry.replies.len() > 1 {
            let answers = inquiry.json(1)?;
            add_answers(&mut draft, &answers, inquiry)?;
            pause = answers["backoff"].as_f64().or(pause);
        } else if question["answer_count"] != 0 {
            let order = [("sort", "votes"), ("order", "desc"), ("pagesize", "100")];
            return ReaderStep::ask(call(
                inquiry.address,
                &format!("questions/{}/answers", question["question_id"]),
                &order,
            ));
        }
        Ok(ReaderStep::Done(ReaderText { draft, pause: pause.and_then(waits::seconds), ..ReaderText::default() }))
    }

    fn read_part(&self, inquiry: &Inquiry<'_>, failure: &Failure) -> Option<Draft> {
        let mut draft = draft_of(question_in(&inquiry.json(0).ok()?).ok()?, inquiry).ok()?;
        draft.gaps.push(format!("its answers are missing: {}", failure.reason));
        Some(draft)
    }
}

fn call(address: &Url, path: &str, more: &[(&str, &str)]) -> Option<Ask> {
    let parameters = [&[("site", site(address)?), ("filter", "withbody")], more].concat();
    ask::get(&format!("https://api.stackexchange.com/2.3/{path}"), &parameters)
}

/// The API's name for the site.
fn site(address: &Url) -> Option<&str> {
    let host = address.host_str()?.trim_start_matches("www.");
    if OWN_DOMAINS.iter().any(|domain| bl_text::links::is_within(host, domain)) {
        host.strip_suffix(".com")
    } else if bl_text::links::is_within(host, "mathoverflow.net") {
        Some(host)
    } else {
        host.strip_suffix(".stackexchange.com").filter(|site| !matches!(*site, "api" | "chat" | "data"))
    }
}

fn question_in(found: &Value) -> Result<&Value, Failure> {
    api::required_list(found, "/items")?.first().ok_or_else(|| api::page_failure("the API has no such question"))
}

fn draft_of(question: &Value, inquiry: &Inquiry<'_>) -> Result<Draft, Failure> {
    let title = decode_html_entities(api::required(question, "/title")?);
    let mut draft = posts::titled(&title, posts::date(&question["creation_date"], inquiry.now));
    posts::credit(&mut draft, &decode_html_entities(text(&question["owner"]["display_name"])));
    draft.about.modified_at = posts::date(&question["last_activity_date"], inquiry.now);
    let tags: Vec<_> = list(&question["tags"]).iter().map(text).collect();
    posts::add_facts(&mut draft, &[&format!("Asked by {}", about(question, inquiry)), &tags.join(" ")]);
    if let Some(reason) = question["closed_reason"].as_str() {
        let closed = format!("Closed: {}", decode_html_entities(reason));
        posts::add_facts(&mut draft, &[&closed, &posts::day(&question["closed_date"], inquiry.now)]);
    }
    draft.pieces.push(Piece::Html(api::required(question, "/body")?.to_owned()));
    Ok(draft)
}

fn add_answers(draft: &mut Draft, found: &Value, inquiry: &Inquiry<'_>) -> Result<(), Failure> {
    for answer in api::required_list(found, "/items")? {
        let kind = if answer["is_accepted"] == true { "Accepted answer" } else { "Answer" };
        let body = Piece::Html(api::required(answer, "/body")?.to_owned());
        posts::add_post(draft, &[&format!("{kind} by {}", about(answer, inquiry))], body);
    }
    if found["has_more"] == true {
        draft.gaps.push("only the 100 answers with the most votes were read".into());
    }
    Ok(())
}

/// Its author, whom the posts' licence wants named, its day and its score.
fn about(post: &Value, inquiry: &Inquiry<'_>) -> String {
    let author = decode_html_entities(post["owner"]["display_name"].as_str().unwrap_or("a deleted user"));
    let score = post["score"].as_i64().map(|score| format!("score {score}")).unwrap_or_default();
    posts::joined(&[&author, &posts::day(&post["creation_date"], inquiry.now), &score])
}
