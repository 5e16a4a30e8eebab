//! Names some of a document's pages, for a warning.

use std::collections::BTreeSet;

/// As "pages 2-4, 7".
pub fn named(pages: &BTreeSet<u32>) -> String {
    let mut runs: Vec<(u32, u32)> = Vec::new();
    for page in pages {
        match runs.last_mut() {
            Some((_, last)) if *last + 1 == *page => *last = *page,
            _ => runs.push((*page, *page)),
        }
    }
    let name = |(first, last): &(u32, u32)| if first == last { first.to_string() } else { format!("{first}-{last}") };
    let word = if pages.len() == 1 { "page" } else { "pages" };
    format!("{word} {}", runs.iter().map(name).collect::<Vec<_>>().join(", "))
}
