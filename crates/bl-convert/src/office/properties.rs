//! What a file says of itself, without what its program or its template filled in.

use bl_document::About;
use bl_text::dates::Published;
use bl_text::plain::one_line;
use jiff::Timestamp;
use jiff::tz::Offset;

use super::package::{Element, Package, Relationships};

/// Compared in lower case, and without a number at their end.
const DEFAULT_TITLES: &str = "untitled|untitled document|unknown|title|document|word document|presentation|slide|book|\
    no slide title|powerpoint presentation|powerpoint-präsentation|présentation powerpoint|presentación de powerpoint|\
    apresentação do powerpoint|presentazione standard di powerpoint|презентация powerpoint|folie|diapositiva|diapositive|\
    слайд|powerpoint 演示文稿|powerpoint 簡報|powerpoint プレゼンテーション|幻灯片|投影片|スライド|演示文稿|无标题|附件";
const DEFAULT_AUTHORS: &str = "unknown|author|user|admin|administrator|owner|pc|windows user|microsoft office user|\
    microsoft|un-named|openpyxl|apache poi|python-docx|微软用户|windows 用户|作者";
const FILE_ENDINGS: [&str; 9] = [".doc", ".docx", ".dot", ".dotx", ".ppt", ".pptx", ".xls", ".xlsx", ".rtf"];
/// When the blank files of Office, and of the libraries that write its formats, were made. Their copies keep the date.
const TEMPLATE_TIMES: [&str; 9] = [
    "1996-10-14T23:33",
    "1996-12-17T01:32",
    "2006-08-16T00:00",
    "2006-09-13T11:21",
    "2006-09-16T00:00",
    "2013-01-27T09:1",
    "2013-12-23T23:15",
    "2015-06-05T18:17",
    "2015-06-05T18:19",
];
/// Programs write a date around 1980, or before it, for "unknown".
const FIRST_REAL_YEAR: i16 = 1985;

/// For an Office or OpenDocument file. Properties that cannot be read are none, as no text is lost with them.
pub fn of_package(package: &Package<'_>, now: Timestamp) -> About {
    let core = Relationships::of(package, "").and_then(|all| all.xml_of_kind(package, "core-properties"));
    let open = package.xml_if_any("meta.xml").unwrap_or_default();
    let (fields, [author, created, modified]) = match open.child("meta") {
        Some(meta) => (meta, ["initial-creator", "creation-date", "date"]),
        None => (&core.unwrap_or_default(), ["creator", "created", "modified"]),
    };
    let [title, author, created, modified] = ["title", author, created, modified].map(|name| text_of(fields, name));
    About { language: language_of(fields), ..Stated { title, author, created, modified }.about(now) }
}

/// A file's properties as it states them, with its times as in ISO 8601.
#[derive(Default)]
pub struct Stated {
    pub title: Option<String>,
    pub author: Option<String>,
    pub created: Option<String>,
    pub modified: Option<String>,
}

impl Stated {
    pub fn about(self, now: Timestamp) -> About {
        let real_time = |time: Option<String>| real_date(&time.filter(|time| !is_a_templates(time))?, now);
        let is_from_template = self.created.as_deref().is_some_and(is_a_templates);
        let [title, author] = [self.title, self.author].map(|text| text.as_deref().map(one_line));
        About {
            title: title.filter(|title| is_real_title(title)),
            author: author.filter(|name| !is_from_template && !is_among(name, DEFAULT_AUTHORS)),
            published_at: real_time(self.created),
            modified_at: real_time(self.modified),
            ..About::default()
        }
    }
}

/// From an EPUB's `metadata`.
pub fn of_book(metadata: &Element, now: Timestamp) -> About {
    let authors = metadata.find_all("creator").into_iter().map(|name| one_line(&name.text()));
    let authors: Vec<_> = authors.filter(|name| !is_among(name, DEFAULT_AUTHORS)).collect();
    let is_publication = |date: &&Element| date.attr("event").is_none_or(|event| event.ends_with("publication"));
    let published = metadata.find_all("date").into_iter().find(is_publication);
    let modified = metadata.children_named("meta").find(|meta| meta.attr("property") == Some("dcterms:modified"));
    About {
        title: text_of(metadata, "title").filter(|title| is_real_title(title)),
        author: Some(authors.join(", ")).filter(|names| !names.is_empty()),
        language: language_of(metadata),
        published_at: published.and_then(|date| Published::parse(&date.text(), now)).map(Published::iso),
        modified_at: modified.and_then(|date| real_date(&date.text(), now)),
        ..About::default()
    }
}

fn text_of(fields: &Element, name: &str) -> Option<String> {
    fields.find(name).map(|field| one_line(&field.text())).filter(|text| !text.is_empty())
}

fn language_of(fields: &Element) -> Option<String> {
    let tag = text_of(fields, "language")?.replace('_', "-");
    let is_tag = tag.len() <= 20 && tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let first = tag.split('-').next().unwrap_or_default();
    (is_tag && matches!(first.len(), 2 | 3) && !first.eq_ignore_ascii_case("und")).then_some(tag)
}

fn is_real_title(title: &str) -> bool {
    let is_file = FILE_ENDINGS.iter().any(|ending| title.to_lowercase().ends_with(ending));
    !is_file && !title.starts_with("Microsoft Word - ") && !is_among(title, DEFAULT_TITLES)
}

fn is_among(text: &str, defaults: &str) -> bool {
    let text = text.to_lowercase();
    let words = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    !text.contains(char::is_alphanumeric) || defaults.split('|').any(|default| default == words)
}

fn is_a_templates(time: &str) -> bool {
    TEMPLATE_TIMES.iter().any(|start| time.starts_with(start))
}

fn real_date(time: &str, now: Timestamp) -> Option<String> {
    let date = Published::parse(time, now)?;
    let latest_today = Offset::MAX.to_datetime(now).date();
    (date.date().year() >= FIRST_REAL_YEAR && date.date() <= latest_today).then(|| date.iso())
}
