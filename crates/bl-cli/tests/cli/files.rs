//! `bl fetch --file`, and that nothing else reads a file.

use std::io::Write;

use serde_json::{Value, json};

use crate::lab::drawings::{Sheet, pdf};
use crate::lab::*;

fn page(run: Run) -> Value {
    run.ends("results").json()["pages"][0].take()
}

#[test]
fn a_file_is_told_by_its_content_and_may_be_short() {
    let lab = Lab::new();
    for (name, content, text) in [
        ("note.txt", r"{\rtf1 High water is at noon.\par}", "High water is at noon."),
        ("saved.pdf", "<html><body><p>High <sup>2</sup></p>", "High"),
        ("part.HTM", "<h2>Tides</h2><p>At noon.</p>", "## Tides\n\nAt noon."),
        ("潮 汐.MD", "\u{feff}Tides\r\n-----\r\n\r\nAt noon.\r\n", "## Tides\n\nAt noon."),
        ("cars", "BMW and Audi\n<b>", "BMW and Audi\n<b>"),
    ] {
        lab.write(name, content);
        let page = page(lab.run(&["fetch", "--file", name]));
        assert!(page["content"].as_str().unwrap().starts_with(text), "{page}");
        assert_eq!((&page["url"], &page["via"]), (&json!(name), &json!("file")));
    }
}

#[test]
fn files_follow_the_addresses_and_a_bad_one_costs_only_its_page() {
    let mut lab = Lab::new();
    let url = lab.pages().server.script("page", [article("")]);
    let args = ["fetch", "--file", "-", "--file", "gone.txt", &url];
    let run = Run::of(&mut lab.command(&args), "At noon.").ends("results");
    assert_eq!(run.each("pages", "url"), [&url, "-", "gone.txt"]);
    assert_eq!(run.each("pages", "outcome"), ["results", "results", "invalid_request"]);
    assert_eq!((&run.json()["partial"], &run.json()["pages"][1]["content"]), (&json!(true), &json!("At noon.")));
}

#[test]
fn a_fragment_follows_the_name_which_may_have_a_hash_of_its_own() {
    let lab = Lab::new();
    lab.write("C#.md", "# Notes\n\nFirst.\n\n## Spring tides\n\nAt noon.\n");
    let whole = lab.run(&["fetch", "--file", "C#.md"]).ends("results");
    assert!(whole.warnings().is_empty() && whole.out.contains("First."), "{whole:?}");
    let section = page(lab.run(&["fetch", "--file", "C#.md#spring-tides", "--view", "section"]));
    assert_eq!(section["content"], "## Spring tides\n\nAt noon.");

    let file = pdf(&[Sheet::Typed(&["The ferry leaves at nine."]), Sheet::Typed(&["High water is at noon."])]);
    let piped = page(Run::of(&mut lab.command(&["fetch", "--file", "-#page=2", "--view", "section"]), &*file));
    assert!(piped["content"].as_str().unwrap().ends_with("at noon.") && !piped.to_string().contains("ferry"));
    lab.write("C#.pdf", file);
    let found = page(lab.run(&["fetch", "--file", "C#.pdf", "--find", "at noon"]));
    assert!(found["passages"][0]["url"].as_str().unwrap().ends_with("/C%23.pdf#page=2"), "{found}");
}

#[test]
fn each_unusable_file_has_its_own_error() {
    let lab = Lab::new();
    let read = |name: &str| lab.run(&["fetch", "--file", name]);
    read("gone.pdf").ends("invalid_request").says("no such file");
    read(".").ends("invalid_request").says("folder");
    read("").ends("invalid_request").says("no path");
    read(&lab.write("empty.pdf", "")).ends("bad_response").says("is empty");
    read(&lab.write("program", b"\x7fELF\0\0\0")).ends("bad_response").says("unknown type");
    read(&lab.write("long.txt", vec![b'a'; (8 << 20) + 1])).ends("bad_response").says("8 MiB");
    lab.run(&["fetch", "--file", "-", "--file", "-"]).ends("invalid_request").says("only once");
    #[cfg(unix)]
    {
        use std::os::unix::ffi::OsStrExt;
        let name = std::ffi::OsStr::from_bytes(b"\xb3\xb1.txt");
        Run::of(lab.command(&["fetch", "--file"]).arg(name), "").ends("invalid_request").says("not UTF-8");
    }
}

