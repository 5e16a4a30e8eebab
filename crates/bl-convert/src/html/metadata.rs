//! What a page declares about itself. A date anywhere else, in its text or its code, may be any date.

use bl_text::dates::Published;
use bl_text::plain::one_line;
use jiff::Timestamp;

use crate::html::survey::Survey;

#[rustfmt::skip]
const DATE_NAMES: [&str; 12] = [
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished", "pubdate", "publishdate",
    "publish_date", "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "date",
];

pub fn title(survey: &Survey<'_>) -> Option<String> {
    let titles = [
        survey.title.map(|title| title.raw_text()),
        survey.meta("og:title").map(str::to_owned),
        survey.first_heading.and_then(|heading| heading.short_text(2000)),
    ];
    titles.into_iter().flatten().map(|title| one_line(&title)).find(|title| !title.is_empty())
}

pub fn published(survey: &Survey<'_>, now: Timestamp) -> Option<String> {
    let in_meta_tags = DATE_NAMES.iter().filter_map(|name| survey.meta(name));
    let in_linked_data = survey.linked_data.iter().filter_map(|thing| thing["datePublished"].as_str());
    let mut dates = in_meta_tags.chain(in_linked_data).chain(survey.published_time);
    dates.find_map(|date| Published::parse(date, now)).map(Published::iso)
}
