//! The dates in a page's byline.

use std::ops::Range;

use bl_text::dates::Published;
use bl_text::html::tag::Tag;

use super::declared::DateReader;
use super::labels::{DateMeaning, meaning};
use super::written::dates_in;
use crate::html::metadata::byline::{Byline, MAX_LINE_BYTES, ShownLine};
use crate::html::metadata::ownership::is_of_another_text;
use crate::html::metadata::page::{ReadPage, is_prose};

const MAX_TIMES: usize = 60;
const MAX_TIME_BYTES: usize = 80;
const ENTRIES_OF_A_LIST: usize = 30;
const LEAST_OLDER_POSTS: usize = 2;

#[derive(Default)]
pub struct ShownDates {
    pub published: Option<Published>,
    pub modified: Option<Published>,
}

/// A `<time>` of the page's own text.
struct Time {
    text: String,
    date: Published,
}

pub fn of(page: &ReadPage<'_>, byline: &Byline, reader: DateReader) -> ShownDates {
    let is_own = |tag: &Tag<'_>| !is_of_another_text(tag, &byline.headline);
    let all_times = || page.survey.stated.times.iter().take(MAX_TIMES);
    let mut times = Vec::new();
    let mut of_others = Vec::new();
    for tag in all_times() {
        let Some(text) = tag.short_text(MAX_TIME_BYTES).filter(|text| !text.is_empty()) else { continue };
        if !byline.lines.iter().any(|line| line.text.contains(&text)) {
            continue;
        }
        if is_own(tag) {
            times.extend(reader.element(tag).map(|date| Time { text, date }));
        } else {
            of_others.push(text);
        }
    }
    let is_anothers = |line: &ShownLine| line.needs_a_label && of_others.iter().any(|text| line.text.contains(text));
    let mut shown = ShownDates::default();
    for line in byline.lines.iter().filter(|line| !is_anothers(line)) {
        let mut last_end = 0;
        for (bytes, date) in dates_of(line, &times, reader) {
            let (before, after) = (&line.text[last_end..bytes.start], &line.text[bytes.end..]);
            let slot = match meaning(&line.text, before, after, &line.above) {
                DateMeaning::Published => Some(&mut shown.published),
                DateMeaning::Modified => Some(&mut shown.modified),
                DateMeaning::Bare if !line.needs_a_label => Some(&mut shown.published),
                DateMeaning::Bare | DateMeaning::SomethingElse => None,
            };
            if let Some(slot) = slot {
                slot.get_or_insert(date);
            }
            last_end = bytes.end;
        }
    }
    let marked =
        || all_times().filter(|tag| is_marked_as_published(tag) && is_own(tag)).find_map(|tag| reader.element(tag));
    ShownDates { published: shown.published.or_else(marked), ..shown }
}

/// A list of posts has no date of its own, and the first under its headline is that of its newest post. The later
/// dates of a thread are never older than its first.
pub fn is_of_a_list(date: Published, page: &ReadPage<'_>, byline: &Byline, reader: DateReader) -> bool {
    let mut older = 0;
    let mut paragraphs = 0;
    for entry in page.outline.entries.iter().skip(byline.start).take(ENTRIES_OF_A_LIST) {
        paragraphs += usize::from(is_prose(entry));
        if paragraphs > 1 {
            break;
        }
        let line = entry.block.text();
        if line.len() <= MAX_LINE_BYTES
            && let Some((bytes, other)) = dates_in(line, reader.order).pop()
            && matches!(
                meaning(line, &line[..bytes.start], &line[bytes.end..], ""),
                DateMeaning::Published | DateMeaning::Bare
            )
        {
            older += usize::from(other < date.date());
            paragraphs = 0;
        }
    }
    older >= LEAST_OLDER_POSTS
}

/// Such a `<time>` needs no byline around it.
fn is_marked_as_published(tag: &Tag<'_>) -> bool {
    let heads_an_article = || {
        let mut around = tag.ancestors().take(3);
        let is_the_whole = |outer: Tag<'_>| outer.find_within(40, |inner| inner.name == "h1").is_some();
        !tag.is_in_a_sentence() && around.find(|outer| outer.name == "article").is_some_and(is_the_whole)
    };
    tag.attr("pubdate").is_some() || tag.has_word(&["published"]) || heads_an_article()
}

/// In order, and none within another. A `<time>` says more than its words, which may be "yesterday".
fn dates_of(line: &ShownLine, times: &[Time], reader: DateReader) -> Vec<(Range<usize>, Published)> {
    let mut found: Vec<(Range<usize>, Published)> = Vec::new();
    let in_words = dates_in(&line.text, reader.order);
    let of_elements = times.iter().filter_map(|time| {
        let start = line.text.find(&time.text)?;
        let bytes = start..start + time.text.len();
        // Its words may hold the label too.
        let within = in_words.iter().find(|(date, _)| bytes.contains(&date.start));
        Some((within.map_or(bytes, |(date, _)| date.clone()), time.date))
    });
    for (bytes, date) in of_elements.chain(in_words.iter().map(|(bytes, date)| (bytes.clone(), Published::Day(*date))))
    {
        if found.iter().all(|(other, _)| other.end <= bytes.start || bytes.end <= other.start) {
            found.push((bytes, date));
        }
    }
    found.sort_by_key(|(bytes, _)| bytes.start);
    found
}
