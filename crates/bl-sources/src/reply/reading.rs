//! What a source finds in its reply, before any of it is checked.

use bl_types::HttpRequest;

/// A result as its source gave it: plain text, not yet checked. What is missing is empty.
///
/// Sources build one with [`Row::new`], so that a new field concerns only those that have it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Row {
    pub link: String,
    pub title: String,
    pub snippet: String,
    pub date: String,
    /// Its link is a redirect that hides where it leads.
    pub is_opaque: bool,
}

impl Row {
    pub fn new(link: String, title: String, snippet: String) -> Self {
        Self { link, title, snippet, ..Self::default() }
    }

    #[must_use]
    pub fn dated(self, date: String) -> Self {
        Self { date, ..self }
    }
}

#[derive(Default)]
pub struct Listing {
    pub rows: Vec<Row>,
    /// The query that the source says it searched for instead.
    pub corrected: Option<String>,
    /// Why the source says that its own list is incomplete.
    pub incomplete: Option<String>,
    /// Set if the rows were found with no selectors or pointers. They must then be about the query.
    pub inference: Option<Inference>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inference {
    /// The user's own source names none.
    AsConfigured,
    /// Those of a built-in source no longer fit.
    AfterChange,
}

/// What a source found in its reply.
pub enum Reading {
    Rows(Listing),
    /// The source's marker for "none", or a well-formed empty list. Never a default.
    Nothing,
    /// An empty reply that the source also sends when it fails.
    PerhapsNothing,
    /// The protocol needs another request.
    Next(HttpRequest),
}
