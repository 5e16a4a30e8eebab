//! Names a service's refusal: by its own code first, then its status and its wording.

use std::time::Duration;

use bl_wire::RawReply;
use jiff::Timestamp;
use serde_json::Value;

use super::challenge::THROTTLE_PHRASES;
use super::{Exchange, text};
use crate::failure::Failure;
use crate::outcome::Outcome;
use crate::sources::Group;

const MAX_MESSAGE_CHARS: usize = 200;
const MAX_CODE_CHARS: usize = 60;

const CODE_POINTERS: [&str; 5] = ["/error/code", "/code", "/errorCode", "/error_name", "/tag"];
const MESSAGE_POINTERS: [&str; 12] = [
    "/error/message",
    "/error/detail",
    "/error/info",
    "/error",
    "/detail/error",
    "/detail/0/msg",
    "/detail",
    "/errors/0/message",
    "/error_message",
    "/errorMessage",
    "/message",
    "/msg",
];

#[rustfmt::skip]
const QUOTA_PHRASES: [&str; 11] =
    ["credit", "balance", "quota", "out of searches", "billing", "payment required", "余额", "额度", "配额", "欠费", "资源包"];
#[rustfmt::skip]
const AUTH_PHRASES: [&str; 13] = [
    "api key", "api-key", "api_key", "apikey", "invalid key", "invalid token", "token expired", "unauthorized",
    "authenticat", "密钥", "鉴权", "认证失败", "令牌",
];

