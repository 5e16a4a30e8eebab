//! Captchas, firewalls' blocks, and pages that say that there were too many requests.

use bl_text::challenge::{WALL_PHRASES, WALL_TITLES};
use bl_text::css;
use bl_text::html::HtmlPage;
use bl_types::{Failure, Outcome, PageCause};

use super::evidence::Evidence;

/// What the scripts of challenges hold, on pages that show no words at all.
#[rustfmt::skip]
const SCRIPT_MARKS: [&str; 10] = [
    "_wafchallengeid", "zse-ck", "__jsl_clearance", "acw_sc__v2", "captcha-delivery", "_cf_chl_opt", "px-captcha",
    "_Incapsula_Resource?CWUDNSAI", "awsWafCookieDomainList", "antispider",
];
#[rustfmt::skip]
const MORE_HEADLINES: [&str; 9] = [
    "access denied", "blocked", "human verification", "verify you are human", "bot verification", "one more step",
    "pardon our interruption", "robot check", "访问被拒绝",
];
/// Alone these prove nothing, but an article does not say them under a wall's headline.
#[rustfmt::skip]
const TO_THE_BLOCKED: [&str; 10] = [
    "your ip", "your request", "your requests", "your browser", "your connection", "your network", "your access",
    "您的访问", "您的请求", "您的ip",
];
/// Without such a headline, these too show that it speaks to its reader.
const TO_THE_READER: [&str; 5] = ["please", "请", "your computer", "you've been blocked", "you have been blocked"];

#[rustfmt::skip]
const THROTTLE_NOTICES: [&str; 15] = [
    "too many requests", "rate limit exceeded", "rate limit reached", "rate limited", "rate-limited", "rate_limited",
    "rate_limit_exceeded", "request limit exceeded", "request limit reached", "过于频繁", "過於頻繁", "太频繁", "请求频繁", "访问频繁",
    "频率过",
];
#[rustfmt::skip]
const TO_THE_THROTTLED: [&str; 11] = [
    "you have sent", "you have made", "you've made", "you are being", "please try again", "try again later",
    "try again in", "please wait", "slow down", "请稍后", "稍后再试",
];

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    if evidence.is_thin
        && let Some(failure) = evidence.page.and_then(|page| in_scripts(page, 200))
    {
        return Some(failure);
    }
    if !evidence.may_be_a_wall() {
        return None;
    }
    let phrases = evidence.says(&WALL_PHRASES);
    let reason = match phrases.first() {
        Some(phrase) => format!("it answered with a challenge page ({phrase:?})"),
        None => "it answered with a challenge page".into(),
    };
    is_a_challenge(evidence, !phrases.is_empty()).then(|| Failure::of_page(PageCause::Challenge, reason))
}

fn is_a_challenge(evidence: &Evidence<'_>, has_wall_phrase: bool) -> bool {
    if evidence.page.is_some_and(bl_text::challenge::is_running) {
        return true;
    }
    let is_headed = [&WALL_TITLES[..], &WALL_PHRASES, &MORE_HEADLINES].iter().any(|list| evidence.is_headed(list));
    if evidence.is_thin {
        return is_headed || has_wall_phrase || has_own_captcha(evidence);
    }
    if is_headed {
        let is_only_a_captcha = evidence.is_bare() && has_own_captcha(evidence);
        return evidence.is_a_few_words() || has_wall_phrase || evidence.says_any(&TO_THE_BLOCKED) || is_only_a_captcha;
    }
    if !has_wall_phrase {
        return false;
    }
    if evidence.says_any(&TO_THE_BLOCKED) || evidence.says_any(&TO_THE_READER) {
        return evidence.is_bare() || has_own_captcha(evidence);
    }
    evidence.is_bare() && evidence.chars < 100
}

/// Not one that guards a form for signing in, writing or subscribing.
fn has_own_captcha(evidence: &Evidence<'_>) -> bool {
    let has_other_form = evidence.has(css!(
        "input[type=password], input[type=email], textarea:not([name*=captcha]), footer [class*=captcha i], \
         footer [id*=captcha i], .grecaptcha-badge"
    ));
    evidence.page.is_some_and(bl_text::challenge::has_widget) && !has_other_form
}

/// For a page with next to no text.
pub fn in_scripts(page: &HtmlPage, status: u16) -> Option<Failure> {
    let mut code = String::new();
    for element in page.root().select(css!("script, iframe, meta[id]")) {
        code.extend(["src", "id"].iter().filter_map(|name| element.attr(name)));
        code.extend(element.text());
    }
    let has_mark = SCRIPT_MARKS.iter().any(|mark| code.contains(mark));
    // No server that is down sends a script and nothing else. These are the statuses that firewalls give to one.
    let is_only_a_script = matches!(status, 412 | 521) && !code.is_empty() && page.text_chars() == 0;
    let is_challenge = has_mark && page.text_chars() < 300 || is_only_a_script;
    is_challenge.then(|| Failure::of_page(PageCause::Challenge, "it answered with a script that tests the browser"))
}

pub fn find_throttle(evidence: &Evidence<'_>) -> Option<Failure> {
    if !evidence.may_be_a_wall() {
        return None;
    }
    let is_headed = evidence.is_headed(&THROTTLE_NOTICES);
    let is_said = evidence.says_any(&THROTTLE_NOTICES);
    let speaks_to_reader = evidence.says_any(&TO_THE_THROTTLED);
    let is_wall = if evidence.is_thin || evidence.chars < 100 {
        is_headed || is_said
    } else if is_headed {
        speaks_to_reader || evidence.is_a_few_words()
    } else {
        speaks_to_reader && is_said && evidence.is_bare()
    };
    is_wall.then(|| Failure::new(Outcome::RateLimited, "the page says that there were too many requests"))
}
