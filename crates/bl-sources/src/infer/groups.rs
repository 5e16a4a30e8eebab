//! Groups the titles that look alike, and picks the group that is most like a list of results.

use std::collections::{HashMap, HashSet};

use bl_text::terms::Terms;

use super::flat::FlatPage;
use super::lines::weight;
use super::rows::{FoundRow, RowReader};
use super::titles::{self, Title};
use crate::reply::reading::Row;

/// Reading a group's rows is linear in the page, so only so many groups are read, the likeliest first.
const MAX_GROUPS: usize = 16;
const MAX_TITLES_A_GROUP: usize = 200;

/// With less text than this beside it, a link is an entry of a menu or a suggestion.
const MIN_SNIPPET_WEIGHT: usize = 15;
const FULL_SNIPPET_WEIGHT: usize = 80;
const MAX_TITLE_WEIGHT: usize = 160;
/// A result of another shape has its heading about as deep as the others. A box of links has its own far deeper.
const MAX_DEPTH_DIFFERENCE: usize = 3;

pub fn best_rows(reader: &RowReader<'_>, page: &FlatPage<'_>, terms: &Terms) -> Vec<FoundRow> {
    let titles = titles::all(page);
    let mut best = (0.0, Vec::new(), Vec::new());
    for group in likely_groups(page, &titles) {
        let mut rows = reader.rows(&group);
        // Such as "Cached", on the same path as the titles.
        let is_bare_link = |row: &Row| weight(&row.snippet) < MIN_SNIPPET_WEIGHT && terms.found_in(&row.title) == 0;
        let with_bare_links = rows.len();
        rows.retain(|found| group[0].heading.is_some() || !is_bare_link(&found.row));
        if 3 * rows.len() < with_bare_links {
            continue;
        }
        let score = score(&rows, terms, group[0].heading.is_some());
        if score > best.0 {
            best = (score, group, rows);
        }
    }
    // If the page's main list is about something else, no lesser one takes its place.
    let (_, mut group, rows) = best;
    if !are_on_topic(rows.iter().map(|found| &found.row), terms) {
        return Vec::new();
    }
    let others = titles_of_other_shapes(page, &titles, &group, &rows);
    if others.is_empty() {
        return rows;
    }
    group.extend(others);
    group.sort_by_key(|title| title.part);
    reader.rows(&group)
}

fn likely_groups<'a>(page: &FlatPage<'_>, titles: &'a [Title]) -> Vec<Vec<&'a Title>> {
    let mut by_likeness: HashMap<u64, Vec<usize>> = HashMap::new();
    for (index, title) in titles.iter().enumerate() {
        for likeness in title.likenesses(page) {
            let group = by_likeness.entry(likeness).or_default();
            if group.len() < MAX_TITLES_A_GROUP {
                group.push(index);
            }
        }
    }
    // A result's title is long, or a heading, and has text after it.
    let promise = |index: &usize| {
        let title = &titles[*index];
        let next = titles.get(index + 1).map_or(page.text.len(), |next| next.text.start);
        let heading = if title.heading.is_some() { 100 } else { 0 };
        heading + title.text.len().min(60) + (next - title.text.end).min(100)
    };
    let mut groups: Vec<(usize, Vec<usize>)> =
        by_likeness.into_values().map(|group| (group.iter().take(20).map(promise).sum(), group)).collect();
    groups.sort_by(|one, other| other.cmp(one));
    groups.dedup();
    groups.truncate(MAX_GROUPS);
    groups.into_iter().map(|(_, group)| group.into_iter().map(|index| &titles[index]).collect()).collect()
}

/// 0 for rows that are no results.
fn score(rows: &[FoundRow], terms: &Terms, are_headings: bool) -> f64 {
    let mut total = 0.0;
    let mut with_snippet = 0;
    let mut with_term_in_title = 0;
    let mut hosts = HashSet::new();
    for (place, FoundRow { row, .. }) in rows.iter().enumerate() {
        let in_title = terms.found_in(&row.title);
        let in_snippet = terms.found_in(&row.snippet);
        let snippet_weight = weight(&row.snippet);
        // Nothing repeats here, so the row must prove itself.
        let is_whole = are_headings && in_title | in_snippet == terms.all() && 2 * snippet_weight > FULL_SNIPPET_WEIGHT;
        if rows.len() == 1 && !is_whole {
            return 0.0;
        }
        with_snippet += usize::from(snippet_weight >= MIN_SNIPPET_WEIGHT);
        with_term_in_title += usize::from(in_title != 0 || terms.all() == 0);

        let mut points = 1.0 + 2.0 * (snippet_weight as f64 / FULL_SNIPPET_WEIGHT as f64).min(1.0);
        for (holds, factor) in [
            (are_headings, 1.5),
            (in_title != 0, 2.0),
            (in_title | in_snippet == 0, 0.3),
            (weight(&row.title) > MAX_TITLE_WEIGHT, 0.3),
            // The links under one result all lead to its site.
            (!hosts.insert(row.link.split('/').nth(2)), 0.6),
            // A long list is no likelier than a page of twenty.
            (place >= 20, 0.1),
        ] {
            if holds {
                points *= factor;
            }
        }
        total += points;
    }
    // A notice or two may repeat the query, as a page with no results does, but not in their titles.
    let may_be_notices = rows.len() <= 2 && with_term_in_title == 0;
    if 2 * with_snippet < rows.len() || may_be_notices { 0.0 } else { total }
}

/// A third must have a word of the query, as a list of popular pages may have one on any subject.
pub fn are_on_topic<'a>(rows: impl ExactSizeIterator<Item = &'a Row>, terms: &Terms) -> bool {
    let count = rows.len();
    let has_term = |row: &&Row| terms.all() == 0 || terms.found_in(&format!("{} {}", row.title, row.snippet)) != 0;
    count > 0 && 3 * rows.filter(has_term).count() >= count
}

/// The results that stand between the group's rows in another shape, such as one with a picture.
fn titles_of_other_shapes<'a>(
    page: &FlatPage<'_>,
    titles: &'a [Title],
    group: &[&Title],
    rows: &[FoundRow],
) -> Vec<&'a Title> {
    let Some(model) = group.first().and_then(|title| title.heading).filter(|_| rows.len() > 1) else {
        return Vec::new();
    };
    let lists: HashSet<_> = rows.iter().map(|row| page.parts[row.part].parent).collect();
    let mut others = Vec::new();
    let mut item = 1;
    while let Some(part) = page.parts.get(item) {
        let is_item = lists.contains(&part.parent);
        let holds_member = || {
            let next = group.partition_point(|title| title.part < item);
            group.get(next).is_some_and(|title| page.holds(item, title.part))
        };
        if !is_item || holds_member() {
            item += 1;
            continue;
        }
        let first = titles.partition_point(|title| title.part < item);
        let inside = titles[first..].iter().take_while(|title| page.holds(item, title.part));
        let mut alike = inside.filter(|title| title.heading.is_some_and(|own| page.tag(own) == page.tag(model)));
        if let (Some(title), None) = (alike.next(), alike.next())
            && title.link.is_some() == group[0].link.is_some()
            && page.parts[title.part].depth.abs_diff(page.parts[group[0].part].depth) <= MAX_DEPTH_DIFFERENCE
        {
            others.push(title);
        }
        item = part.end;
    }
    others
}
