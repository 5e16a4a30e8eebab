//! A page with all its text, and which of that a fetch asks for.

use std::ops::Range;

use bl_request::fetch::{FetchRequest, asked_address, fragment_of};
use bl_request::options::View;
use bl_text::plain::excerpt;
use bl_types::{Failure, Outcome, Page, PageLink, WarningCode};

use crate::markdown::Written;
use crate::{omitted, passages};

/// What `brief` may take for a page, beside its budget.
const FREE_CHARS: usize = 400;
/// The most that its status, its numbers and the names of its fields take of that, and the names in each warning.
const FIELDS_CHARS: usize = 280;
pub const WARNING_FIELDS_CHARS: usize = 70;

pub struct WholePage<'a> {
    pub page: &'a mut Page,
    pub written: Written,
    pub links: Vec<PageLink>,
    pub remarks: &'a mut Vec<(WarningCode, String)>,
}

impl WholePage<'_> {
    /// Turns to the view that is asked for, and gives the offsets in it. They may end past its end.
    pub(crate) fn turn_to_what_is_asked(&mut self, request: &FetchRequest) -> Result<Range<usize>, Failure> {
        let settings = &request.settings;
        if settings.view == Some(View::Full) {
            self.written.turn_to_full();
        }
        let fragment = asked_address(self.page).and_then(fragment_of);
        let section = fragment.and_then(|fragment| self.follow(&fragment, request));
        self.page.fragment_offset = section.as_ref().map(|section| section.start);
        let total = self.written.total_chars();
        self.page.total_chars = Some(total);
        self.page.fences = self.written.fences();
        self.page.omitted = Some(omitted::by(&self.written));

        let offset = settings.offset;
        let to_the_end = offset..usize::MAX;
        match (settings.view, section) {
            (Some(View::Section), Some(section)) if offset == 0 => Ok(section),
            (Some(View::Section), Some(section)) if section.contains(&offset) => Ok(offset..section.end),
            (Some(View::Outline | View::Links), _) => Ok(to_the_end),
            _ if offset < total => Ok(to_the_end),
            _ if settings.find.is_some() && offset < total + self.written.full().total_chars() => Ok(to_the_end),
            _ => {
                let reason = format!("offset must be below {total}, the length of its text, not {offset}");
                Err(Failure::new(Outcome::InvalidRequest, reason))
            }
        }
    }

    /// The section that a fragment names. One that lies outside the main part is read from the full view.
    fn follow(&mut self, fragment: &str, request: &FetchRequest) -> Option<Range<usize>> {
        let section = passages::section(&self.written, fragment);
        if section.is_some() || !request.is_asked_for {
            return section;
        }
        let name = excerpt(fragment, 100);
        let Some(outside) = passages::section(self.written.full(), fragment) else {
            let remark = format!("its text has no #{name}, so this is from its top");
            self.remarks.push((WarningCode::FragmentNotFound, remark));
            return None;
        };
        if request.settings.view != Some(View::Section) {
            let remark = format!("#{name} lies outside its main text, at offset {} of the view full", outside.start);
            self.remarks.push((WarningCode::FragmentOutsideMain, remark));
            return None;
        }
        self.written.turn_to_full();
        let remark = format!("#{name} lies outside its main text, so these offsets are those of the view full");
        self.remarks.push((WarningCode::FragmentOutsideMain, remark));
        Some(outside)
    }

    /// What its title, addresses and warnings take in `brief` beyond what is free.
    pub(crate) fn overhead_in_brief(&self) -> usize {
        let page = &*self.page;
        let chars = |text: &String| text.chars().count();
        let texts = [Some(&page.url), page.redirected_to(), page.title.as_ref(), page.next_page.as_ref()];
        let warnings = self.remarks.iter().map(|(_, remark)| WARNING_FIELDS_CHARS + chars(&page.url) + chars(remark));
        let all: usize = texts.into_iter().flatten().map(chars).chain(warnings).sum();
        (FIELDS_CHARS + all).saturating_sub(FREE_CHARS)
    }
}
