//! Pages that ask their reader to sign in, in place of their content or of its rest.

use bl_convert::MainText;
use bl_text::css;
use bl_text::plain::excerpt;
use bl_types::{Failure, PageCause};
use url::Url;

use super::evidence::{Evidence, comparable};

#[rustfmt::skip]
const HEADLINES: [&str; 11] = [
    "sign in", "sign up", "log in", "login", "log on", "authentication", "members only", "or", "登录", "登入", "注册",
];
#[rustfmt::skip]
const DEMANDS: [&str; 24] = [
    "log in to continue", "sign in to continue", "login to continue", "log in to view", "sign in to view",
    "login to view", "log in to read", "sign in to read", "log in to see", "sign in to see", "must be logged in to view",
    "must be signed in to view", "please log in", "please login", "please sign in", "subscribe to continue",
    "subscribe to read", "for subscribers only", "请先登录", "请登录", "登录后查看", "登录后继续", "登录后可见", "需要登录",
];
#[rustfmt::skip]
const FOR_THE_REST: [&str; 14] = [
    "this post is for", "this article is for",
    "to continue reading", "to keep reading", "to read the rest", "to read the full", "to unlock this", "the rest of this",
    "查看全文", "阅读全文", "继续阅读", "剩余内容", "解锁全文", "解锁文章",
];
#[rustfmt::skip]
const PRICES: [&str; 12] = [
    "log in", "sign in", "sign up", "subscri", "register", "member", "登录", "订阅", "会员", "付费", "关注", "购买",
];

/// A form for signing in, with all its small print, has fewer characters.
const FORM_CHARS: usize = 900;

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    if !evidence.may_be_a_wall() {
        return None;
    }
    let has_password_field = evidence.has(css!("input[type=password]"));
    let is_headed = evidence.is_headed(&HEADLINES);
    // A menu's "Please log in" is on many an open page, so only the main text counts here.
    let demands =
        DEMANDS.iter().any(|demand| evidence.lower.contains(demand) && is_for_this_page(&evidence.lower, demand));
    let is_titled =
        evidence.headlines.iter().any(|line| ["sign in to ", "log in to "].iter().any(|start| line.starts_with(start)));
    let asks_for_a_name = evidence.has(css!("form input[type=email], form input[autocomplete=username]"));
    let is_form =
        evidence.has(css!("main input[type=password]")) || evidence.is_thin && has_password_field && is_headed;
    let is_wall = evidence.was_sent_to_log_in
        || evidence.is_bare() && (demands || is_form && evidence.wants_text)
        || evidence.chars == 0 && evidence.says_any(&DEMANDS)
        || is_headed && has_password_field && evidence.wants_text && evidence.chars < FORM_CHARS
        || (is_headed || is_titled)
            && (asks_for_a_name || has_password_field)
            && evidence.is_bare()
            && evidence.wants_text
        || is_headed && evidence.page.is_none() && evidence.is_bare();
    is_wall.then(|| Failure::of_page(PageCause::LoginWall, "it is a login wall"))
}

/// "Please log in" may be for something else that the page tells of, as in "please log in to your account to renew".
fn is_for_this_page(text: &str, demand: &str) -> bool {
    !demand.starts_with("please") || text.chars().count() < 200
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
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
        if has(&FOR_THE_REST) && has(&PRICES) {
            return Some(format!("its rest is behind a login or a payment: {:?}", excerpt(text, 100)));
        }
    }
    // Many sites say so of articles that they send whole.
    let is_only_a_start = main.is_for_subscribers && main.document.text().len() < 1500;
    is_only_a_start.then(|| "it may be only the start of the text, as the page says that it is for subscribers".into())
}
