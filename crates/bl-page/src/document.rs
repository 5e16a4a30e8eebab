//! What reading a page takes and gives.

use bl_wire::{Failure, Outcome};
use jiff::Timestamp;
use url::Url;

pub struct Rules<'a> {
    pub url: &'a Url,
    /// The least main text that an HTML page must have.
    pub min_text: usize,
    pub now: Timestamp,
    /// Asked between the parts of a long document.
    pub is_late: &'a dyn Fn() -> bool,
}

pub enum PageReply {
    Text(Document),
    Redirect(Url),
}

#[derive(Debug, Default)]
pub struct Document {
    pub title: Option<String>,
    pub published_at: Option<String>,
    pub content: String,
    /// What could not be read, if that is only a part.
    pub gap: Option<String>,
}

pub fn redirect(from: &Url, target: &str) -> Result<PageReply, Failure> {
    let broken = |_| Failure::new(Outcome::HttpError, "it redirects to something that is no address");
    from.join(target).map(PageReply::Redirect).map_err(broken)
}
