//! Pages that ask their reader to sign in, in place of their content or of its rest.

use bl_convert::MainText;
use bl_text::css;
use bl_text::plain::excerpt;
use bl_text::terms::has_any_phrase;
use bl_types::{Failure, PageCause};
use url::Url;

use super::evidence::{Evidence, comparable};

#[rustfmt::skip]
const HEADLINES: [&str; 11] = [
    "sign in", "sign up", "log in", "login", "log on", "authentication", "members only", "or", "登录", "登入", "注册",
];
#[rustfmt::skip]
const DEMANDS: [&str; 21] = [
    "log in to continue", "sign in to continue", "login to continue", "log in to view", "sign in to view",
    "login to view", "log in to read", "sign in to read", "log in to see", "sign in to see", "must be logged in to view",
    "must be signed in to view", "subscribe to continue", "subscribe to read", "for subscribers only",
    "请先登录", "请登录", "登录后查看", "登录后继续", "登录后可见", "需要登录",
];
/// In a longer text these may be for something else, as in "please log in to your account to renew".
const PLEAS: [&str; 3] = ["please log in", "please login", "please sign in"];
const PLEA_CHARS: usize = 200;
#[rustfmt::skip]
const FOR_THE_REST: [&str; 14] = [
    "this post is for", "this article is for",
    "to continue reading", "to keep reading", "to read the rest", "to read the full", "to unlock this", "the rest of this",
    "查看全文", "阅读全文", "继续阅读", "剩余内容", "解锁全文", "解锁文章",
];
#[rustfmt::skip]
const PRICES: [&str; 23] = [
    "log in", "sign in", "sign up", "subscribe", "subscribed", "subscriber", "subscribers", "subscribing", "subscription",
    "subscriptions", "register", "registered", "registering", "member", "members", "membership", "memberships",
    "登录", "订阅", "会员", "付费", "关注", "购买",
];

/// A form for signing in, with all its small print, has fewer characters.
const FORM_CHARS: usize = 900;

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    if !evidence.may_be_a_wall() {
        return None;
    }
    let is_wall =
        evidence.was_sent_to_log_in || demands_it(evidence) || is_a_form(evidence) || is_a_copied_form(evidence);
    is_wall.then(|| Failure::of_page(PageCause::LoginWall, "it is a login wall"))
}

/// A menu's "Please log in" is on many an open page, so it counts only where there is no main text.
fn demands_it(evidence: &Evidence<'_>) -> bool {
    if evidence.chars == 0 {
        return evidence.says_any(&DEMANDS) || evidence.says_any(&PLEAS);
    }
    let only_pleads = evidence.chars < PLEA_CHARS && evidence.mentions(&PLEAS);
    evidence.is_bare() && (evidence.mentions(&DEMANDS) || only_pleads)
}

/// Whether a form for signing in is all that the page is.
fn is_a_form(evidence: &Evidence<'_>) -> bool {
    if !evidence.wants_text {
        return false;
    }
    let is_headed = evidence.is_headed(&HEADLINES);
    let asks_for_a_password = evidence.has(css!("input[type=password]"));
    if is_headed && asks_for_a_password && evidence.chars < FORM_CHARS {
        return true;
    }
    if !evidence.is_bare() {
        return false;
    }
    if evidence.has(css!("main input[type=password]")) {
        return true;
    }
    let is_titled =
        evidence.headlines.iter().any(|line| line.starts_with("sign in to ") || line.starts_with("log in to "));
    let asks_for_a_name = evidence.has(css!("form input[type=email], form input[autocomplete=username]"));
    (is_headed || is_titled) && (asks_for_a_name || asks_for_a_password)
}

/// Text that came without its markup shows only the form's headline.
fn is_a_copied_form(evidence: &Evidence<'_>) -> bool {
    evidence.page.is_none() && evidence.is_bare() && evidence.is_headed(&HEADLINES)
}

pub fn is_its_address(url: &Url) -> bool {
    let last = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let name = last.split('.').next().unwrap_or_default();
    matches!(name, "login" | "signin" | "sign-in" | "sign_in" | "log-in" | "logon" | "authwall")
}

/// A gap, if the text ends by offering its rest to those who sign in or pay.
pub fn part_behind(main: &MainText) -> Option<String> {
    for text in main.lines_at_its_end.iter().filter(|line| line.len() <= 400) {
        let line = comparable(text);
        if has_any_phrase(&line, &FOR_THE_REST) && has_any_phrase(&line, &PRICES) {
            return Some(format!("its rest is behind a login or a payment: {:?}", excerpt(text, 100)));
        }
    }
    // Many sites say so of articles that they send whole.
    let is_only_a_start = main.is_for_subscribers && main.document.text().len() < 1500;
    is_only_a_start.then(|| "it may be only the start of the text, as the page says that it is for subscribers".into())
}
