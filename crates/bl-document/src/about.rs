//! What a page or a file says of itself.

use serde::{Deserialize, Serialize};

/// Each is only as it is stated, and never a guess.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct About {
    /// The headline, without the site's name.
    pub title: Option<String>,
    /// Several are joined by commas.
    pub author: Option<String>,
    /// A tag such as `en` or `zh-CN`.
    pub language: Option<String>,
    /// ISO 8601.
    pub published_at: Option<String>,
    /// ISO 8601.
    pub modified_at: Option<String>,
    /// The address at which the text goes on.
    pub next_page: Option<String>,
}

impl About {
    /// What this lacks comes from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            title: self.title.or(other.title),
            author: self.author.or(other.author),
            language: self.language.or(other.language),
            published_at: self.published_at.or(other.published_at),
            modified_at: self.modified_at.or(other.modified_at),
            next_page: self.next_page.or(other.next_page),
        }
    }

    /// The fields that may hold any text.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.title, &mut self.author, &mut self.next_page].into_iter().flatten()
    }
}
