//! Names a service's refusal: by its own code first, then its status and its wording.

use bl_text::challenge::{THROTTLE_PHRASES, is_server_fault};
use bl_text::plain;
use bl_text::refusal::{self, LIMIT_PHRASES, MESSAGE_POINTERS, SHORT_WINDOWS};
use bl_types::{Cause, Failure, Outcome};
use serde_json::Value;

use crate::reply::exchange::Exchange;

const MAX_MESSAGE_CHARS: usize = 200;
const MAX_CODE_CHARS: usize = 60;

const CODE_POINTERS: [&str; 7] =
    ["/error/code", "/code", "/errorCode", "/error_code", "/errcode", "/error_name", "/tag"];

const QUOTA_PHRASES: [&str; 3] = ["out of searches", "payment required", "欠费"];
/// One of these is a spent quota only beside a word that says so, as a quota starts a cooldown of an hour.
const FUNDS: [&str; 10] = ["credit", "balance", "quota", "billing", "funds", "余额", "餘額", "额度", "配额", "资源包"];
#[rustfmt::skip]
const SPENT: [&str; 30] = [
    " 0 credit", "is empty", "is zero",
    "insufficient", "not enough", "exceed", "exhaust", "deplet", "used up", "out of", "run out", "ran out", "reached",
    "too low", "no more", "no credit", "no remaining", "limited", "spent", "overdue", "top up", "不足", "用尽", "用完", "耗尽",
    "超出", "超过", "超限", "上限", "充值",
];
#[rustfmt::skip]
const AUTH_PHRASES: [&str; 13] = [
    "api key", "api-key", "api_key", "apikey", "invalid key", "invalid token", "token expired", "unauthorized",
    "authenticat", "密钥", "鉴权", "认证失败", "令牌",
];

#[rustfmt::skip]
const FAILURE_PHRASES: [&str; 20] = [
    "error", "fail", "exceed", "too many", "timed out", "timeout", "unavailable", "denied", "invalid", "insufficient",
    "try again", "retry", "异常", "失败", "错误", "频繁", "不足", "超时", "无效", "繁忙",
];
/// A message that begins so goes on to say anything, such as what the user may have meant.
const FINE_OPENINGS: [&str; 7] = ["ok", "success", "no result", "no match", "no error", "成功", "未找到"];

