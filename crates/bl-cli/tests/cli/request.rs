//! From the command line to what the source receives.

use crate::lab::*;

#[test]
fn every_way_of_giving_a_query_sends_it_as_typed() {
    let mut lab = Lab::with([items(1)]);
    lab.env.push(("LC_ALL", "zh_CN.GBK".into()));
    for (args, input, sent) in [
        (&["Ağrı", "山"][..], "", "Ağrı 山"),
        (&["-q", "-site:a.test \"C++ & C#\" 50%"], "", "-site:a.test \"C++ & C#\" 50%"),
        (&["-"], "\u{feff}tide\r\n\ttables\r\n", "tide tables"),
        (&["--", "-fomit-frame-pointer"], "", "-fomit-frame-pointer"),
        (&["python -snake", "--json"], "", "python -snake"),
        (&["errno", "-1"], "", "errno -1"),
    ] {
        let run = Run::of(lab.command(&["search", "web"]).args(args), input).ends("results");
        assert_eq!(lab.server.asked("a").pop().unwrap().query(), sent);
        assert_eq!(run.json()["query"], sent);
    }
}

#[test]
fn a_bad_request_is_refused_by_name_before_anything_is_sent() {
    let lab = Lab::with([items(1)]);
    for (args, named) in [
        (&[][..], "empty"),
        (&["a", "-q", "b"], "--query"),
        (&["a", "-n", "11"], "from 1 to 10"),
        (&["a", "-n", "-1"], "from 1 to 10"),
        (&["a", "--timeout", "NaN"], "from 1 to 30"),
        (&["a", "--timeout"], "--timeout"),
        (&["a", "--since", "decade"], "day, week, month, year"),
        (&["a", "--format", "xml"], "markdown, json, brief"),
        (&["a", "-s", "bing"], "[search] sources"),
        (&["-fomit"], "use '-- "),
        (&["a", "--dry-run", "--replay", "x"], "--replay"),
    ] {
        lab.run(&[&["search", "web"], args].concat()).ends("invalid_request").says(named);
    }
    Run::of(&mut lab.command(&["search", "web", "-"]), *b"\xd6\xd0").ends("invalid_request").says("UTF-8");
    Run::of(&mut lab.command(&["search", "web", "-"]), vec![b'a'; 1 << 20]).ends("invalid_request").says("larger");
    lab.run(&[]).ends("invalid_request").says("bl search web");
    assert!(lab.server.asked("a").is_empty());
}

#[cfg(unix)]
#[test]
fn an_argument_in_another_encoding_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    let lab = Lab::with([items(1)]);
    let gbk = std::ffi::OsStr::from_bytes(b"\xd6\xd0\xce\xc4");
    Run::of(lab.command(&["search", "web"]).arg(gbk), "").ends("invalid_request").says("UTF-8");
}

#[test]
fn a_usage_error_keeps_the_format_and_table_that_were_asked_for() {
    let mut lab = Lab::with([items(1)]);
    let run = lab.search(&["--nonsense", "--exit-codes=grep", "--format", "brief"]);
    assert!(run.code == 2 && run.json().get("source_debug").is_none(), "{run:?}");
    assert_eq!(lab.set("search.exit_codes", "grep").set("search.timout", 1).search(&[]).says("timout").code, 2);
}

#[test]
fn a_long_query_is_shortened_aloud_and_skips_a_source_that_cannot_take_it() {
    let mut lab = Lab::with([items(1)]);
    lab.source("short", [items(1)]).set("source.short.max_query_chars", 200);
    let run = lab.run(&["search", "web", &"tide ".repeat(81)]).ends("results");
    assert_eq!(run.warnings(), ["query_shortened"]);
    assert_eq!(run.row("short")["outcome"], "skipped");
    assert!(lab.server.asked("short").is_empty());
}