/// A source's codes, or phrases of its messages, that have a known meaning. The first that matches wins.
pub type Meanings<'a> = &'a [(&'a str, Outcome)];

/// What a service said about a request that it did not serve.
#[derive(Default)]
pub struct Complaint {
    pub code: Option<String>,
    pub message: Option<String>,
}

impl Complaint {
    /// Looks where JSON APIs put their code and message.
    pub fn of(body: &Value) -> Self {
        let first = |pointers: &[&str]| pointers.iter().find_map(|pointer| scalar(body.pointer(pointer)?));
        Self { code: first(&CODE_POINTERS), message: first(&MESSAGE_POINTERS) }
    }

    pub fn failure(self, exchange: &Exchange<'_>, meanings: Meanings<'_>) -> Failure {
        let status = exchange.reply.status;
        let message = self.message.map(|message| text::excerpt(&message, MAX_MESSAGE_CHARS)).filter(|m| !m.is_empty());
        let code = self.code.map(|code| text::excerpt(&code, MAX_CODE_CHARS));
        let said = Said {
            words: format!("{} {}", code.as_deref().unwrap_or_default(), message.as_deref().unwrap_or_default())
                .to_lowercase(),
            query: exchange.request.query.to_lowercase(),
        };
        let is_known = |word: &str| code.as_deref() == Some(word) || word.parse::<i64>().is_err() && said.any(&[word]);
        let known = meanings.iter().find(|(word, _)| is_known(word));
        let outcome = known.map_or_else(|| classify(exchange, code.as_deref(), &said), |(_, outcome)| *outcome);

        let mut reason = format!("HTTP {status}");
        reason.extend(code.iter().filter(|code| **code != status.to_string()).map(|code| format!(", code {code}")));
        let detail = if exchange.call.source.about().errors_hold_secrets {
            known.map(|(word, _)| *word)
        } else {
            message.as_deref()
        };
        reason.extend(detail.map(|detail| format!(": {detail}")));
        if outcome == Outcome::Auth && exchange.has_key() {
            reason.push_str(&format!(" (check {})", exchange.call.source.key_variables.join(" or ")));
        }
        Failure { remote_code: code, ..Failure::new(outcome, reason) }
    }
}

struct Said {
    words: String,
    query: String,
}

impl Said {
    /// Messages echo the query, so the user's own words prove nothing.
    fn any(&self, phrases: &[&str]) -> bool {
        let mut phrases = phrases.iter().map(|phrase| phrase.to_lowercase());
        phrases.any(|phrase| self.words.match_indices(&phrase).any(|(at, _)| self.is_own_word(at, &phrase)))
    }

    fn is_own_word(&self, at: usize, phrase: &str) -> bool {
        let in_echo = self
            .words
            .match_indices(&self.query)
            .any(|(echo, _)| echo <= at && at + phrase.len() <= echo + self.query.len());
        // "balance" is not "balancer".
        let runs_on = phrase == "balance" && self.words[at + phrase.len()..].starts_with(char::is_alphabetic);
        !in_echo && !runs_on
    }
}

fn classify(exchange: &Exchange<'_>, code: Option<&str>, said: &Said) -> Outcome {
    let (status, about) = (exchange.reply.status, exchange.call.source.about());
    // Many services repeat an HTTP status as their own code, under HTTP 200.
    let is_coded = |wanted: u16| code.and_then(|code| code.parse().ok()) == Some(wanted);
    let is = |wanted: u16| status == wanted || is_coded(wanted);
    if is(401) {
        Outcome::Auth
    } else if is(402) {
        Outcome::Quota
    } else if said.any(&THROTTLE_PHRASES) {
        Outcome::RateLimited
    } else if said.any(&QUOTA_PHRASES) && !about.scraped {
        Outcome::Quota
    } else if is(429) {
        Outcome::RateLimited
    } else if is(403) && about.scraped && about.group != Group::Own {
        Outcome::Blocked
    } else if said.any(&AUTH_PHRASES) && status < 500 || is_coded(403) || status == 403 && exchange.has_key() {
        Outcome::Auth
    } else if exchange.reply.is_success() || code.is_some() && !is_coded(status) {
        Outcome::RemoteError
    } else {
        Outcome::HttpError
    }
}

/// Adds whether and when to try again, and what to do first.
pub(super) fn with_timing(exchange: &Exchange<'_>, mut failure: Failure) -> Failure {
    let source = &exchange.call.source;
    failure.transient = match exchange.reply.status {
        429 => failure.outcome == Outcome::RateLimited,
        503 => matches!(failure.outcome, Outcome::HttpError | Outcome::RemoteError | Outcome::RateLimited),
        _ => false,
    };
    // With no key there is no balance to top up: the cap lifts by itself, though not within this search.
    if failure.outcome == Outcome::Quota && !exchange.has_key() && source.about().group != Group::Own {
        failure.outcome = Outcome::RateLimited;
        failure.reason = format!("HTTP {}: the cap on searches without a key is reached", exchange.reply.status);
    }
    failure.reason.extend(source.about().hint(exchange.reply.status).map(|hint| format!("; {hint}")));
    let reset = || reset_header(exchange).filter(|_| failure.outcome == Outcome::RateLimited);
    failure.retry_after = retry_after(exchange.reply, exchange.now).or(failure.retry_after).or_else(reset);
    failure
}

pub fn retry_after(reply: &RawReply, now: Timestamp) -> Option<Duration> {
    let value = reply.header("retry-after")?.trim();
    let date = || jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value).ok();
    value.parse().ok().and_then(wait).or_else(|| until(date()?, now))
}

/// Services give it in seconds from now, or as Unix time in seconds or milliseconds; the size tells which.
fn reset_header(exchange: &Exchange<'_>) -> Option<Duration> {
    match exchange.reply.header("x-ratelimit-reset")?.split(',').next()?.trim().parse::<f64>().ok()? {
        millis @ 1e12.. => until(Timestamp::from_millisecond(millis as i64).ok()?, exchange.now),
        seconds @ 1e9.. => until(Timestamp::from_second(seconds as i64).ok()?, exchange.now),
        seconds => wait(seconds),
    }
}

fn until(then: Timestamp, now: Timestamp) -> Option<Duration> {
    wait(then.duration_since(now).as_secs_f64().max(0.0))
}

/// A wait in seconds, held to a year so that adding it to a clock cannot overflow.
pub fn wait(seconds: f64) -> Option<Duration> {
    (seconds >= 0.0).then(|| Duration::from_secs_f64(seconds.abs().min(366.0 * 86_400.0)))
}

/// A string, number or flag as text; codes come as any of them.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
