//! The row around each title of a group.

use std::collections::HashSet;
use std::ops::Range;

use scraper::Selector;

use super::adverts::Adverts;
use super::fields;
use super::flat::FlatPage;
use super::lines;
use super::targets::{Lead, Targets, in_attributes};
use super::titles::Title;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Row;

const MAX_STATED: usize = 4;

pub struct FoundRow {
    pub row: Row,
    /// Its element, and those that hold its title and its snippet.
    pub part: usize,
    pub title: usize,
    pub snippet: Option<usize>,
}

pub struct RowReader<'a> {
    exchange: &'a Exchange<'a>,
    page: &'a FlatPage<'a>,
    targets: Targets<'a>,
    adverts: Adverts,
}

impl<'a> RowReader<'a> {
    pub fn new(exchange: &'a Exchange<'a>, page: &'a FlatPage<'a>, advert: Option<&Selector>) -> Self {
        let links = (0..page.parts.len()).filter(|part| page.parts[*part].link == Some(*part));
        let targets = Targets::new(exchange, links.map(|link| page.attribute(link, "href")));
        Self { exchange, page, targets, adverts: Adverts::on(page, &exchange.request.query, advert) }
    }

    /// Without adverts, searches and repeats.
    pub fn rows(&self, group: &[&Title]) -> Vec<FoundRow> {
        let page = self.page;
        let extents = self.extents(group);
        let are_adverts = self.adverts.among(page, &extents);
        let mut seen = HashSet::new();
        let mut rows = Vec::new();
        for ((title, extent), is_advert) in group.iter().zip(extents).zip(are_adverts) {
            if is_advert || title.link.is_some_and(|link| page.attribute(link, "rel").contains("sponsored")) {
                continue;
            }
            let text = page.text[title.text.clone()].trim_ascii();
            let (link, is_opaque) = match self.lead(title, text, extent.clone()) {
                Lead::Page(link) => (link, false),
                Lead::Hidden(link) => (link, true),
                Lead::NoResult => continue,
            };
            if seen.insert(link.clone()) {
                let found = fields::read(page, title, text_range(page, &extent), self.exchange.now);
                let mut row = Row::new(link, text.to_owned(), found.snippet).dated(found.date);
                row.is_opaque = is_opaque;
                let inner = title.link.max(title.heading).unwrap_or(title.part);
                rows.push(FoundRow { row, part: extent.start, title: inner, snippet: found.snippet_part });
            }
        }
        // A site's own search may put the query in every link, for the page to mark. An engine puts it in a few,
        // which lead to its news or its videos.
        let repeats_query = |found: &FoundRow| self.targets.is_own_with_query(&found.row.link);
        if 2 * rows.iter().filter(|found| repeats_query(found)).count() < rows.len() {
            rows.retain(|found| !repeats_query(found));
        }
        rows
    }

    /// The parts of each title's row: the largest element that holds no other title of the group.
    fn extents(&self, group: &[&Title]) -> Vec<Range<usize>> {
        let page = self.page;
        let mut extents: Vec<Range<usize>> = Vec::new();
        for (index, title) in group.iter().enumerate() {
            let neighbours = [index.checked_sub(1), Some(index + 1)].map(|other| group.get(other?));
            let mut row = title.part;
            while row != 0 {
                let parent = page.parts[row].parent;
                let is_shared = neighbours.iter().flatten().any(|other| page.holds(parent, other.part));
                if is_shared || group.len() == 1 && self.has_snippet(title, &(row..page.parts[row].end)) {
                    break;
                }
                row = parent;
            }
            extents.push(row..page.parts[row].end);
        }
        let with_snippet = group.iter().zip(&extents).filter(|(title, row)| self.has_snippet(title, row)).count();
        if 2 * with_snippet < group.len() {
            self.take_in_siblings(&mut extents);
        }
        extents
    }

    fn has_snippet(&self, title: &Title, extent: &Range<usize>) -> bool {
        let after_title = &self.page.text[title.text.end..text_range(self.page, extent).end];
        lines::weight(after_title.trim_ascii()) >= lines::SNIPPET_WEIGHT
    }

    /// For a list whose rows have no element of their own, such as `<dt>` and `<dd>`, or several `<tr>` each.
    fn take_in_siblings(&self, extents: &mut [Range<usize>]) {
        let page = self.page;
        let mut most_siblings = 0;
        for index in 0..extents.len() {
            let next_row = extents.get(index + 1).map(|next| next.start);
            let mut last = extents[index].start;
            let mut siblings = 0;
            // The last row is no longer than the others, or it would take in the end of the page.
            while let Some(sibling) = page.next_sibling(last)
                && next_row.map_or(siblings < most_siblings, |next| page.parts[sibling].end <= next)
            {
                last = sibling;
                siblings += 1;
            }
            most_siblings = most_siblings.max(siblings);
            extents[index].end = page.parts[last].end;
        }
    }

    fn lead(&self, title: &Title, text: &str, row: Range<usize>) -> Lead {
        let page = self.page;
        // The title's own attributes come first, as a row may hold links to other pages.
        let stated = || {
            let outermost = row.clone().filter(|part| page.parts[*part].parent == page.parts[row.start].parent);
            let elements = [title.part].into_iter().chain(outermost).map(|part| page.parts[part].element);
            // Hidden elements too, which the flat page lacks.
            elements
                .flat_map(|element| element.descendent_elements())
                .filter_map(in_attributes)
                .take(MAX_STATED)
                .collect()
        };
        match title.link {
            Some(link) => self.targets.follow(page.attribute(link, "href"), text, stated),
            None => {
                let first_link = row.clone().find(|part| page.parts[*part].link == Some(*part));
                let link = stated().into_iter().next().or(first_link.map(|link| page.attribute(link, "href").into()));
                link.map_or(Lead::NoResult, |link: String| self.targets.follow(&link, text, Vec::new))
            }
        }
    }
}

/// With any bare text up to the next element.
fn text_range(page: &FlatPage<'_>, extent: &Range<usize>) -> Range<usize> {
    let first = &page.parts[extent.start];
    let parent_end = page.parts[first.parent].text.end;
    let end = page.parts.get(extent.end).map_or(parent_end, |next| next.text.start.min(parent_end));
    first.text.start..end
}
