//! Warnings, and the list of their codes.

use serde::{Deserialize, Serialize};

/// Something that the caller should know, though it did not decide the outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Warning {
    /// A fixed name such as `query_shortened`.
    pub code: String,
    /// The source concerned, if it is one.
    pub source: Option<String>,
    /// The detail, for a person or a model.
    pub message: String,
}

/// `docs/output.md` says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningCode {
    FilterNotApplied,
    FragmentNotFound,
    FragmentOutsideMain,
    LayoutInferred,
    Ocr,
    OpaqueUrl,
    PageChanged,
    QueryCorrected,
    QueryGarbled,
    QueryShortened,
    RecordFailed,
    Redacted,
    ReferenceNotFound,
    ResultCap,
    SecondHand,
    Simulated,
    SourceIncomplete,
    SourceSkipped,
    StateUnavailable,
    TooNew,
    TooOld,
    Truncated,
    Unconfirmed,
    Undecodable,
    WeakMatch,
}

impl WarningCode {
    /// The name used in JSON, which is permanent.
    pub fn name(self) -> &'static str {
        match self {
            Self::FilterNotApplied => "filter_not_applied",
            Self::FragmentNotFound => "fragment_not_found",
            Self::FragmentOutsideMain => "fragment_outside_main",
            Self::LayoutInferred => "layout_inferred",
            Self::Ocr => "ocr",
            Self::OpaqueUrl => "opaque_url",
            Self::PageChanged => "page_changed",
            Self::QueryCorrected => "query_corrected",
            Self::QueryGarbled => "query_garbled",
            Self::QueryShortened => "query_shortened",
            Self::RecordFailed => "record_failed",
            Self::Redacted => "redacted",
            Self::ReferenceNotFound => "reference_not_found",
            Self::ResultCap => "result_cap",
            Self::SecondHand => "second_hand",
            Self::Simulated => "simulated",
            Self::SourceIncomplete => "source_incomplete",
            Self::SourceSkipped => "source_skipped",
            Self::StateUnavailable => "state_unavailable",
            Self::TooNew => "too_new",
            Self::TooOld => "too_old",
            Self::Truncated => "truncated",
            Self::Unconfirmed => "unconfirmed",
            Self::Undecodable => "undecodable",
            Self::WeakMatch => "weak_match",
        }
    }

    pub fn is_among(self, warnings: &[Warning]) -> bool {
        warnings.iter().any(|warning| warning.code == self.name())
    }
}

pub fn warning(code: WarningCode, source: Option<&str>, message: impl Into<String>) -> Warning {
    Warning { code: code.name().to_owned(), source: source.map(str::to_owned), message: message.into() }
}
