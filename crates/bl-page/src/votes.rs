//! Asks the extractors for the main text, and finds which of the page's blocks each has kept.
//!
//! Only their choice is used. What they write has lost indentation, table cells and link targets.

use std::collections::HashMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dom_smoothie::{Config, Readability};
use html_escape::{encode_double_quoted_attribute_to_string, encode_text, encode_text_to_string};
use trafilatura::{HtmlDateMode, Options, TrafilaturaError};

use crate::metadata::Metadata;
use crate::outline::{Block, Outline, Part, letters};

/// A block is recognised by runs of this many bytes.
const PROBE: usize = 16;
/// A shorter block is looked for only this near to the block before it.
const REACH: usize = 1000;

/// The page with only what the extractors look at, which is a fraction of its bytes.
pub fn lean_markup(outline: &Outline<'_>, metadata: &Metadata) -> String {
    let mut markup = String::from("<!doctype html><title>");
    encode_text_to_string(metadata.title.as_deref().unwrap_or_default(), &mut markup);
    markup.push_str("</title>");
    if metadata.is_forum {
        markup.push_str(r#"<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>"#);
    }
    for piece in &outline.pieces {
        match piece {
            Part::Open(element) => {
                markup.extend(["<", element.value().name()]);
                for (name, value) in element.value().attrs() {
                    if matches!(name, "class" | "id" | "role" | "itemprop" | "href") {
                        markup.extend([" ", name, "=\""]);
                        encode_double_quoted_attribute_to_string(if name == "href" { "/" } else { value }, &mut markup);
                        markup.push('"');
                    }
                }
                markup.push('>');
            }
            Part::Close(element) if element.value().name() == "br" => {}
            Part::Close(element) => markup.extend(["</", element.value().name(), ">"]),
            Part::Text { text, .. } => markup.push_str(&encode_text(text)),
        }
    }
    markup
}

pub fn readability(markup: &str) -> Option<String> {
    let config = Config { disable_json_ld: true, ..Config::default() };
    unless_it_panics(|| Some(Readability::new(markup, None, Some(config)).ok()?.parse().ok()?.text_content.to_string()))
}

/// Told no `language`, it may load the stop words of every language, which is slow.
pub fn trafilatura(markup: &str, language: Option<&str>) -> Option<String> {
    let mut options = Options::default();
    (options.exclude_comments, options.html_date_mode) = (true, HtmlDateMode::Disabled);
    (options.enable_fallback, options.target_language) = (true, language.map(str::to_owned));
    unless_it_panics(|| match trafilatura::extract(markup, &options) {
        // Many pages keep the language of their template.
        Err(TrafilaturaError::LanguageMismatch { .. }) if language.is_some() => self::trafilatura(markup, None),
        extracted => Some(extracted.ok()?.content_text),
    })
}

fn unless_it_panics(extract: impl FnOnce() -> Option<String>) -> Option<String> {
    catch_unwind(AssertUnwindSafe(extract)).ok().flatten()
}

/// For each block, whether `extract` holds it.
pub fn kept_by(extract: &str, blocks: &[Block]) -> Vec<bool> {
    let extract: String = letters(extract).collect();
    let places = places_of_long_blocks(extract.as_bytes(), blocks);
    let mut kept: Vec<_> = places.iter().map(Option::is_some).collect();
    // A short block such as "Home" is found anywhere, so it counts only in the gap that its neighbours leave.
    let (mut from, mut next_block) = (0, 0);
    let long = places.iter().enumerate().filter_map(|(index, place)| Some((index, place.clone()?)));
    for (index, place) in long.chain([(blocks.len(), extract.len()..extract.len())]) {
        let gap = extract.get(extract.ceil_char_boundary(from)..extract.floor_char_boundary(place.start));
        let short = (next_block..index).filter(|at| (1..PROBE).contains(&blocks[*at].letters.len()));
        let mut gap = gap.unwrap_or_default();
        // Before the first long block lies all of the page's menu, so there the match runs backwards.
        let is_first = next_block == 0;
        for at in if is_first { short.rev().collect::<Vec<_>>() } else { short.collect() } {
            let wanted = blocks[at].letters.as_str();
            if let Some(rest) = if is_first { gap.strip_suffix(wanted) } else { after(gap, wanted) } {
                (kept[at], gap) = (true, rest);
            }
        }
        (from, next_block) = (place.end, index + 1);
    }
    kept
}

/// The rest of `gap`, if `wanted` is at its start, or is distinctive and near it.
fn after<'a>(gap: &'a str, wanted: &str) -> Option<&'a str> {
    let reach = if wanted.len() >= 6 { REACH } else { wanted.len() };
    gap[..gap.floor_char_boundary(reach)].find(wanted).map(|at| &gap[at + wanted.len()..])
}

/// A block is there if its middle is, and its start or its end.
fn places_of_long_blocks(extract: &[u8], blocks: &[Block]) -> Vec<Option<Range<usize>>> {
    let probes = |block: &'_ Block| block.letters.len().checked_sub(PROBE).map(|last| [0, last / 2, last]);
    let mut found: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for block in blocks {
        found.extend(
            probes(block).into_iter().flatten().map(|at| (&block.letters.as_bytes()[at..at + PROBE], Vec::new())),
        );
    }
    for (at, window) in extract.windows(PROBE).enumerate() {
        found.get_mut(window).into_iter().for_each(|places| places.push(at));
    }
    let mut cursor = 0;
    let place = |block: &Block| {
        let (bytes, [first, middle, last]) = (block.letters.as_bytes(), probes(block)?);
        let places = |at: usize| &found[&bytes[at..at + PROBE]];
        if places(middle).is_empty() || places(first).is_empty() && places(last).is_empty() {
            return None;
        }
        let places = places(middle);
        let at = places[places.partition_point(|at| *at < cursor + middle).min(places.len() - 1)];
        let start = at.saturating_sub(middle);
        cursor = start + bytes.len();
        Some(start..cursor)
    };
    blocks.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_that_declares_the_wrong_language_is_still_read() {
        let text = "The pilots read the times of high and low water each morning, before they put out to sea again.";
        let markup = format!("<article>{}</article>", format!("<p>{text}</p>").repeat(4));
        for language in ["en", "fr", "zh", "x-"] {
            assert!(trafilatura(&markup, Some(language)).unwrap().starts_with(text), "{language}");
        }
    }
}
