//! What each block is, for the choice of the main text: prose, a short line, a link or a part of the page's frame.

use std::ops::Range;

use bl_document::Content;

use crate::html::elements::roles::Role;
use crate::html::outline::{Area, Entry, Outline};

/// A block with this many letters outside its links is prose.
const PROSE_LETTERS: usize = 60;
/// This many links in a row are a menu or a list of links.
const LINKS_IN_A_LIST: usize = 3;
/// With less prose than this beside them, the comments are what the page is for.
const ARTICLE_LETTERS: f64 = 400.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Prose,
    Short,
    Link,
    LinkInAList,
    /// A link to another part of the same work.
    Neighbour,
    /// The few lines under a heading that links to another page.
    Teaser,
    Frame,
}

impl Sort {
    /// How much each of its letters speaks for the element that it is in.
    pub fn weight(self) -> f64 {
        match self {
            Self::Prose => 1.0,
            Self::Short | Self::Neighbour => 0.3,
            Self::Link | Self::Teaser => 0.0,
            Self::LinkInAList => -0.5,
            Self::Frame => -0.2,
        }
    }

    pub fn is_link(self) -> bool {
        matches!(self, Self::Link | Self::LinkInAList | Self::Neighbour)
    }
}

/// Adds up a figure over any run of blocks at once.
pub struct Sums(Vec<f64>);

impl Sums {
    pub fn of(outline: &Outline, sorts: &[Sort], figure: impl Fn(&Entry, Sort) -> f64) -> Self {
        let mut sums = vec![0.0];
        for (entry, sort) in outline.entries.iter().zip(sorts) {
            sums.push(sums[sums.len() - 1] + figure(entry, *sort));
        }
        Self(sums)
    }

    /// Of the letters in blocks of some sorts.
    pub fn letters(outline: &Outline, sorts: &[Sort], is_counted: impl Fn(Sort) -> bool) -> Self {
        Self::of(outline, sorts, |entry, sort| if is_counted(sort) { entry.size.letters as f64 } else { 0.0 })
    }

    pub fn over(&self, entries: &Range<usize>) -> f64 {
        self.0[entries.end] - self.0[entries.start]
    }

    pub fn total(&self) -> f64 {
        self.0[self.0.len() - 1]
    }
}

/// On a forum, comments are the text.
pub fn sorts(outline: &Outline, is_forum: bool) -> Vec<Sort> {
    let mut sorts: Vec<_> = outline.entries.iter().map(sort_by_text).collect();
    mark_lists_of_links(outline, &mut sorts);
    // A wrapper of the whole page may be called "sidebar-layout", so the weaker a sign, the less text it may condemn.
    mark_frame(outline, &mut sorts, 0.9, |area| area.role == Role::Frame);
    if !is_forum {
        mark_comments(outline, &mut sorts);
    }
    // No advert holds code, whatever the manual's section on cookies is called.
    let code = Sums::of(outline, &sorts, |entry, _| f64::from(matches!(entry.block.content, Content::Code { .. })));
    mark_frame(outline, &mut sorts, 0.5, |area| area.role == Role::NamedAsFrame && code.over(&area.entries) == 0.0);
    let links = Sums::letters(outline, &sorts, Sort::is_link);
    let own = Sums::letters(outline, &sorts, |sort| matches!(sort, Sort::Prose | Sort::Short));
    let has_links = |area: &Area| 4.0 * links.over(&area.entries) > own.over(&area.entries);
    mark_frame(outline, &mut sorts, 0.5, |area| area.role == Role::MenuOrBox && has_links(area));
    mark_frame(outline, &mut sorts, 0.1, |area| area.role == Role::Trimming);
    mark_banner(outline, &mut sorts);
    mark_teasers(outline, &mut sorts);
    sorts
}

pub fn own_letters(entry: &Entry) -> usize {
    entry.size.letters - entry.size.in_links
}

fn sort_by_text(entry: &Entry) -> Sort {
    let is_code = matches!(entry.block.content, Content::Code { .. } | Content::Formula(_));
    if is_code || own_letters(entry) >= PROSE_LETTERS {
        Sort::Prose
    } else if entry.size.in_links > own_letters(entry) {
        if links_to_a_neighbour(entry) { Sort::Neighbour } else { Sort::Link }
    } else {
        Sort::Short
    }
}

