//! Walls, and the honest pages that look like them.

use crate::lab::*;

fn page(title: &str, main: &str) -> String {
    format!("<html><title>{title}</title><body><nav><a href=/>Home</a></nav><main>{main}</main>")
}

#[test]
fn a_wall_has_its_cause_and_its_words() {
    let sorry = "<h1>Page not found</h1><p>Sorry, the page you asked for is not here. Go back to the front page.";
    let consent = "<h1>We value your privacy</h1><p>We use cookies, as do our partners.</p><button>Accept all</button>";
    for (markup, cause, words) in [
        (page("", "请完成验证"), "challenge", "请完成验证"),
        (page("Access denied", "Your request was blocked by our firewall."), "challenge", "firewall"),
        (page("404 | Harbour", &format!("{sorry}<p>{PROSE}")), "not_found", "is not here"),
        (page("Harbour Docs", &format!("{sorry}<p>{PROSE}<pre>Request 12</pre>")), "not_found", "is not here"),
        (page("", &format!("<h1>404 – Seite nicht gefunden</h1><p>{PROSE}")), "not_found", "Seite"),
        (page("", &format!("<p>You've been blocked by network security.<p>{PROSE}")), "challenge", "blocked"),
        (page("Sign in to Harbour", &format!("<p>{PROSE}<form><input type=email></form>")), "login_wall", "harbour"),
        (page("提示", "抱歉，您访问的页面不存在。"), "not_found", "不存在"),
        (page("", &format!("{PROSE} Please log in to continue.")), "login_wall", "log in"),
        (page("Harbour", consent), "consent_wall", "cookies"),
        (page("", &format!("{PROSE} You need to enable JavaScript.")), "needs_scripts", "JavaScript"),
        (page("Lock", "The lock is closed on Monday."), "too_short", "closed on Monday"),
    ] {
        let failure = read(html(&markup)).expect_err(&markup);
        assert_eq!(why(Err(failure.clone())), cause, "{markup}");
        assert!(failure.excerpt.unwrap().contains(words), "{markup}");
    }
}

#[test]
fn the_menus_around_an_empty_app_are_no_content() {
    let menu = "<div><a href=/a>Harbours and marinas of the coast</a></div>".repeat(30);
    assert_eq!(
        why(read(html(&format!("<html><body>{menu}<div id=root></div><script src=a.js></script>")))),
        "needs_scripts"
    );
}

#[test]
fn challenges_that_show_no_words_are_named() {
    for (status, markup) in [
        (403, "<meta id=zh-zse-ck content=x><script src=https://static.test/zse-ck/v4/a.js></script>"),
        (200, "<title>Please wait...</title><script>var _wafchallengeid = 1</script>"),
        (521, "<script>var a = 'x'; eval(a)</script>"),
        (403, "<p>You've been blocked by network security."),
    ] {
        assert_eq!(why(read(reply(status, "text/html", format!("<html>{markup}")))), "challenge", "{markup}");
    }
    assert_eq!(why(read(reply(521, "text/html", "<html><h1>Web server is down</h1>"))), "http_error");
}

#[test]
fn a_page_about_a_wall_is_no_wall() {
    for markup in [
        article("<p>Past its rate limit, the site asks whether you are human. Please log in then."),
        article("") + "<form><div class=g-recaptcha></div><input type=password></form>",
        page("How to mend a 404 Page Not Found error", &format!("<p>{PROSE}")),
        page(
            "Cookie policy",
            &format!("<p>We use cookies, as do our partners. {PROSE}<p>{PROSE}</p><button>Accept</button>"),
        ),
        page("Access denied", &format!("<p>This error appears when your request lacks a scope.<p>{PROSE}")),
        page("Rate limited", &format!("<p>The API answers so when you have sent too much.<p>{PROSE}")),
        page("Authentication", &format!("{}<input type=password>", format!("<p>{PROSE}").repeat(5))),
        page("Opening hours", &format!("<p>{PROSE} To renew a berth, please log in to your account.")),
        page("Release 2", &format!("<p>{PROSE} Its chart now requires JavaScript.")),
        r#"{"rate_limit": 60, "remaining": 59}"#.into(),
    ] {
        assert_eq!(read(html(&markup)).expect(&markup).document.gaps, [""; 0]);
    }
}

#[test]
fn a_cue_within_a_longer_word_is_none() {
    for ending in ["Remember to read the rest of the chart.", "A catalog in to view is on the desk."] {
        let markup = page("Tides", &format!("<p>{PROSE}</p><p>{ending}</p>"));
        assert_eq!(read(html(&markup)).expect(ending).document.gaps, [""; 0]);
    }
}

#[test]
fn a_text_that_ends_at_a_paywall_says_so() {
    for offer in [
        "<p>Subscribe to keep reading.",
        "<div class=login-prompt>Log in to read the rest of this article.</div>",
        r#"<script type=application/ld+json>{"isAccessibleForFree": false}</script>"#,
    ] {
        let text = read(html(&page("Tides", &format!("<p>{PROSE}</p><p>{PROSE}</p>{offer}")))).expect(offer);
        assert_eq!(text.document.gaps.len(), 1, "{offer}");
    }
}
