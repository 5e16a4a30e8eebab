//! The dates in a page's metadata and its address.

use bl_text::dates::Published;
use bl_text::html::tag::Tag;
use jiff::Timestamp;
use jiff::civil::Date;
use url::Url;

use super::written::{DayOrder, dates_in};
use crate::html::metadata::ownership::is_of_another_text;
use crate::html::metadata::page::ReadPage;

const MAX_VALUE_BYTES: usize = 100;
const MAX_ELEMENTS: usize = 20;

/// The names under which a page declares one kind of date. Those of `<meta>` tags are the ends of names, by their letters.
pub struct DateNames {
    in_meta_tags: &'static [&'static str],
    in_schema: &'static str,
}

#[rustfmt::skip]
pub const PUBLISHED: DateNames = DateNames {
    in_meta_tags: &[
        "publishedtime", "datepublished", "pubdate", "publishdate", "publisheddate", "publishtime", "publishedat",
        "publicationdate", "articlepublished", "firstpublished", "citationdate", "issued", "releasedate", "pubtime",
    ],
    in_schema: "datePublished",
};
/// These are as a rule the date of publication, but a byline knows better.
#[rustfmt::skip]
pub const CREATED: DateNames = DateNames {
    in_meta_tags: &[
        "dcdate", "dctermsdate", "sailthrudate", "articledate", "datecreated", "dctermscreated", "createat", "createdat",
        "creationdate", "citationonlinedate", "ogtime", "date",
    ],
    in_schema: "dateCreated",
};
#[rustfmt::skip]
pub const MODIFIED: DateNames = DateNames {
    in_meta_tags: &[
        "modifiedtime", "updatedtime", "modified", "modifieddate", "updatedat", "updateat", "updateddate", "lastupdated",
        "lastmod", "moddate", "dateupdate", "revised",
    ],
    in_schema: "dateModified",
};

/// Reads dates as one page writes them.
#[derive(Clone, Copy)]
pub struct DateReader {
    pub order: DayOrder,
    pub now: Timestamp,
}

impl DateReader {
    pub fn value(self, written: &str) -> Option<Published> {
        if written.len() > MAX_VALUE_BYTES {
            return None;
        }
        let as_people_write = || dates_in(written, self.order).first().map(|(_, date)| *date);
        let as_digits = || eight_digits(written.split('T').next()?);
        Published::parse(written, self.now).or_else(|| as_people_write().or_else(as_digits).map(Published::Day))
    }

    pub fn element(self, tag: &Tag<'_>) -> Option<Published> {
        let mut attributes = ["datetime", "content", "title"].into_iter().filter_map(|name| tag.attr(name));
        attributes.find_map(|written| self.value(written)).or_else(|| self.value(&tag.short_text(MAX_VALUE_BYTES)?))
    }

    /// All that the page declares under these names, the surest first. `headline` is the letters of its own.
    pub fn declared(self, page: &ReadPage<'_>, names: &DateNames, headline: &str) -> Vec<Published> {
        let mut dates = Vec::new();
        let mut metas = Vec::new();
        for (name, content) in &page.survey.stated.meta_tags {
            if content.len() <= MAX_VALUE_BYTES && content.contains(|c: char| c.is_ascii_digit()) {
                metas.push((name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), ""), *content));
            }
        }
        for ending in names.in_meta_tags {
            // Many other names end in "date".
            let is_named = |name: &str| if *ending == "date" { name == "date" } else { name.ends_with(ending) };
            dates.extend(metas.iter().filter(|(name, _)| is_named(name)).find_map(|(_, content)| self.value(content)));
        }
        dates.extend(page.data(names.in_schema).filter_map(|written| self.value(written)));
        let marked = page.survey.stated.with_property(names.in_schema).take(MAX_ELEMENTS);
        dates.extend(marked.filter(|tag| !is_of_another_text(tag, headline)).find_map(|tag| self.element(&tag)));
        dates
    }
}

/// As in `/2024/04/09/`, `/2024-04-09-ferry`, `/2024/apr/09/`, `/2024-04/09/` and `/20240409/`.
pub fn in_address(url: &Url) -> Option<Date> {
    let path = &url.path()[..url.path().floor_char_boundary(500)];
    for (at, _) in path.match_indices('/') {
        let parts: Vec<_> = path[at + 1..].splitn(4, ['/', '-', '_', '.']).collect();
        let date = match parts[..] {
            [year, month, day, ..] if year.len() == 4 && day.len() <= 2 => {
                dates_in(&format!("{year}/{month}/{day}"), DayOrder::Unknown).pop().map(|(_, date)| date)
            }
            [year, month_and_day, _, ..] if year.len() == 4 => eight_digits(&format!("{year}{month_and_day}")),
            _ => None,
        };
        // A last segment of eight digits may be any number.
        let as_a_folder = || eight_digits(path[at + 1..].split_once('/').filter(|(_, rest)| !rest.is_empty())?.0);
        if let Some(date) = date.or_else(as_a_folder) {
            return Some(date);
        }
    }
    None
}

fn eight_digits(text: &str) -> Option<Date> {
    let is_recent = text.starts_with("20") || text.starts_with("199");
    let is_digits = text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && is_recent { text.parse().ok() } else { None }
}