/// A manual links to its own parts by relative addresses. A site's menus seldom do.
fn links_to_a_neighbour(entry: &Entry) -> bool {
    let (Content::Item { text, .. } | Content::Paragraph(text) | Content::Term(text)) = &entry.block.content else {
        return false;
    };
    let mut links = text.spans().filter_map(|span| span.style.link.as_deref());
    links.any(|href| !href.starts_with(['/', '.', '?']) && !href.contains(':'))
}

fn mark_lists_of_links(outline: &Outline, sorts: &mut [Sort]) {
    let mut run = Vec::new();
    for at in 0..=sorts.len() {
        if sorts.get(at) == Some(&Sort::Link) {
            run.push(at);
            continue;
        }
        // A separator or a counter does not end a list.
        if outline.entries.get(at).is_some_and(|entry| entry.size.letters < 3) {
            continue;
        }
        if run.len() >= LINKS_IN_A_LIST {
            for link in &run {
                sorts[*link] = Sort::LinkInAList;
            }
        }
        run.clear();
    }
}

fn own_text(outline: &Outline, sorts: &[Sort]) -> Sums {
    Sums::of(outline, sorts, |entry, sort| own_letters(entry) as f64 * sort.weight().max(0.0))
}

/// Marks the areas that seem so, unless they hold more than `most` of the text that is left.
fn mark_frame(outline: &Outline, sorts: &mut [Sort], most: f64, seems_so: impl Fn(&Area) -> bool) {
    let text = own_text(outline, sorts);
    // On a contents page the footer may be all the prose, so the page's links count towards its text.
    let links = Sums::of(outline, sorts, |entry, sort| if sort.is_link() { entry.size.in_links as f64 } else { 0.0 });
    let most = most * (text.total() + links.total());
    // Outer areas come last, so this order passes over those within one that is marked.
    let mut marked_from = usize::MAX;
    for area in outline.areas.iter().rev() {
        if area.entries.start < marked_from && seems_so(area) && text.over(&area.entries) <= most {
            sorts[area.entries.clone()].fill(Sort::Frame);
            marked_from = area.entries.start;
        }
    }
}

fn mark_comments(outline: &Outline, sorts: &mut [Sort]) {
    let mut marked = sorts.to_vec();
    mark_frame(outline, &mut marked, 1.0, |area| area.role == Role::Comments);
    let prose =
        Sums::of(outline, &marked, |entry, sort| if sort == Sort::Prose { own_letters(entry) as f64 } else { 0.0 });
    if prose.total() >= ARTICLE_LETTERS.min(0.5 * own_text(outline, sorts).total()) {
        sorts.copy_from_slice(&marked);
    }
}

/// A header that has links and comes before all prose is the site's, and not an article's.
fn mark_banner(outline: &Outline, sorts: &mut [Sort]) {
    let mains = outline.areas.iter().filter(|area| matches!(area.role, Role::Main | Role::Body));
    let first_prose = sorts.iter().position(|sort| *sort == Sort::Prose).unwrap_or(sorts.len());
    let text_start = mains.map(|area| area.entries.start).min().unwrap_or(first_prose);
    let links = Sums::of(outline, sorts, |_, sort| f64::from(sort.is_link()));
    let is_banner =
        |area: &Area| area.role == Role::Header && area.entries.end <= text_start && links.over(&area.entries) > 1.0;
    mark_frame(outline, sorts, 0.5, is_banner);
}

fn mark_teasers(outline: &Outline, sorts: &mut [Sort]) {
    const MAX_CARD_BLOCKS: usize = 6;
    let mut teasers = Vec::new();
    for area in outline.areas.iter().filter(|area| area.entries.len() <= MAX_CARD_BLOCKS) {
        let entries = || area.entries.clone();
        let is_its_link = |at: &usize| sorts[*at].is_link() && outline.entries[*at].block.heading_level().is_some();
        let is_paragraph = |at: &usize| matches!(outline.entries[*at].block.content, Content::Paragraph(_));
        if let Some(heading) = entries().find(is_its_link)
            && let [only] = Vec::from_iter(entries().filter(|at| sorts[*at] == Sort::Prose))[..]
            && only > heading
            && is_paragraph(&only)
        {
            teasers.push(only);
        }
    }
    teasers.dedup();
    if teasers.len() >= LINKS_IN_A_LIST {
        for at in teasers {
            sorts[at] = Sort::Teaser;
        }
    }
}
