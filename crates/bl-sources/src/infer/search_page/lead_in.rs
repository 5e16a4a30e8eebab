//! The lines that a page shows above its first row.

use bl_text::html::tag::{Tag, words};
use bl_text::terms::Terms;

use super::wording::CONSENT;
use super::words::Words;
use crate::infer::flat::{FlatPage, TextNode};

/// Only so many are read, the nearest to the row first.
const MAX_LINES: usize = 300;
/// How many lines a card has under its title.
const CARD_LINES: usize = 4;
const MAX_BANNER_BYTES: usize = 800;

pub struct LeadLine<'a> {
    pub text: &'a str,
    pub pieces: &'a [TextNode],
    /// The element in which it begins.
    pub part: usize,
    pub is_heading: bool,
    pub voice: Voice,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    /// The page itself speaks, on the way from the search box to the rows.
    Page,
    /// It is in a header, a menu or a sidebar, or above the search box.
    Margin,
    /// Links, buttons and labels.
    Controls,
    /// An advert, an answer or a banner about cookies.
    Other,
}

/// `start` is the element of the first row or of its title, and `search_box` the one that holds the query.
pub fn above<'a>(page: &'a FlatPage<'_>, start: usize, search_box: Option<usize>, terms: &Terms) -> Vec<LeadLine<'a>> {
    let end = page.parts[start].text.start;
    let all = page.lines_in(0..end);
    let mut lines: Vec<LeadLine<'a>> = Vec::new();
    // The last title of a card, and its place among the lines.
    let mut card: Option<(usize, usize)> = None;
    for line in &all[all.len().saturating_sub(MAX_LINES)..] {
        let range = line.text.start..line.text.end.min(end);
        let text = page.text[range.clone()].trim_ascii();
        let pieces = page.pieces_in(range);
        let Some(part) = pieces.first().map(|piece| piece.part) else { continue };
        let heading = page.parts[part].heading;
        let controls = pieces.iter().filter(|piece| is_control(page, piece.part));
        let control_bytes: usize = controls.map(|piece| piece.text.len()).sum();
        let is_in_card = card.is_some_and(|(title, place)| {
            let follows_heading = lines.len() == place + 1 && page.parts[title].heading.is_some();
            follows_heading && heading.is_none()
                || lines.len() <= place + CARD_LINES && page.holds(block_beside(page, title, start), part)
        });
        let voice = if 4 * control_bytes >= 3 * text.len() {
            Voice::Controls
        } else if is_in_card || is_about_cookies(page, part, text, start) {
            Voice::Other
        } else if is_in_margin(page, part, start) || search_box.is_some_and(|input| part < input && input < start) {
            Voice::Margin
        } else {
            Voice::Page
        };
        if let Some(link) = page.parts[part].link.filter(|_| voice == Voice::Controls) {
            let is_logo = page.attribute(link, "href") == "/" || heading.is_some_and(|own| page.tag(own) == "h1");
            if !is_logo && (heading.is_some() || terms.found_in(text) != 0) {
                card = Some((part, lines.len()));
            }
        }
        lines.push(LeadLine { text, pieces, part, is_heading: heading.is_some(), voice });
    }
    lines
}

/// `part` and the elements around it, as far as they do not hold `start`.
pub fn around<'a>(page: &'a FlatPage<'_>, part: usize, start: usize) -> impl Iterator<Item = usize> + 'a {
    let outwards = std::iter::successors(Some(part), |inner| Some(page.parts[*inner].parent));
    outwards.take_while(move |outer| !page.holds(*outer, start))
}

fn block_beside(page: &FlatPage<'_>, part: usize, start: usize) -> usize {
    around(page, part, start).last().unwrap_or(part)
}

fn is_control(page: &FlatPage<'_>, part: usize) -> bool {
    let is_button = |part: usize| matches!(page.tag(part), "button" | "label" | "summary");
    page.parts[part].link.is_some() || is_button(part) || is_button(page.parts[part].parent)
}

pub fn is_in_margin(page: &FlatPage<'_>, part: usize, start: usize) -> bool {
    let is_margin = |outer: usize| {
        let tag = Tag::of(page.parts[outer].element);
        // The results may have a header of their own.
        let is_the_pages = page.parts[outer].depth <= 3 && page.tag(page.parts[outer].parent) != "main";
        let is_named = ["header", "masthead", "site-header", "topbar", "navbar"]
            .iter()
            .any(|name| tag.id == *name || tag.has_class(&[name]));
        is_the_pages && (tag.name == "header" || tag.role == "banner" || is_named) || tag.role == "dialog"
    };
    page.parts[part].is_furniture || around(page, part, start).any(is_margin)
}

/// A banner's other lines may say that the site is "not available" without them.
fn is_about_cookies(page: &FlatPage<'_>, part: usize, text: &str, start: usize) -> bool {
    let names_them = |text: &str| text.len() <= MAX_BANNER_BYTES && CONSENT.are_in(&Words::of(text));
    let is_banner = |outer: usize| {
        let mut names = words(page.attribute(outer, "class")).chain(words(page.attribute(outer, "id")));
        names.any(|name| ["cookie", "cookies", "consent"].iter().any(|known| known.eq_ignore_ascii_case(name)))
    };
    let follows_their_line = || {
        let Some(outer) = around(page, part, start).nth(1) else { return false };
        let before = &page.text[page.parts[outer].text.start..page.parts[part].text.start];
        page.tag(outer) == "div" && names_them(before)
    };
    names_them(text) || follows_their_line() || around(page, part, start).take(4).any(is_banner)
}
