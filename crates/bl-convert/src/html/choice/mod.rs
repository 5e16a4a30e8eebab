//! Decides which blocks are the main text.
//!
//! An article is the element with the most prose and the least else. A page whose prose is small beside its other
//! text is a listing, such as a contents page or a shop's shelf, and all of it but its frame is kept.

mod weights;

use std::ops::Range;

use bl_document::Content;

use self::weights::{Sort, Sums, own_letters};
use crate::html::elements::roles::Role;
use crate::html::outline::{Area, Outline};
use crate::html::survey::Survey;

/// With fewer letters of prose than the first, a page is hardly an article. With more than the second, it surely is.
const LITTLE_PROSE: f64 = 300.0;
const MUCH_PROSE: f64 = 1500.0;
/// The letters of prose that may be left out as no part of an article, on no other evidence than where they stand.
const MOST_LOST: f64 = 300.0;
const MAX_INTRODUCTION_BLOCKS: usize = 6;

/// For each of the outline's entries, whether it is kept.
pub fn main_text(outline: &Outline, survey: &Survey<'_>) -> Vec<bool> {
    let is_forum = survey.described(&["DiscussionForumPosting", "QAPage"]).next().is_some();
    let sorts = weights::sorts(outline, is_forum);
    let Some(article) = article(outline, &sorts) else { return Vec::new() };
    // The menus around an app that has not started must not pass for its content.
    let listing = if survey.has_empty_app { None } else { listing(outline, &sorts, article) };
    match listing {
        Some(listing) => {
            let is_within = |at| listing.contains(&at) || article.entries.contains(&at);
            (0..sorts.len()).map(|at| is_within(at) && sorts[at] != Sort::Frame).collect()
        }
        None => kept_of_article(outline, &sorts, from_its_title(outline, &sorts, article)),
    }
}

fn article<'a>(outline: &'a Outline, sorts: &[Sort]) -> Option<&'a Area> {
    let scores = Sums::of(outline, sorts, |entry, sort| entry.size.letters as f64 * sort.weight());
    let score = |area: &Area| scores.over(&area.entries);
    let best = outline.areas.iter().max_by(|a, b| score(a).total_cmp(&score(b)))?;
    let tightest = tightest_within(best, outline, sorts, &scores);

    // The page's own word for where its text is holds, if little else comes with it.
    let plain = Sums::letters(outline, sorts, |sort| sort != Sort::Frame);
    let is_named = |area: &Area| matches!(area.role, Role::Main | Role::Body);
    let named = outline.areas.iter().find(|area| is_named(area) && holds(&area.entries, &tightest.entries));
    match named {
        Some(named) if plain.over(&named.entries) <= 1.3 * plain.over(&tightest.entries) + 200.0 => Some(named),
        _ => Some(tightest),
    }
}

/// A smaller element with nearly all of the best score leaves out the odds and ends around the text. Unless the page
/// names it as its text, what it leaves out must be little in itself: a tenth of a manual is a chapter.
fn tightest_within<'a>(best: &'a Area, outline: &'a Outline, sorts: &[Sort], scores: &Sums) -> &'a Area {
    let content = Sums::letters(outline, sorts, |sort| matches!(sort, Sort::Prose | Sort::Neighbour | Sort::Teaser));
    let neighbours = Sums::of(outline, sorts, |_, sort| f64::from(sort == Sort::Neighbour));
    let is_nearly_as_good = |area: &Area| {
        let keeps = |share: f64| scores.over(&area.entries) >= share * scores.over(&best.entries);
        let lost = |sums: &Sums| sums.over(&best.entries) - sums.over(&area.entries);
        match area.role {
            Role::Main | Role::Body => keeps(0.8),
            Role::List => false,
            _ => keeps(0.9) && lost(&content) < MOST_LOST && lost(&neighbours) <= 2.0,
        }
    };
    let within = outline.areas.iter().filter(|area| holds(&best.entries, &area.entries) && area.entries.len() != 1);
    within.filter(|area| is_nearly_as_good(area)).min_by_key(|area| area.entries.len()).unwrap_or(best)
}

