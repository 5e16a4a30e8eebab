//! `bl verify`: its verdicts, its exit codes, and each entry. `bl-citations` tests how drafts are read.

use std::sync::{Arc, Barrier};

use serde_json::json;

use crate::lab::*;

const RULES: &str = "<h2 id=rules>Rules</h2><p>The basin holds 12,500 tonnes. No ship may anchor in the fairway.</p>";

fn lab_with_rules() -> (Lab, String) {
    let mut lab = Lab::with([items(0)]);
    let url = lab.pages().set("search.retries", 0).server.script("rules", [article(RULES)]);
    (lab, url)
}

fn verify(lab: &Lab, draft: &str) -> Run {
    Run::of(&mut lab.command(&["verify", "-"]), draft)
}

#[test]
fn each_citation_gets_its_verdict_and_each_page_is_read_once() {
    let (lab, url) = lab_with_rules();
    let gone = lab.server.script("gone", [reply(404, "")]);
    let wall = lab.server.script("wall", [reply(403, CHALLENGE)]);
    let draft = format!(
        "\u{feff}It holds 12500 tonnes [1].\r\n\r\nThey say “any ship may anchor”. [Rules]({url}#rules)\r\n\r\n\
        - It is calm: {url}\r\n- See {gone}\r\n- It holds 9 ships [here]({wall}) [1]\r\n\r\n[1]: {url}\r\n"
    );
    let run = lab.run(&["verify", &lab.write("draft.md", draft)]).ends("bad_citation");
    assert_eq!(run.each("citations", "verdict"), ["found", "missing", "unchecked", "dead", "unread", "unread"]);
    assert_eq!((run.code, lab.server.asked("rules").len()), (9, 1));
    let missing = &run.json()["citations"][1];
    assert_eq!((&missing["line"], &missing["missing"]), (&json!(3), &json!(["any ship may anchor"])));
    assert_eq!(missing["nearest"]["text"], "No ship may anchor in the fairway.");
    assert_eq!(missing["nearest"]["url"], format!("{url}#rules"));
}

#[test]
fn a_draft_passes_only_if_it_was_checked() {
    let (lab, url) = lab_with_rules();
    verify(&lab, &format!("It holds 12,500 tonnes ({url}). It is calm ({url}).")).ends("results");
    let broken = lab.server.script("broken", [reply(500, "")]);
    verify(&lab, &format!("It holds 12,500 tonnes ({url}).\nIt is calm ({broken}).")).ends("http_error").says("line 2");

    let flawed = [PROSE.as_bytes(), "é".repeat(50).as_bytes(), b"\xff", PROSE.as_bytes()].concat();
    let flawed = lab.server.script("flawed", [reply(200, flawed).header("Content-Type", "text/plain; charset=utf-8")]);
    verify(&lab, &format!("It \"prints the times\" ({flawed}).")).ends("results");
    verify(&lab, &format!("It \"prints the tides\" ({flawed}).")).ends("bad_response").says("a part was not read");

    verify(&lab, &format!("Run `curl {url}`.")).ends("invalid_request").says("no citation");
    verify(&lab, &format!("{url}{}", " ".repeat(1 << 20))).ends("invalid_request").says("larger than");
    verify(&lab, &String::from_iter((0..101).map(|n| format!("- {url}/{n}\n"))))
        .ends("invalid_request")
        .says("100 pages");
    lab.run(&["verify", "nowhere.md"]).ends("invalid_request").says("nowhere.md");
}

#[test]
fn all_pages_are_asked_for_at_once() {
    let (mut lab, _) = lab_with_rules();
    let together = Arc::new(Barrier::new(100));
    let step = Step::by(move |_| {
        together.wait();
        reply(200, PROSE).header("Content-Type", "text/plain")
    });
    let url = lab.without_timeouts().set("search.timeout", 120).server.script("many", [step]);
    let draft = String::from_iter((0..100).map(|n| format!("- It \"prints the times\" {url}/{n}\n")));
    assert_eq!(verify(&lab, &draft).ends("results").each("citations", "verdict"), ["found"; 100]);
}

#[test]
fn a_link_passes_the_guard_and_shows_no_password() {
    let lab = Lab::with([items(0)]);
    let url = lab.server.script("rules", [article(RULES)]).replace("//", "//ann:Xk29fjq8Lw@");
    let run = verify(&lab, &format!("It holds 12,500 tonnes: {url}")).ends("invalid_request");
    assert_eq!(run.each("citations", "verdict"), ["unread"]);
    assert!(lab.server.asked("rules").is_empty() && !(run.out + &run.err).contains("Xk29fjq8Lw"));
}

#[test]
fn a_tool_and_the_server_give_the_verdicts_too() {
    let (lab, url) = lab_with_rules();
    let arguments = json!({"text": format!("It holds 21,500 tonnes ({url}).")});
    let brief = lab.run(&["tool", "call", &arguments.to_string()]);
    assert_eq!((brief.code, &brief.json()["citations"][0]["missing"]), (9, &json!(["21,500"])));
    let answer = Served::start(&lab).call("/v1/verify", &[], &arguments);
    assert_eq!((answer.status, &answer.json()["status"]), (200, &json!("error")));
}

#[test]
fn a_person_sees_what_needs_a_look_as_text() {
    let (lab, url) = lab_with_rules();
    let draft =
        format!("It holds 12,500 tonnes ({url}).\n\nIt says \"no \\[ship] \x1b[31m can anchor in\" [1]({url}).");
    let shown = lab.run(&["verify", &lab.write("draft.md", draft), "--format", "markdown"]).out;
    assert!(shown.starts_with("# 2 citations: 1 found, 1 missing\n\n- line 3: **missing**"), "{shown}");
    assert!(shown.contains(r"not on the page: no \[ship\]") && !shown.contains('\x1b'), "{shown}");
    assert!(shown.contains("nearest: No ship may anchor in the fairway."), "{shown}");
}
