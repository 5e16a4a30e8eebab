//! Gives pages the part of their text that a fetch asks for: a stretch, passages, matches, an outline or links.

use bl_request::fetch::{FetchRequest, asked_address};
use bl_request::options::{DEFAULT_MAX_CHARS, View};
use bl_text::plain::excerpt;
use bl_types::{Failure, Outcome, Page, PageLink, WarningCode};

use crate::conclude::mark_failed;
use crate::markdown::Written;
use crate::omitted;
use crate::passages::{self, Candidate, Cut, Question, Stretch};

pub const NO_MATCH: &str = "no word of the query is on the page";

pub struct WholePage<'a> {
    pub page: &'a mut Page,
    pub written: Written,
    pub links: Vec<PageLink>,
    pub remarks: &'a mut Vec<(WarningCode, String)>,
}

pub struct Presenter<'a> {
    pub request: &'a FetchRequest,
    pub is_late: &'a dyn Fn() -> bool,
}

/// A page, and the character that its reading starts at.
type PageFrom<'a> = (WholePage<'a>, usize);

impl Presenter<'_> {
    /// The pages share the budget.
    pub fn present(&self, pages: Vec<WholePage<'_>>, budget: usize) {
        let mut readable = Vec::new();
        for mut whole in pages {
            match self.start_of(&mut whole) {
                Ok(start) => readable.push((whole, start)),
                Err(failure) => mark_failed(whole.page, &failure, None),
            }
        }
        let length = |(whole, start): &PageFrom<'_>| whole.written.total_chars().saturating_sub(*start);
        if let Some(focus) = &self.request.focus {
            let question = Question::of(focus);
            let has_all_parts: Vec<_> =
                readable.iter().map(|(whole, _)| passages::is_answered_outside(&whole.written, &question)).collect();
            if has_all_parts.contains(&true) || readable.iter().map(length).sum::<usize>() > budget {
                return self.focus(readable, &has_all_parts, &question, budget);
            }
        }
        // Short ones go first, and leave the rest of their share to long ones.
        readable.sort_by_key(length);
        let mut left = budget;
        for (still_to_come, (mut whole, start)) in (1..=readable.len()).rev().zip(readable) {
            self.fill(&mut whole, start, left / still_to_come);
            left = left.saturating_sub(whole.page.content.as_ref().map_or(0, |content| content.chars().count()));
        }
    }

    fn start_of(&self, whole: &mut WholePage<'_>) -> Result<usize, Failure> {
        if (self.is_late)() {
            return Err(out_of_time());
        }
        let settings = &self.request.settings;
        if settings.view == Some(View::Full) {
            whole.written.turn_to_full();
        }
        if let Some(fragment) = fragment_of(whole.page) {
            self.follow_fragment(whole, &fragment);
        }
        let total = whole.written.total_chars();
        whole.page.total_chars = Some(total);
        whole.page.fences = whole.written.fences();
        whole.page.omitted = Some(omitted::by(&whole.written));
        match settings.view {
            Some(View::Section) if settings.offset == 0 => Ok(whole.page.fragment_offset.unwrap_or(0)),
            Some(View::Outline | View::Links) => Ok(settings.offset),
            _ if settings.offset < total => Ok(settings.offset),
            _ if settings.find.is_some() && settings.offset < total + whole.written.full().total_chars() => {
                Ok(settings.offset)
            }
            _ => {
                let reason = format!("offset must be below {total}, the length of its text, not {}", settings.offset);
                Err(Failure::new(Outcome::InvalidRequest, reason))
            }
        }
    }

    /// A section that lies outside the main part is read from the full view.
    fn follow_fragment(&self, whole: &mut WholePage<'_>, fragment: &str) {
        whole.page.fragment_offset = passages::fragment_offset(&whole.written, fragment);
        if whole.page.fragment_offset.is_some() || !self.request.is_asked_for {
            return;
        }
        let name = excerpt(fragment, 100);
        let Some(offset) = passages::fragment_offset(whole.written.full(), fragment) else {
            let remark = format!("its text has no #{name}, so this is from its top");
            return whole.remarks.push((WarningCode::FragmentNotFound, remark));
        };
        let remark = if self.request.settings.view == Some(View::Section) {
            whole.written.turn_to_full();
            whole.page.fragment_offset = Some(offset);
            format!("#{name} lies outside its main text, so these offsets are those of the view full")
        } else {
            format!("#{name} lies outside its main text, at offset {offset} of the view full")
        };
        whole.remarks.push((WarningCode::FragmentOutsideMain, remark));
    }

    fn fill(&self, whole: &mut WholePage<'_>, start: usize, budget: usize) {
        let WholePage { page, written, links, .. } = whole;
        let stretch = match (self.request.settings.view, &self.request.settings.find) {
            (Some(View::Outline), _) => {
                let (headings, stretch) = passages::outline(written, start, budget);
                page.outline = Some(headings);
                stretch
            }
            (Some(View::Links), _) => {
                let (links, stretch) = passages::links(std::mem::take(links), start, budget);
                page.links = Some(links);
                stretch
            }
            (_, Some(wanted)) => {
                let found = passages::find(written, address_of(page), wanted, start, budget);
                if found.matches == 0 {
                    page.outcome = Outcome::NoResults;
                }
                page.matches = Some(found.matches);
                page.nearest = found.nearest;
                page.passages = found.cut.passages;
                Stretch { content: found.cut.content, next_offset: found.next_offset }
            }
            _ => {
                let stretch = passages::stretch(written.markdown(), start, budget);
                page.fences = written.fences_between(start..stretch.next_offset.unwrap_or(written.total_chars()));
                stretch
            }
        };
        page.content = Some(stretch.content);
        page.truncated = stretch.next_offset.is_some();
        page.next_offset = stretch.next_offset;
    }

    fn focus(&self, pages: Vec<PageFrom<'_>>, has_all_parts: &[bool], question: &Question, budget: usize) {
        let mut candidates = Vec::new();
        for ((whole, start), has_all_parts) in pages.iter().zip(has_all_parts) {
            let page = Candidate::page(&whole.written, address_of(whole.page), 0);
            candidates.push(Candidate { offset: *start, has_all_parts: *has_all_parts, ..page });
        }
        let Some(chosen) = passages::choose(&candidates, question, budget, self.is_late) else {
            for (whole, _) in pages {
                mark_failed(whole.page, &out_of_time(), None);
            }
            return;
        };
        for ((whole, _), chosen) in pages.into_iter().zip(chosen) {
            let Cut { content, passages } = chosen.cut;
            whole.page.content = Some(content);
            whole.page.passages = passages;
            whole.page.truncated = !chosen.is_whole;
            if !chosen.has_match && question.has_terms() {
                whole.remarks.push((WarningCode::WeakMatch, NO_MATCH.into()));
            }
        }
    }
}

/// Whether the text has what the request's `find` looks for.
pub fn has_what_is_sought(request: &FetchRequest, written: &Written) -> bool {
    let Some(wanted) = &request.settings.find else { return true };
    passages::find(written, "", wanted, request.settings.offset, DEFAULT_MAX_CHARS).matches > 0
}

/// `#/x` and `#!x` are an app's routes, and `#:~:text=` is for a browser.
fn fragment_of(page: &Page) -> Option<String> {
    let address = asked_address(page)?;
    let name = address.fragment()?.split(":~:").next()?;
    (!name.is_empty() && !name.starts_with(['/', '!'])).then(|| name.to_owned())
}

fn address_of(page: &Page) -> &str {
    page.final_url.as_ref().unwrap_or(&page.url)
}

fn out_of_time() -> Failure {
    Failure::new(Outcome::Timeout, "time ran out while its text was being cut to the budget")
}
