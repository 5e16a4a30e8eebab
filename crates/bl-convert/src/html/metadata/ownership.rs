//! Tells an element of the page's own text from one of a comment, or of a teaser for another page.

use bl_text::html::tag::{Tag, words};

use super::page::letters;

const MAX_LEVELS: usize = 7;
const MAX_NODES: usize = 60;
/// A shorter link names a person or a section, and not a page.
const TEASER_LETTERS: usize = 18;

#[rustfmt::skip]
const OF_OTHERS: [&str; 13] = [
    "comment", "comments", "related", "recommended", "recommendations", "popular", "recent", "latest", "trending",
    "teaser", "reviews", "testimonial", "testimonials",
];
const PROPERTIES_OF_OTHERS: [&str; 6] =
    ["comment", "review", "acceptedAnswer", "suggestedAnswer", "itemListElement", "video"];

/// `headline` is the letters of the page's own.
pub fn is_of_another_text(tag: &Tag<'_>, headline: &str) -> bool {
    let around = tag.ancestors().take(MAX_LEVELS);
    for outer in around.take_while(|outer| !matches!(outer.name, "body" | "main")) {
        if outer.attr("itemprop").is_some_and(|property| PROPERTIES_OF_OTHERS.contains(&property)) {
            return true;
        }
        let heading = outer.find_within(MAX_NODES, |inner| matches!(inner.name, "h1" | "h2" | "h3" | "h4" | "h5"));
        if let Some(heading) = heading {
            let text = letters(&heading.short_text(600).unwrap_or_default());
            if heading.name == "h1" || !headline.is_empty() && text.contains(headline) {
                return false;
            }
            if text.len() >= TEASER_LETTERS && (outer.name == "a" || is_a_link(&heading)) {
                return true;
            }
        }
        let mut names = words(outer.class).chain(words(outer.id));
        if outer.name == "nav" || names.any(|name| OF_OTHERS.iter().any(|word| word.eq_ignore_ascii_case(name))) {
            return true;
        }
    }
    false
}

fn is_a_link(heading: &Tag<'_>) -> bool {
    let leads_away = |tag: &Tag<'_>| tag.attr("href").is_some_and(|href| !href.starts_with('#'));
    heading.parent().is_some_and(|parent| leads_away(&parent)) || heading.find_within(4, leads_away).is_some()
}
