//! Which elements of a result page its reader sees.

use std::cell::OnceCell;

use bl_text::css;
use bl_text::html::hidden::{self, Visibility};
use bl_text::html::tag::Tag;
use bl_text::html::{self, HtmlPage, StyleSheet};
use scraper::ElementRef;

/// Each veil costs a walk through most of the page.
const MAX_VEILS: usize = 8;

pub struct Sight<'a> {
    page: &'a HtmlPage,
    sheet: StyleSheet<'a>,
    text_bytes: OnceCell<usize>,
    lifted_veils: usize,
}

impl<'a> Sight<'a> {
    pub fn of(page: &'a HtmlPage) -> Self {
        Self { page, sheet: StyleSheet::of(page), text_bytes: OnceCell::new(), lifted_veils: 0 }
    }

    pub fn sees(&mut self, element: ElementRef<'_>) -> bool {
        let tag = Tag::of(element);
        if hidden::has_no_text(tag.name) || !html::is_block(tag.name) && hidden::waits_to_be_shown(&tag) {
            return false;
        }
        match hidden::visibility(&tag, &self.sheet) {
            Visibility::Shown => true,
            // A streamed page sends its content in hidden elements, which a script then moves into place.
            Visibility::Hidden => tag.id.starts_with("S:") && tag.parent().is_some_and(|outer| outer.name == "body"),
            Visibility::Veiled => {
                let is_lifted = self.lifted_veils < MAX_VEILS && self.holds_the_list(element);
                self.lifted_veils += usize::from(is_lifted);
                is_lifted
            }
        }
    }

    /// A veil over most of the page waits for a script, or lies behind a pop-up.
    fn holds_the_list(&self, element: ElementRef<'_>) -> bool {
        let has_links = element.select(css!("a[href]")).nth(1).is_some();
        let page_bytes = || *self.text_bytes.get_or_init(|| self.page.text().len());
        has_links && 2 * html::text_of(element, |_| false).len() >= page_bytes()
    }
}
