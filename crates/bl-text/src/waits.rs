//! How long a service asks us to wait: by a header, by a field, or in words.

use std::time::Duration;

use bl_types::RawReply;
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;

/// A notice comes early in its reply.
const NOTICE_BYTES: usize = 4096;

/// "10 requests in 24 hours" is a limit and no wait, so a span counts only after one of these.
#[rustfmt::skip]
const CUES: [&str; 15] = [
    "again in", "again after", "retry in", "retry after", "available in", "reset in", "resets in", "back in", "wait for",
    "wait", "retry_after_seconds", "retry_after_s", "retry_after", "retryafter", "等待",
];

pub fn retry_after(reply: &RawReply, now: Timestamp) -> Option<Duration> {
    let value = reply.header("retry-after")?.trim();
    match value.parse() {
        Ok(number) => from_number(number, server_time(reply, now)),
        Err(_) => until(DateTimeParser::new().parse_timestamp(value).ok()?, server_time(reply, now)),
    }
}

pub fn rate_limit_reset(reply: &RawReply, now: Timestamp) -> Option<Duration> {
    let first = reply.header("x-ratelimit-reset")?.split(',').next()?;
    from_number(first.trim().parse().ok()?, server_time(reply, now))
}

/// A moment that the server names is on its own clock, and ours may be wrong.
fn server_time(reply: &RawReply, now: Timestamp) -> Timestamp {
    reply.header("date").and_then(|date| DateTimeParser::new().parse_timestamp(date).ok()).unwrap_or(now)
}

/// Services give seconds from now, or Unix time in seconds or milliseconds; the size tells which.
fn from_number(number: f64, now: Timestamp) -> Option<Duration> {
    match number {
        1e12.. => until(Timestamp::from_millisecond(number as i64).ok()?, now),
        1e9.. => until(Timestamp::from_second(number as i64).ok()?, now),
        _ => seconds(number),
    }
}

fn until(then: Timestamp, now: Timestamp) -> Option<Duration> {
    seconds(then.duration_since(now).as_secs_f64().max(0.0))
}

/// Held to a year, so that adding it to a clock cannot overflow.
pub fn seconds(seconds: f64) -> Option<Duration> {
    (seconds >= 0.0).then(|| Duration::from_secs_f64(seconds.abs().min(366.0 * 86_400.0)))
}

/// "try again in 1m 30s", `"retry_after": 20`, "请 60 秒后重试". The notice may echo `query`, which does not count.
pub fn in_words(notice: &str, query: &str) -> Option<Duration> {
    let notice = notice[..notice.floor_char_boundary(NOTICE_BYTES)].to_lowercase();
    let query = query.to_lowercase();
    let is_echo = |before: &str, span: &str| query.contains(span.trim()) && query.contains(before);
    let mut at = 0;
    while let Some(distance) = notice[at..].find(|c: char| c.is_ascii_digit()) {
        at += distance;
        let before = notice[..at].trim_end_matches([' ', '"', ':', '=']).trim_end_matches(" about");
        let cue = CUES.into_iter().find(|cue| before.ends_with(cue));
        // Only a field's name says what a bare number counts.
        let is_field = cue.is_some_and(|cue| cue.starts_with("retry") && !cue.contains(' '));
        let (total, length) = span_at_start_of(&notice[at..], is_field);
        // Services count such a field in seconds or in milliseconds, so a large number proves no long wait.
        if matches!(cue, Some("retry_after" | "retryafter")) && total >= 1000.0 {
            return None;
        }
        let after = notice[at + length..].trim_start();
        let says_later = ["后", "後", "之后", "之後"].iter().any(|later| after.starts_with(later));
        if length > 0 && (cue.is_some() || says_later) && !is_echo(cue.unwrap_or(""), &notice[at..at + length]) {
            return if total < 1e9 { seconds(total) } else { None };
        }
        at += length.max(1);
    }
    None
}

/// Its seconds, and its length, which is 0 if no span is there.
fn span_at_start_of(text: &str, may_be_bare: bool) -> (f64, usize) {
    let mut total = 0.0;
    let mut length = 0;
    loop {
        let rest = text[length..].trim_start_matches([' ', ',']).trim_start_matches("and ");
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let Ok(count) = rest[..rest.len() - after_number.len()].parse::<f64>() else { return (total, length) };
        let Some((size, after_unit)) = unit_at_start_of(after_number.trim_start()) else {
            return if may_be_bare && length == 0 { (count, text.len() - after_number.len()) } else { (total, length) };
        };
        total += count * size;
        length = text.len() - after_unit.len();
    }
}

/// Its seconds, and the text after it.
fn unit_at_start_of(text: &str) -> Option<(f64, &str)> {
    const UNITS: [(f64, &str); 5] = [
        (0.001, "milliseconds ms 毫秒"),
        (1.0, "seconds second secs sec s 秒钟 秒"),
        (60.0, "minutes minute mins min m 分钟 分鐘 分"),
        (3600.0, "hours hour hrs hr h 个小时 小时 小時"),
        (86_400.0, "days day d 天"),
    ];
    for (size, names) in UNITS {
        for name in names.split(' ') {
            if let Some(after) = text.strip_prefix(name)
                && !after.starts_with(|c: char| c.is_ascii_alphabetic())
            {
                return Some((size, after));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_may_be_a_span_a_date_or_a_unix_time_on_the_servers_clock() {
        let date = ("date".to_owned(), "Thu, 05 Mar 2026 20:00:00 GMT".to_owned());
        for value in ["90", "Thu, 05 Mar 2026 20:01:30 GMT", "1772740890", "1772740890000"] {
            let headers = vec![date.clone(), ("retry-after".into(), value.into())];
            let wait = retry_after(&RawReply { headers, ..RawReply::default() }, Timestamp::UNIX_EPOCH);
            assert_eq!(wait, Some(Duration::from_secs(90)), "{value}");
        }
    }

    #[test]
    fn a_wait_in_words_is_read() {
        for (notice, wait) in [
            ("more requests available in 4321 seconds", 4321.0),
            ("10 requests in 24 hours. Try again in 1m30.5s.", 90.5),
            ("Please wait 2 hours and 5 minutes", 7500.0),
            (r#"{"code": 429, "retry_after": 20, "limit": 5}"#, 20.0),
            ("请求过于频繁，请 5 分钟后再试", 300.0),
        ] {
            assert_eq!(in_words(notice, "tide"), Some(Duration::from_secs_f64(wait)), "{notice}");
        }
    }

    #[test]
    fn a_limit_or_an_echo_is_no_wait() {
        for notice in [
            "at most 1000 requests in 24 hours",
            "wait 3 more turns",
            r#"{"retryAfter": 30000}"#,
            "no results for: wait 9 days",
            "",
        ] {
            assert_eq!(in_words(notice, "why wait 9 days"), None, "{notice}");
        }
    }
}
