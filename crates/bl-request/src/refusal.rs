//! What a report says of a request that was refused before anything was sent.

use bl_text::{credentials, plain};
use bl_types::{Envelope, Error, ExitCodes, Outcome, error_info};

use crate::query;

const MAX_MESSAGE_CHARS: usize = 600;

pub fn refused_envelope(error: &Error, exit_codes: ExitCodes) -> Envelope {
    let message = plain::excerpt(&credentials::masked(&query::beginning(&error.message)), MAX_MESSAGE_CHARS);
    let full_stop = if message.ends_with('?') { "" } else { "." };
    Envelope {
        advice: Some(format!("{}: {}{full_stop}", error.kind.advice(), message.trim_end_matches('.'))),
        error: Some(error_info(message, false, None)),
        ..Envelope::new(Outcome::InvalidRequest, exit_codes)
    }
}
