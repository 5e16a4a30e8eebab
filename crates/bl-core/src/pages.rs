//! What a fetch returns on every path. The field names are the JSON's.

use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Refusal};
use crate::outcome::{ExitCodes, Outcome};
use crate::parser::terms::Terms;
use crate::parser::{passages, text};
use crate::report::{ErrorInfo, Status, Warning};

/// The main text of some pages, or an exact account of why there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use = "a fetch that failed says so only in its report"]
pub struct FetchReport {
    /// The version of this layout.
    pub schema: u32,
    /// `ok` if any page was read.
    pub status: Status,
    /// `results` if any page was read, else the first page's.
    pub outcome: Outcome,
    /// The outcome's code in the chosen table.
    pub exit_code: u8,
    /// Whether some pages were read and some were not.
    pub partial: bool,
    /// The time that the whole fetch took.
    pub elapsed_ms: u64,
    /// In the order given.
    pub pages: Vec<Page>,
    /// What the caller should do, whenever no page was read.
    pub advice: Option<String>,
    /// The cause, whenever the status is `error`.
    pub error: Option<ErrorInfo>,
    /// What the caller should know even if the fetch succeeded.
    pub warnings: Vec<Warning>,
}

/// One page that was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Page {
    /// As it was given.
    pub url: String,
    /// Where its redirects led, if any reply came.
    pub final_url: Option<String>,
    /// `results` if it was read.
    pub outcome: Outcome,
    /// Why it was not.
    pub error: Option<ErrorInfo>,
    /// As the page declares it.
    pub title: Option<String>,
    /// ISO 8601, from the page's metadata only.
    pub published_at: Option<String>,
    /// Its main text as Markdown, if it was read.
    pub content: Option<String>,
    /// Whether the budget left some of the text out.
    pub truncated: bool,
    /// The `offset` that reads on, unless the text has ended or was cut to a focus.
    pub next_offset: Option<usize>,
}

pub fn blank_page(url: String) -> Page {
    let (final_url, error, title, published_at, content, next_offset) = Default::default();
    Page {
        url,
        final_url,
        outcome: Outcome::Results,
        error,
        title,
        published_at,
        content,
        truncated: false,
        next_offset,
    }
}

pub fn failed_page(page: Page, failure: &Failure, http_status: Option<u16>) -> Page {
    let error = ErrorInfo {
        message: text::excerpt(&failure.reason, 400),
        retryable: failure.is_retryable(http_status),
        retry_after_s: failure.retry_after.map(|wait| wait.as_secs_f64().ceil() as u64),
    };
    Page { outcome: failure.outcome, error: Some(error), ..page }
}

/// Gives the page at most `budget` characters of `text`, from `offset` on.
pub fn fill_page(
    page: &mut Page,
    text: &str,
    offset: usize,
    budget: usize,
    focus: Option<&Terms>,
) -> Result<(), Failure> {
    let byte_of = |text: &str, chars: usize| text.char_indices().nth(chars).map(|(at, _)| at);
    let rest = &text[byte_of(text, offset).ok_or_else(|| {
        let reason = format!("offset must be below {}, the length of its text, not {offset}", text.chars().count());
        Failure::new(Outcome::InvalidRequest, reason)
    })?..];
    let end = byte_of(rest, budget);
    page.truncated = end.is_some();
    page.content = Some(match (end, focus) {
        (None, _) => rest.to_owned(),
        (Some(_), Some(focus)) => passages::cut(rest, focus, budget),
        (Some(end), None) => {
            let breaks =
                ["\n\n", "\n", "。", " "].into_iter().filter_map(|mark| Some(rest[..end].rfind(mark)? + mark.len()));
            let part = &rest[..{ breaks }.find(|at| 4 * at >= 3 * end).unwrap_or(end)];
            page.next_offset = Some(offset + part.chars().count());
            part.to_owned()
        }
    });
    Ok(())
}

pub fn conclude(pages: Vec<Page>, warnings: Vec<Warning>, exit_codes: ExitCodes) -> FetchReport {
    let read = pages.iter().filter(|page| page.error.is_none()).count();
    let first_failure = pages.first().filter(|_| read == 0).and_then(|page| Some((page.outcome, page.error.clone()?)));
    FetchReport { partial: read > 0 && read < pages.len(), pages, warnings, ..blank(first_failure, exit_codes) }
}

pub fn refused(refusal: &Refusal, exit_codes: ExitCodes) -> FetchReport {
    let error = ErrorInfo { message: text::excerpt(&refusal.0, 600), retryable: false, retry_after_s: None };
    blank(Some((Outcome::InvalidRequest, error)), exit_codes)
}

fn blank(failure: Option<(Outcome, ErrorInfo)>, exit_codes: ExitCodes) -> FetchReport {
    let outcome = failure.as_ref().map_or(Outcome::Results, |(outcome, _)| *outcome);
    let advice = failure.as_ref().map(|(outcome, error)| match outcome {
        Outcome::InvalidRequest => format!("Correct the request and try again: {}.", error.message),
        _ if error.retryable => {
            "The page was not read, so retry later or use another; do not guess its content.".into()
        }
        _ => "The page cannot be read, so use another or say so; do not guess its content.".into(),
    });
    FetchReport {
        schema: 1,
        status: if failure.is_none() { Status::Ok } else { Status::Error },
        outcome,
        exit_code: exit_codes.code(outcome),
        partial: false,
        elapsed_ms: 0,
        pages: Vec::new(),
        advice,
        error: failure.map(|(_, error)| error),
        warnings: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paging_loses_and_repeats_nothing() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..300 {
            let text: String =
                (0..random.usize(1..200)).map(|_| ["a", "汉", " ", "\n", "。", "🧑"][random.usize(..6)]).collect();
            let (budget, mut offset, mut read) = (random.usize(1..40), Some(0), String::new());
            while let Some(from) = offset {
                let mut page = blank_page(String::new());
                fill_page(&mut page, &text, from, budget, None).unwrap();
                let part = page.content.unwrap();
                assert!((1..=budget).contains(&part.chars().count()) && page.truncated == page.next_offset.is_some());
                (read, offset) = (read + &part, page.next_offset);
            }
            assert_eq!(read, text);
        }
    }
}
