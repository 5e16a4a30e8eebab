//! The one declaration of the fields that every verb's report has.

/// Declares a report with the envelope's fields around its own, each of which needs a `Default`.
///
/// A nested struct would be plainer, but programs read these as `report.status`.
macro_rules! report {
    ($(#[$attribute:meta])* pub struct $name:ident { $($(#[$field_attribute:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        #[must_use = "a call that failed says so only in its report"]
        pub struct $name {
            /// The version of this layout.
            pub schema: u32,
            /// Whether the call did its job.
            pub status: crate::outcome::Status,
            /// How it ended.
            pub outcome: crate::outcome::Outcome,
            /// The outcome's code in the chosen table.
            pub exit_code: u8,
            /// Whether some sources or pages failed, and others did not.
            pub partial: bool,
            /// The time that the whole call took.
            pub elapsed_ms: u64,
            $($(#[$field_attribute])* pub $field: $type,)*
            /// What the caller should do, unless the outcome is `results`.
            pub advice: Option<String>,
            /// The cause, whenever the status is `error`.
            pub error: Option<crate::envelope::ErrorInfo>,
            /// What the caller should know even if the call succeeded.
            pub warnings: Vec<crate::warning::Warning>,
        }

        impl $name {
            /// Its own fields are still empty.
            pub(crate) fn new(envelope: crate::envelope::Envelope) -> Self {
                Self {
                    schema: crate::envelope::SCHEMA,
                    status: envelope.status(),
                    outcome: envelope.outcome,
                    exit_code: envelope.exit_code,
                    partial: envelope.partial,
                    elapsed_ms: 0,
                    $($field: Default::default(),)*
                    advice: envelope.advice,
                    error: envelope.error,
                    warnings: envelope.warnings,
                }
            }
        }

        impl From<&$name> for crate::envelope::Envelope {
            fn from(report: &$name) -> Self {
                Self {
                    outcome: report.outcome,
                    exit_code: report.exit_code,
                    partial: report.partial,
                    advice: report.advice.clone(),
                    error: report.error.clone(),
                    warnings: report.warnings.clone(),
                }
            }
        }
    };
}

pub(crate) use report;