/// A source's codes, or phrases of its messages, that have a known meaning. The first that matches wins.
pub type Meanings<'a> = &'a [(&'a str, Outcome)];

/// What a service said about a request that it did not serve.
#[derive(Default)]
pub struct ServiceError {
    pub code: Option<String>,
    pub message: Option<String>,
}

impl ServiceError {
    /// Looks where JSON APIs put their code and message.
    pub fn of(body: &Value) -> Self {
        let first = |pointers: &[&str]| pointers.iter().find_map(|pointer| scalar(body.pointer(pointer)?));
        let mut message = first(&MESSAGE_POINTERS);
        // Some name the error in one field and explain it in another.
        if let (Some(name), Some(explanation)) = (body["error"].as_str(), body["message"].as_str())
            && name != explanation
        {
            message = Some(format!("{name}: {explanation}").trim_matches([':', ' ']).to_owned());
        }
        Self { code: first(&CODE_POINTERS), message }
    }

    /// Whether its message tells of a failure, although no status or code does.
    pub fn has_failure_wording(&self, exchange: &Exchange<'_>) -> bool {
        let message = plain::excerpt(self.message.as_deref().unwrap_or_default(), MAX_MESSAGE_CHARS).to_lowercase();
        let begins_well = FINE_OPENINGS.iter().any(|opening| message.starts_with(opening));
        let said = Wording::new(exchange.reply.status, None, Some(&message), &exchange.request.query);
        !begins_well && said.any(&FAILURE_PHRASES)
    }

    pub fn failure(self, exchange: &Exchange<'_>, meanings: Meanings<'_>) -> Failure {
        let status = exchange.reply.status;
        let message = self.message.map(|message| plain::excerpt(&message, MAX_MESSAGE_CHARS)).filter(|m| !m.is_empty());
        let code = self.code.map(|code| plain::excerpt(&code, MAX_CODE_CHARS));
        let said = Wording::new(status, code.as_deref(), message.as_deref(), &exchange.request.query);
        let is_known = |word: &str| {
            // A number is only ever a code; anything else may also be a phrase of the message.
            let is_phrase = word.parse::<i64>().is_err();
            code.as_deref() == Some(word) || (is_phrase && said.any(&[word]))
        };
        let known = meanings.iter().find(|(word, _)| is_known(word));
        let outcome = match known {
            Some((_, outcome)) => *outcome,
            None => classify(exchange, code.as_deref(), &said),
        };
        let detail = if exchange.call.source.info().errors_hold_secrets {
            known.map(|(word, _)| *word)
        } else {
            message.as_deref()
        };
        let reason = describe(exchange, outcome, code.as_deref(), detail);
        let failure = Failure { remote_code: code, ..Failure::new(outcome, reason) };
        let is_about_this_request = matches!(status, 413 | 414) || said.any(&["this request", "this query"]);
        if said.blames_request && known.is_none() && is_about_this_request {
            return failure.because(Cause::OneRequest);
        }
        if outcome == Outcome::RateLimited && refusal::is_long_limit(|phrases| said.any(phrases)) {
            return failure.because(Cause::LongLimit);
        }
        failure
    }
}

fn describe(exchange: &Exchange<'_>, outcome: Outcome, code: Option<&str>, detail: Option<&str>) -> String {
    let status = exchange.reply.status;
    let mut reason = format!("HTTP {status}");
    if let Some(code) = code
        && code != status.to_string()
    {
        reason.push_str(&format!(", code {code}"));
    }
    if let Some(detail) = detail {
        reason.push_str(&format!(": {detail}"));
    }
    if outcome == Outcome::Auth && exchange.has_key() {
        reason.push_str(&format!(" (check {})", exchange.call.source.key_place));
    }
    reason
}

/// A service's own words. Messages echo the query, whole or in pieces, and the user's words prove nothing.
struct Wording {
    words: String,
    /// Without the query, and without any piece of it in quotes.
    without_echo: String,
    query: String,
    /// The service finds fault with the request, and so may name any part of it.
    blames_request: bool,
    /// The status is one that services give for a limit or a spent quota.
    blames_account: bool,
}

impl Wording {
    fn new(status: u16, code: Option<&str>, message: Option<&str>, query: &str) -> Self {
        let query = query.to_lowercase();
        let words = refusal::own_words(&format!("{} {}", code.unwrap_or_default(), message.unwrap_or_default()));
        // "balance" is not "balancer".
        let words = words.replace("balancer", "");
        let mut without_echo = String::new();
        for piece in words.replace(&query, " ").split(['\'', '"', '`', '“', '”', '‘', '’']) {
            if !query.contains(piece) {
                without_echo.push_str(piece);
            }
        }
        let is_any =
            |statuses: &[u16]| statuses.iter().any(|known| status == *known || code == Some(&known.to_string()));
        Self {
            words,
            without_echo,
            query,
            blames_request: is_any(&[400, 413, 414, 422]),
            blames_account: is_any(&[403, 429]),
        }
    }

    fn any(&self, phrases: &[&str]) -> bool {
        phrases.iter().map(|phrase| phrase.to_lowercase()).any(|phrase| {
            if self.query.contains(&phrase) {
                !self.blames_request && self.without_echo.contains(&phrase)
            } else {
                self.words.contains(&phrase)
            }
        })
    }

    fn says_spent(&self) -> bool {
        let mut evidence = FUNDS.iter().chain(&SPENT).filter(|phrase| self.words.contains(*phrase));
        let may_be_echo = !self.blames_account && evidence.all(|phrase| self.query.contains(phrase));
        self.any(&QUOTA_PHRASES) || self.any(&FUNDS) && self.any(&SPENT) && !may_be_echo
    }
}

fn classify(exchange: &Exchange<'_>, code: Option<&str>, said: &Wording) -> Outcome {
    let status = exchange.reply.status;
    let info = exchange.call.source.info();
    // Many services repeat an HTTP status as their own code, under HTTP 200.
    let is_coded = |wanted: u16| code.and_then(|code| code.parse().ok()) == Some(wanted);
    let is = |wanted: u16| status == wanted || is_coded(wanted);
    let is_spent = said.says_spent() && status < 500 && !info.scraped;
    let is_throttled = said.any(&THROTTLE_PHRASES) && !is_server_fault(status);
    let is_keyless_limit =
        exchange.is_keyless() && (is(401) || is(403)) && (is_spent || is_throttled || said.any(&LIMIT_PHRASES));
    if is(401) && !is_keyless_limit {
        Outcome::Auth
    } else if is(402) {
        Outcome::Quota
    } else if is_throttled {
        Outcome::RateLimited
    } else if is_spent {
        if said.any(&SHORT_WINDOWS) { Outcome::RateLimited } else { Outcome::Quota }
    } else if is(429) || is_keyless_limit {
        Outcome::RateLimited
    } else if said.any(&AUTH_PHRASES) && status < 500 || is_coded(403) || status == 403 && exchange.has_key() {
        Outcome::Auth
    } else if exchange.reply.is_success() || code.is_some() && !is_coded(status) {
        Outcome::RemoteError
    } else {
        Outcome::HttpError
    }
}

/// A string, number or flag as text; codes come as any of them.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
