//! What is known of a text beside its blocks.

use bl_text::html::HtmlPage;
use url::Url;

#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// The address that was asked for, and the one that answered.
    pub asked: &'a Url,
    pub answered: &'a Url,
    /// The least main text that it must have. A file may have any.
    pub min_text: usize,
    /// `None` for a text that came without its markup.
    pub page: Option<&'a HtmlPage>,
    /// For each block of a page, whether it lies in a menu, a footer, a dialog or the like.
    pub in_frame: &'a [bool],
    /// The page's data says that it is not free.
    pub is_for_subscribers: bool,
}

impl<'a> Origin<'a> {
    pub fn of_text(asked: &'a Url, answered: &'a Url, min_text: usize) -> Self {
        Self { asked, answered, min_text, page: None, in_frame: &[], is_for_subscribers: false }
    }

    pub fn is_framed(&self, block: usize) -> bool {
        self.in_frame.get(block) == Some(&true)
    }
}
