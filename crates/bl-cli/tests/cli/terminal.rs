//! What a person sees. `script` lends each command a terminal of 50 columns.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::lab::*;

fn on_screen(lab: &Lab, words: &str) -> String {
    let mut command = lab.program("script");
    command.args(["-qec", &format!("stty cols 50 rows 50; '{}' {words}", *BL), "/dev/null"]);
    command.env("TERM", "xterm").env("PATH", std::env::var_os("PATH").unwrap());
    // At the end of its input, `script` would type Ctrl-D.
    let mut child = command.spawn().unwrap();
    let _input = child.stdin.take();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().replace('\r', "")
}

#[test]
fn results_have_colour_and_links_unless_that_is_refused() {
    if !is_installed("script") {
        return;
    }
    let row = json!({"title": "Tide *tables* \u{1b}[2J", "url": "https://a.test/1", "snippet": "See https://b.test"});
    let mut lab = Lab::with([listing(vec![row])]);
    let shown = on_screen(&lab, "search web tide");
    assert!(shown.contains("\x1b]8;;https://a.test/1\x1b\\\x1b[1;34mTide *tables*"), "{shown:?}");
    assert!(shown.contains("See https://b.test") && !shown.contains("\x1b[2J"), "{shown:?}");
    assert!(on_screen(&lab, "search web tide --format markdown").contains(r"1. [Tide \*tables\*"));
    lab.env.push(("NO_COLOR", "1".into()));
    let plain = on_screen(&lab, "search web tide");
    assert!(plain.contains("](https://a.test/1)") && !plain.contains('\x1b'), "{plain:?}");
}

#[test]
fn an_error_shows_once_and_unescaped() {
    if !is_installed("script") {
        return;
    }
    let mut lab = Lab::with([reply(400, "no [sale]")]);
    let missing = lab.pages().server.script("page", [reply(404, "")]);
    for (words, cause) in
        [("search web tide", "[sale]"), ("search web -n 0 tide", "must be"), (&format!("fetch {missing}"), "HTTP 404")]
    {
        let shown = on_screen(&lab, words);
        assert!(shown.matches(cause).count() == 1 && !shown.contains('\\'), "{shown}");
    }
}

#[test]
fn tables_and_help_fit_the_width() {
    if !is_installed("script") {
        return;
    }
    let mut lab = Lab::with([echo()]);
    lab.env.push(("NO_COLOR", "1".into()));
    lab.search(&[]);
    for words in ["sources", "stats", "--help", "search web --help", "search batch --help"] {
        let shown = on_screen(&lab, words);
        assert!(
            shown.lines().count() > 5 && shown.lines().all(|line| line.width() <= 50 || line.starts_with("Usage")),
            "{shown}"
        );
    }
}
