//! Pages that ask their reader to sign in, in place of their content or of its rest.

use bl_text::css;
use bl_text::terms::has_any_phrase;
use bl_types::{Failure, PageCause};
use url::Url;

use super::evidence::{Evidence, comparable};
use super::scripts;

#[rustfmt::skip]
const HEADLINES: [&str; 11] = [
    "sign in", "sign up", "log in", "login", "log on", "authentication", "members only", "or", "登录", "登入", "注册",
];
#[rustfmt::skip]
pub const DEMANDS: [&str; 21] = [
    "log in to continue", "sign in to continue", "login to continue", "log in to view", "sign in to view",
    "login to view", "log in to read", "sign in to read", "log in to see", "sign in to see", "must be logged in to view",
    "must be signed in to view", "subscribe to continue", "subscribe to read", "for subscribers only",
    "请先登录", "请登录", "登录后查看", "登录后继续", "登录后可见", "需要登录",
];
/// In a longer text these may be for something else, as in "please log in to your account to renew".
pub const PLEAS: [&str; 3] = ["please log in", "please login", "please sign in"];
const PLEA_CHARS: usize = 200;
/// The labels of a form for signing in, which a text about one does not have.
#[rustfmt::skip]
const OF_A_FORM: [&str; 10] = [
    "forgot password", "forgot your password", "remember me", "keep me signed in", "don't have an account",
    "create an account", "continue with", "忘记密码", "记住我", "自动登录",
];

/// A form for signing in, with all its small print, has fewer characters.
const FORM_CHARS: usize = 900;
const HEADLINE_CHARS: usize = 40;

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    if !evidence.may_be_a_wall() {
        return None;
    }
    let was_sent_there = is_its_address(evidence.origin.answered) && !is_its_address(evidence.origin.asked);
    let is_wall = was_sent_there || demands_it(evidence) || is_a_form(evidence) || is_a_copied_form(evidence);
    is_wall.then(|| Failure::of_page(PageCause::LoginWall, "it is a login wall"))
}

/// A menu's "Please log in" is on many an open page, so it counts only where there is no main text.
fn demands_it(evidence: &Evidence<'_>) -> bool {
    if evidence.chars == 0 {
        let is_said = evidence.says_any(&DEMANDS) || evidence.says_any(&PLEAS);
        return is_said && !evidence.page.is_some_and(scripts::has_empty_app);
    }
    let leads_with_it = evidence.is_thin && has_any_phrase(&comparable(&evidence.lead), &DEMANDS);
    if leads_with_it || evidence.is_headed(&DEMANDS) && evidence.chars < FORM_CHARS {
        return true;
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
    let asks_for_a_name = evidence.has(css!("form input[type=email], form input[autocomplete=username]"));
    (is_headed || is_titled(evidence)) && (asks_for_a_name || asks_for_a_password)
}

fn is_titled(evidence: &Evidence<'_>) -> bool {
    evidence.headlines.iter().any(|line| line.starts_with("sign in to ") || line.starts_with("log in to "))
}

/// Text that came without its markup shows only the form's headline and labels.
fn is_a_copied_form(evidence: &Evidence<'_>) -> bool {
    if evidence.page.is_some() {
        return false;
    }
    let is_headed = evidence.is_headed(&HEADLINES);
    let has_its_labels = evidence.chars < FORM_CHARS && evidence.mentions(&OF_A_FORM);
    // A file may be a short note of that name.
    let is_no_more = evidence.wants_text && evidence.is_bare() || evidence.chars < HEADLINE_CHARS;
    is_headed && is_no_more || (is_headed || is_titled(evidence)) && has_its_labels
}

fn is_its_address(url: &Url) -> bool {
    let last = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let name = last.split('.').next().unwrap_or_default();
    matches!(name, "login" | "signin" | "sign-in" | "sign_in" | "log-in" | "logon" | "authwall")
}
