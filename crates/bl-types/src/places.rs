//! Places in a page's text, and its links. The field names are the JSON's.

use serde::{Deserialize, Serialize};

/// One of the three parts of a page, which together are all that its reader can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// What the page is for: an article, a thread's posts or a listing's items.
    #[default]
    Main,
    /// What readers wrote under it, or a document's comments and notes.
    Comments,
    /// Menus, side columns, footers and the rest.
    Other,
}

/// How many characters of each part a page's `content` leaves out. The view `full` has them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Omitted {
    /// Of readers' comments, or a document's comments and notes.
    pub comments: usize,
    /// Of menus, side columns, footers and the rest.
    pub other: usize,
    /// Whether a short account of the page should mention it.
    #[doc(hidden)]
    #[serde(skip)]
    pub is_notable: bool,
}

pub fn omitted(comments: usize, other: usize, is_notable: bool) -> Omitted {
    Omitted { comments, other, is_notable }
}

/// Where one passage of a page is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Passage {
    /// The `offset` that reads on from it.
    pub offset: usize,
    /// The headings above it, outermost first.
    pub section: Vec<String>,
    /// The page's address, with the nearest anchor.
    pub url: String,
    /// Its page in a PDF, from 1.
    pub page: Option<u32>,
    /// Outside `main`, its offset is that of the view `full`.
    #[serde(default)]
    pub part: Part,
}

pub fn passage(offset: usize, section: Vec<String>, url: String, page: Option<u32>, part: Part) -> Passage {
    Passage { offset, section, url, page, part }
}

/// What a page has in place of a wording or a claim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Nearest {
    /// Plain text, of up to 500 characters.
    pub text: String,
    /// The `offset` that reads on from it.
    pub offset: usize,
    /// The page's address, with the nearest anchor.
    pub url: String,
    /// Only outside `main`, where its offset is that of the view `full`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
}

pub fn nearest(text: String, place: Passage) -> Nearest {
    Nearest { text, offset: place.offset, url: place.url, part: Some(place.part).filter(|part| *part != Part::Main) }
}

/// One heading of a page's outline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Heading {
    /// From 1 to 6.
    pub level: u8,
    /// Plain text.
    pub title: String,
    /// The `offset` that reads from it.
    pub offset: usize,
}

pub fn heading(level: u8, title: String, offset: usize) -> Heading {
    Heading { level, title, offset }
}

/// One link on a page.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PageLink {
    /// Plain text; empty if it has none.
    pub text: String,
    /// An absolute `http` or `https` address.
    pub url: String,
}

pub fn page_link(text: String, url: String) -> PageLink {
    PageLink { text, url }
}
