//! One judge for every way and format.

use bl_readers::{ReadText, Work};
use bl_types::Failure;
use serde_json::json;

use crate::lab::*;

const MENU: &str = "<nav><a href=/>Home</a> <a href=/news>News</a> <a href=/login>Please log in</a></nav>";
const FOOTER: &str = "<footer><p>© 2025 The Harbour Office, which is registered in England as number 4471, and has its \
    seat on the north quay. All rights reserved. Nothing here is advice on navigation, and no chart is replaced by it.</footer>";

fn copied(markdown: &str) -> Result<ReadText, Failure> {
    let body = json!({"data": {"title": "The ferry is back | Quayside", "content": markdown}});
    by_reader("jina", ADDRESS, None, vec![("", json(body))])
}

fn in_each_form(heading: &str, text: &str) -> [Result<ReadText, Failure>; 4] {
    let menu = "- [Berths and moorings](/berths)\n".repeat(30);
    [
        read(html(&format!("<html><body>{MENU}<h1>{heading}</h1><p>{}", text.replace("\n\n", "<p>")))),
        read(reply(200, "text/plain", format!("{heading}\r\n\r\n{text}"))),
        convert(Work::Page { offers_to_sites: false, asked_for_markdown: false }, rules(ADDRESS), {
            reply(200, "text/markdown", format!("# {heading}\n\n{text}"))
        })
        .map(text_of),
        copied(&format!("{menu}\n# {heading}\n\n{text}\n\n{menu}")),
    ]
}

#[test]
fn a_wall_is_one_in_every_form() {
    for (heading, text, cause) in [
        ("Too many requests", format!("You have sent more than is allowed. {PROSE}"), "rate_limited"),
        ("Access denied", "Reference 18.2f".into(), "challenge"),
        (
            "docs.harbour.test",
            format!("Verify you are human, so that we can trust your connection. {PROSE}"),
            "challenge",
        ),
        ("Page not found", format!("Sorry, go back to the front page. {PROSE}"), "not_found"),
        ("Harbour", format!("Please log in to continue. {PROSE}"), "login_wall"),
        ("Harbour", format!("You need to enable JavaScript. {PROSE}"), "needs_scripts"),
    ] {
        for (form, read) in in_each_form(heading, &text).into_iter().enumerate() {
            assert_eq!(why(read), cause, "form {form} of {text}");
        }
    }
}

#[test]
fn a_paywall_is_named_in_every_form() {
    for (ending, gaps) in [("Subscribe to keep reading.", 1), ("Its sign said “subscribe to keep reading”.", 0)] {
        for (form, read) in in_each_form("Tides", &format!("{PROSE}\n\n{PROSE}\n\n{ending}")).into_iter().enumerate() {
            assert_eq!(read.unwrap().document.gaps.len(), gaps, "form {form} of {ending}");
        }
    }
}

#[test]
fn an_error_in_json_or_a_file_is_judged_and_data_is_not() {
    let error = json!({"message": "Rate limit exceeded for this address", "documentation_url": ADDRESS, "status": 429});
    assert_eq!(why(read(json(error))), "rate_limited");
    assert_eq!(
        why(read(reply(200, "application/rtf", r"{\rtf1 Too many requests. Please try again.\par}"))),
        "rate_limited"
    );
    for data in [
        r#"{"404": "Page not found", "429": "Too many requests. Please try again."}"#,
        "if (!ready) {\n  warn(Please enable JavaScript);\n}",
        "10:01 not found\n10:02 too many requests\n10:03 ok",
        "Login\n\nRun the command with your key, and it keeps a token for a day.",
    ] {
        assert_eq!(read(reply(200, "text/plain", data)).expect(data).markdown(), data);
    }
}

#[test]
fn a_copy_has_its_headline_as_its_title() {
    assert_eq!(copied(PROSE).unwrap().document.about.title.as_deref(), Some("The ferry is back"));
}

#[test]
fn a_box_beside_a_good_text_is_no_wall() {
    for a_box in [
        "<div class=cookie-banner><h2>We value your privacy</h2><p>We use cookies, as do our partners.</p><button>Accept all</button></div>",
        "<div role=dialog><h1>Log in</h1><p>Please log in to continue.</p><form><input type=password></form></div>",
        "<aside><p>Please enable JavaScript, and confirm that you are not a robot.</aside>",
    ] {
        let page =
            format!("<html><title>Tides</title>{MENU}{a_box}<article><h1>Tides</h1><p>{PROSE}</article>{FOOTER}");
        let text = read(html(&page)).expect(a_box);
        assert!(text.markdown().contains(PROSE) && text.document.gaps.is_empty(), "{a_box}");
    }
}

#[test]
fn a_text_in_an_element_named_like_a_frame_is_read() {
    let text = format!("<p>{PROSE}</p>").repeat(5);
    for (open, close) in [("<aside>", "</aside>"), ("<footer>", "</footer>"), ("<div role=dialog>", "</div>")] {
        let menus = MENU.repeat(20);
        let page =
            format!("<html>{menus}<main><h1>Tides</h1></main>{open}{text}{close}{FOOTER}<script src=a.js></script>");
        let markdown = read(html(&page)).expect(open).markdown();
        assert!(markdown.matches(PROSE).count() == 5, "{markdown}");
    }
}

#[test]
fn a_frame_is_no_text_for_a_short_page_or_an_empty_app() {
    let teasers = "<li><a href=/b>The lock on the north quay is closed for repairs</a>".repeat(6);
    let short = format!(
        "<main><h1>Lock</h1><p>The sea lock is closed on Monday, while its gates are mended.</main><aside>{teasers}</aside>"
    );
    for (body, cause) in [
        (&*short, "too_short"),
        ("<h1>Lock</h1><p>Closed.</p>", "too_short"),
        ("<main></main><script src=a.js></script>", "needs_scripts"),
        ("<div id=root></div><script src=a.js></script>", "needs_scripts"),
    ] {
        assert_eq!(why(read(html(&format!("<html>{}{body}{FOOTER}", MENU.repeat(12))))), cause, "{body}");
    }
}

#[test]
fn a_text_in_the_data_beats_what_stands_around_it() {
    let data = json!({"@type": "NewsArticle", "articleBody": PROSE.repeat(9)});
    let around = format!("<footer><p>{PROSE}</p></footer>").repeat(4);
    let page = format!(
        "<html>{}<main><h1>Tides</h1></main>{around}<script type=application/ld+json>{data}</script>",
        MENU.repeat(20)
    );
    assert_eq!(why(read(html(&page))), "too_short");
    assert_eq!(text_of(convert(Work::Embedded, rules(ADDRESS), html(&page)).unwrap()).markdown(), PROSE.repeat(9));
}
