//! Decides which blocks are the main text.
//!
//! An article is the element with the most prose and the least else. A page whose prose is small beside its other
//! text is a listing, such as a contents page or a shop's shelf, and all of it but its frame is kept.

mod weights;

use std::ops::Range;

use bl_document::Content;

use self::weights::{Sort, Sums, own_letters};
use crate::html::elements::roles::Role;
use crate::html::outline::{Area, Entry, Outline};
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

    // A smaller element with nearly all of that score leaves out the odds and ends around the text. Unless the page
    // names it as its text, what it leaves out must be little in itself: a tenth of a manual is a chapter.
    let content = Sums::letters(outline, sorts, |sort| matches!(sort, Sort::Prose | Sort::Neighbour | Sort::Teaser));
    let neighbours = Sums::of(outline, sorts, |_, sort| f64::from(sort == Sort::Neighbour));
    let is_nearly_as_good = |area: &&Area| match area.role {
        _ if !holds(&best.entries, &area.entries) || area.entries.len() == 1 => false,
        Role::Main | Role::Body => score(area) >= 0.8 * score(best),
        Role::List => false,
        _ => {
            let lost = content.over(&best.entries) - content.over(&area.entries);
            let loses_contents = neighbours.over(&best.entries) - neighbours.over(&area.entries) > 2.0;
            score(area) >= 0.9 * score(best) && lost < MOST_LOST && !loses_contents
        }
    };
    let tightest = outline.areas.iter().filter(is_nearly_as_good).min_by_key(|area| area.entries.len()).unwrap_or(best);

    // The page's own word for where its text is holds, if little else comes with it.
    let plain = Sums::letters(outline, sorts, |sort| sort != Sort::Frame);
    let is_named = |area: &&Area| matches!(area.role, Role::Main | Role::Body);
    let named = outline.areas.iter().filter(is_named).find(|area| holds(&area.entries, &tightest.entries));
    let adds_little = |named: &&Area| plain.over(&named.entries) <= 1.3 * plain.over(&tightest.entries) + 200.0;
    Some(named.filter(adds_little).unwrap_or(tightest))
}

/// A page's title and introduction may stand just outside the element that holds the rest of its text.
fn from_its_title(outline: &Outline, sorts: &[Sort], article: &Area) -> Range<usize> {
    let Range { start, end } = article.entries;
    let is_title = |at: &usize| outline.entries[*at].block.heading_level() == Some(1) && !sorts[*at].is_link();
    let has_its_own = (start..end).take(MAX_INTRODUCTION_BLOCKS).any(|at| is_title(&at));
    let is_unbroken = |at: &usize| !matches!(sorts[*at], Sort::Frame | Sort::LinkInAList);
    let title = (0..start).rev().take(MAX_INTRODUCTION_BLOCKS).take_while(is_unbroken).find(is_title);
    title.filter(|_| !has_its_own).unwrap_or(start)..end
}

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The entries of the listing, if the page is one.
fn listing(outline: &Outline, sorts: &[Sort], article: &Area) -> Option<Range<usize>> {
    let sum_of = |is_counted: fn(Sort) -> bool| Sums::letters(outline, sorts, is_counted);
    let prose = sum_of(|sort| sort == Sort::Prose).over(&article.entries);
    let plain = sum_of(|sort| sort != Sort::Frame);
    let mains = outline.areas.iter().filter(|area| area.role == Role::Main);
    let main = mains.max_by(|a, b| plain.over(&a.entries).total_cmp(&plain.over(&b.entries)));
    let main = main.filter(|main| plain.over(&main.entries) >= 0.3 * plain.total());
    let entries = main.map_or(0..sorts.len(), |main| main.entries.clone());

    let is_beside_article = !holds(&article.entries, &entries) || prose < LITTLE_PROSE;
    let beside = if is_beside_article { plain.over(&entries) - prose } else { 0.0 };
    let contents = sum_of(|sort| sort == Sort::Neighbour).over(&entries);
    let is_listing = match main {
        _ if contents > 3.0 * prose + 100.0 => true,
        Some(_) if prose < MUCH_PROSE && article.role != Role::Body => beside > 2.0 * prose + 50.0,
        // Without the page's word for it, much of what is beside a short text is its menus.
        _ => prose < LITTLE_PROSE && beside > 3.0 * prose + 300.0,
    };
    let is_a_list_of_links = main.is_some() && sum_of(Sort::is_link).over(&entries) > 3.0 * prose + 100.0;
    (is_listing || is_a_list_of_links && article.role != Role::Body).then_some(entries)
}

/// Links count only within the text. Before and after it, they lead elsewhere.
fn kept_of_article(outline: &Outline, sorts: &[Sort], entries: Range<usize>) -> Vec<bool> {
    let is_prose = |at: &usize| sorts[*at] == Sort::Prose;
    // A list whose lines are now mostly links and now not must not lose some of them.
    let is_mixed = |at: &usize| sorts[*at] == Sort::Short && outline.entries[*at].size.in_links > 0;
    let is_text = |at: &usize| is_prose(at) || is_mixed(at) && outline.entries[*at].block.heading_level().is_some();
    let text = entries.clone().find(is_prose).unwrap_or(entries.start)..entries.clone().rfind(is_text).unwrap_or(0);
    let letters = |range: Range<usize>, figure: fn(&Entry) -> usize| -> usize {
        range.filter(|at| sorts[*at] != Sort::Frame).map(|at| figure(&outline.entries[at])).sum()
    };
    // An index with an introduction ends in the links that it is for.
    let closing_links = letters(text.end.max(entries.start)..entries.end, |entry| entry.size.in_links);
    let ends_in_an_index = !text.is_empty() && 2 * closing_links > letters(entries.clone(), own_letters);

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
