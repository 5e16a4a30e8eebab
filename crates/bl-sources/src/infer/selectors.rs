//! Suggests selectors for a page on which the user's own find nothing.

use scraper::Selector;

use super::flat::FlatPage;
use super::rows::FoundRow;
use super::{rows_of, search_page};
use crate::reply::exchange::Exchange;

/// The words that end the error, if the page has results.
pub fn advice(exchange: &Exchange<'_>) -> Option<String> {
    let html = exchange.page().ok()?;
    let page = FlatPage::of(html);
    let rows = rows_of(exchange, &page, None).ok()?;
    if rows.is_empty() || search_page::objection(exchange, html, &page, &rows).is_some() {
        return None;
    }
    let found = format!("bl sees {} results on it", rows.len());
    Some(match settings(&page, &rows) {
        Some(settings) => format!("{found}: set {settings}, or remove the selectors to let bl find them"),
        None => format!("{found}: remove the selectors to let bl find them"),
    })
}

/// Only selectors that have been tried on the page.
fn settings(page: &FlatPage<'_>, rows: &[FoundRow]) -> Option<String> {
    let row_parts: Vec<_> = rows.iter().map(|row| row.part).collect();
    let own = shared_look(page, &row_parts)?;
    let parents: Vec<_> = row_parts.iter().map(|row| page.parts[*row].parent).collect();
    let row = match shared_look(page, &parents) {
        Some(parent) if !own.contains('.') => format!("{parent} > {own}"),
        _ => own,
    };
    let titles: Vec<_> = rows.iter().map(|row| (row.part, row.title)).collect();
    let title = first_in_each(page, &titles)?;
    // A title's selector also gives the link that the title is, holds or lies in.
    if rows.iter().any(|row| page.parts[row.title].link.is_none()) {
        return None;
    }
    let mut settings = format!("row = {row:?}, title = {title:?}");
    let mut snippets = Vec::new();
    for row in rows {
        let Some(mut part) = row.snippet else { continue };
        // Its first words may be a date or a marked word of the query.
        while part != 0 && page.text_of(part).len() < row.row.snippet.len() {
            part = page.parts[part].parent;
        }
        if part != row.part && page.holds(row.part, part) {
            snippets.push((row.part, part));
        }
    }
    if let Some(snippet) = first_in_each(page, &snippets) {
        settings += &format!(", snippet = {snippet:?}");
    }
    Some(settings)
}

/// A selector whose first match in each row is the part that is paired with it.
fn first_in_each(page: &FlatPage<'_>, pairs: &[(usize, usize)]) -> Option<String> {
    let wanted: Vec<_> = pairs.iter().map(|(_, part)| *part).collect();
    let parents: Vec<_> = wanted.iter().map(|part| page.parts[*part].parent).collect();
    let own = shared_look(page, &wanted)?;
    let with_parent = shared_look(page, &parents).map(|parent| format!("{parent} > {own}"));
    [Some(own), with_parent].into_iter().flatten().find(|text| {
        let Ok(selector) = Selector::parse(text) else { return false };
        let first_in =
            |row: usize| (row..page.parts[row].end).find(|part| selector.matches(&page.parts[*part].element));
        pairs.iter().all(|(row, part)| first_in(*row) == Some(*part))
    })
}

/// Their tag, with a class that they all have.
fn shared_look(page: &FlatPage<'_>, parts: &[usize]) -> Option<String> {
    let tag = page.tag(*parts.first()?);
    let is_plain = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.len() <= 40
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    if !is_plain(tag) || parts.iter().any(|part| page.tag(*part) != tag) {
        return None;
    }
    let classes = |part: usize| page.attribute(part, "class").split_ascii_whitespace().take(20);
    let is_shared = |class: &&str| parts.iter().all(|part| classes(*part).any(|own| own == *class));
    Some(match classes(parts[0]).filter(|class| is_plain(class)).find(is_shared) {
        Some(class) => format!("{tag}.{class}"),
        None => tag.to_owned(),
    })
}
