//! Why `bl` could not even try: what is wrong lies on this side of the network.

use std::{error, fmt};

/// It becomes a report with the outcome `invalid_request`, and advice that fits its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    /// It names the field or the file, and what was expected.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A query, an option or an argument.
    Request,
    /// The configuration file or an environment variable.
    Config,
    /// A file or a folder that the user named.
    File,
    /// The SQLite file or Redis.
    State,
    /// The operating system, or a fault in `bl`.
    System,
}

impl Error {
    pub fn request(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Request, message: message.into() }
    }

    pub fn config(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Config, message: message.into() }
    }

    pub fn file(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::File, message: message.into() }
    }

    pub fn state(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::State, message: message.into() }
    }

    pub fn system(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::System, message: message.into() }
    }

    /// Says where the fault is.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl ErrorKind {
    /// The start of a sentence that the message ends.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Request => "Correct the request and try again",
            Self::Config => "Correct the configuration and try again",
            Self::File => "Check the file and try again",
            Self::State => "Make the state usable, with the help of `bl doctor`, and try again",
            Self::System => "The fault is not in the request, so tell the user",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for Error {}