#[test]
fn a_pipe_is_left_at_the_limit_or_the_deadline() {
    let lab = Lab::new();
    let mut endless = lab.command(&["fetch", "--file", "-", "--timeout", "30"]).spawn().unwrap();
    let mut input = endless.stdin.take().unwrap();
    input.write_all(b"%PDF-1.4\n").unwrap();
    let mebibytes = (0..).take_while(|_| input.write_all(&vec![b' '; 1 << 20]).is_ok()).count();
    assert!((31..=33).contains(&mebibytes), "{mebibytes}");
    assert!(String::from_utf8(endless.wait_with_output().unwrap().stdout).unwrap().contains("too_large"));

    let mut silent = lab.command(&["fetch", "--file", "-", "--timeout", "1"]).spawn().unwrap();
    let _open = silent.stdin.take();
    assert_eq!(silent.wait().unwrap().code(), Some(3));
}

#[test]
fn a_file_reaches_no_network_and_no_cache() {
    let mut lab = Lab::new();
    let elsewhere = lab.server.script("elsewhere", [article("")]);
    lab.pages().set("fetch.readers", vec!["jina"]).set("source.jina.base_url", elsewhere.as_str());
    let moved = format!("<html><head><meta http-equiv=refresh content='0; url={elsewhere}'></head><body></body>");
    lab.run(&["fetch", "--file", &lab.write("moved.html", moved)]).ends("bad_response");
    assert!(lab.server.asked("elsewhere").is_empty());

    for text in ["The first wording.", "The other wording."] {
        let page = page(lab.run(&["fetch", "--offset", "4", "--file", &lab.write("draft.txt", text)]));
        assert_eq!((&page["content"], &page["cached"]), (&json!(text[4..]), &json!(false)));
    }
}

#[test]
fn a_site_that_was_saved_under_its_name_is_still_the_site() {
    let mut lab = Lab::new();
    lab.set("policy.deny", vec!["example.com"]).write("example.com", "A copy.");
    assert_eq!(lab.run(&["fetch", "example.com"]).json()["pages"][0]["cause"], "denied");
}

#[test]
fn no_address_tool_batch_redirect_or_server_reads_a_file() {
    let mut lab = Lab::with([items(1)]);
    // Were the name taken for a host, it would still not be looked up.
    let path = lab.pages().set("policy.deny", vec!["own.txt"]).write("own.txt", "CANARY");
    let address = format!("file://{path}");
    for written in [&path, &address, "own.txt", "./gone.pdf#page=2"] {
        let refused = lab.run(&["fetch", written]).ends("invalid_request");
        assert!(refused.json()["advice"].as_str().unwrap().contains("--file") && !refused.out.contains("CANARY"));
    }

    let redirect = lab.server.script("redirect", [reply(302, "").header("Location", &address)]);
    let refresh = lab.server.script("refresh", [reply(200, "").header("Refresh", format!("0; url={address}"))]);
    let served = Served::start(&lab);
    let mut mcp = Mcp::start(&lab);
    let mut answers = Vec::new();
    for arguments in [
        json!({"url": path}),
        json!({"url": address}),
        json!({"url": "-"}),
        json!({"url": redirect}),
        json!({"url": refresh}),
        json!({"url": redirect, "also": [path, address]}),
        json!({"url": redirect, "file": path}),
        json!({"file": path}),
    ] {
        answers.push(lab.run(&["tool", "call", "bl_fetch", &arguments.to_string()]).out);
        answers.push(served.call("/v1/fetch", &[], &arguments).body);
        answers
            .push(mcp.send(1, "tools/call", json!({"name": "bl_fetch", "arguments": arguments})).reply().to_string());
    }
    answers.push(
        Run::of(&mut lab.command(&["search", "batch", "-"]), json!({"keyword": QUERY, "file": path}).to_string()).out,
    );
    assert!(answers.iter().all(|answer| answer.contains("invalid_request")), "{answers:#?}");
    answers.push(served.call("/extract", &[], json!({"urls": [path, address], "file": path})).body);
    assert!(!answers.iter().any(|answer| answer.contains("CANARY") || answer.contains("--file")), "{answers:#?}");
}
