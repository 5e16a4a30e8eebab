//! What a page says of itself: in its metadata, in the byline beside its headline, and in its pager.

mod author;
mod byline;
mod dates;
mod headline;
mod language;
mod next_page;
mod ownership;
mod page;
mod site_name;
mod titles;

use bl_document::About;
use bl_types::Part;
use jiff::Timestamp;
use url::Url;

use self::byline::Byline;
pub use self::headline::of_a_copy as headline_of_a_copy;
use self::page::ReadPage;
use crate::html::outline::Outline;
use crate::html::survey::Survey;

/// `parts` has one for each of the outline's entries. `url` is where the page came from.
pub fn about(survey: &Survey<'_>, outline: &Outline, parts: &[Part], url: &Url, now: Timestamp) -> About {
    let page = ReadPage::new(survey, outline, parts, url);
    let headline = headline::of(&page);
    let byline = Byline::of(&page, &headline);
    let language = language::of(&page);
    let dates = dates::of(&page, &byline, language.as_deref(), now);
    About {
        author: author::of(&page, &byline),
        published_at: dates.published.map(|date| date.iso()),
        modified_at: dates.modified.map(|date| date.iso()),
        next_page: next_page::of(&page).map(String::from),
        title: headline.text,
        language,
    }
}