/// A page's title and introduction may stand just outside the element that holds the rest of its text.
fn from_its_title(outline: &Outline, sorts: &[Sort], article: &Area) -> Range<usize> {
    let Range { start, end } = article.entries;
    let is_title = |at: usize| outline.entries[at].block.heading_level() == Some(1) && !sorts[at].is_link();
    if (start..end).take(MAX_INTRODUCTION_BLOCKS).any(is_title) {
        return start..end;
    }
    for at in (0..start).rev().take(MAX_INTRODUCTION_BLOCKS) {
        if matches!(sorts[at], Sort::Frame | Sort::LinkInAList) {
            break;
        }
        if is_title(at) {
            return at..end;
        }
    }
    start..end
}

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The entries of the listing, if the page is one.
fn listing(outline: &Outline, sorts: &[Sort], article: &Area) -> Option<Range<usize>> {
    let prose = Sums::letters(outline, sorts, |sort| sort == Sort::Prose).over(&article.entries);
    let plain = Sums::letters(outline, sorts, |sort| sort != Sort::Frame);
    let main = main_element(outline, &plain);
    let entries = main.map_or(0..sorts.len(), |main| main.entries.clone());
    let outweighs_prose =
        |sort: fn(Sort) -> bool| Sums::letters(outline, sorts, sort).over(&entries) > 3.0 * prose + 100.0;

    let is_a_contents_page = outweighs_prose(|sort| sort == Sort::Neighbour);
    let trusts_main = main.is_some() && article.role != Role::Body;
    if is_a_contents_page || trusts_main && outweighs_prose(Sort::is_link) {
        return Some(entries);
    }
    if prose >= LITTLE_PROSE && holds(&article.entries, &entries) {
        return None;
    }
    let beside_prose = plain.over(&entries) - prose;
    let is_listing = if trusts_main && prose < MUCH_PROSE {
        beside_prose > 2.0 * prose + 50.0
    } else {
        // Without the page's word for it, much of what is beside a short text is its menus.
        prose < LITTLE_PROSE && beside_prose > 3.0 * prose + 300.0
    };
    is_listing.then_some(entries)
}

/// The largest element that the page calls its main one, if that holds a fair part of it.
fn main_element<'a>(outline: &'a Outline, plain: &Sums) -> Option<&'a Area> {
    let mains = outline.areas.iter().filter(|area| area.role == Role::Main);
    let largest = mains.max_by(|a, b| plain.over(&a.entries).total_cmp(&plain.over(&b.entries)))?;
    (plain.over(&largest.entries) >= 0.3 * plain.total()).then_some(largest)
}

/// From the first prose to the last. Empty if there is none.
fn text_within(outline: &Outline, sorts: &[Sort], entries: &Range<usize>) -> Range<usize> {
    let mut start = None;
    let mut end = 0;
    for at in entries.clone() {
        let entry = &outline.entries[at];
        // A list of headings that are now mostly links and now not must not lose some of them.
        let is_partly_linked = sorts[at] == Sort::Short && entry.size.in_links > 0;
        if sorts[at] == Sort::Prose {
            start = start.or(Some(at));
            end = at;
        } else if is_partly_linked && entry.block.heading_level().is_some() {
            end = at;
        }
    }
    start.unwrap_or(entries.start)..end
}

/// An index with an introduction ends in the links that it is for.
fn ends_in_an_index(outline: &Outline, sorts: &[Sort], entries: &Range<usize>, text: &Range<usize>) -> bool {
    let mut own = 0;
    let mut in_closing_links = 0;
    for at in entries.clone().filter(|at| sorts[*at] != Sort::Frame) {
        own += own_letters(&outline.entries[at]);
        if at >= text.end {
            in_closing_links += outline.entries[at].size.in_links;
        }
    }
    !text.is_empty() && 2 * in_closing_links > own
}

/// Links count only within the text. Before and after it, they lead elsewhere.
fn kept_of_article(outline: &Outline, sorts: &[Sort], entries: Range<usize>) -> Vec<bool> {
    let text = text_within(outline, sorts, &entries);
    let ends_in_an_index = ends_in_an_index(outline, sorts, &entries, &text);
    let mut kept = vec![false; sorts.len()];
    for at in entries {
        let entry = &outline.entries[at];
        kept[at] = match sorts[at] {
            Sort::Frame => false,
            Sort::Prose | Sort::Short | Sort::Neighbour | Sort::Teaser => true,
            _ if matches!(entry.block.content, Content::Term(_)) => true,
            // It may name the author of a first post.
            Sort::Link if at + 1 == text.start => true,
            Sort::Link | Sort::LinkInAList if at < text.end => at > text.start || entry.block.heading_level().is_some(),
            Sort::Link | Sort::LinkInAList => ends_in_an_index,
        };
    }
    kept
}
