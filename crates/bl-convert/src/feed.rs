//! RSS and Atom.

use bl_document::{Block, Content, Draft, Inline, Piece, Style};
use bl_text::dates::Published;
use bl_text::feed::{self, FeedEntry, FeedText};
use bl_text::plain::from_markup;
use bl_types::{Failure, PageCause};
use jiff::tz::Offset;
use url::Url;

use crate::file::DocumentFile;

pub fn starts(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let mut tags = start.split('<');
    let is_markup = tags.next().is_some_and(|before| before.trim_start_matches('\u{feff}').trim().is_empty());
    let root = tags.find(|tag| !tag.starts_with(['?', '!'])).unwrap_or_default();
    let name = root.split(|c: char| c.is_whitespace() || c == '>').next().unwrap_or_default();
    is_markup && (matches!(name, "rss" | "feed") || name == "rdf:RDF" && root.contains("purl.org/rss"))
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    let feed = feed::parse((file.text)(), Url::parse(file.address).ok().as_ref(), usize::MAX)
        .map_err(|fault| Failure::of_page(PageCause::Damaged, format!("the feed cannot be read: {fault}")))?;
    let mut draft = Draft::default();
    let title = from_markup(&feed.title);
    if !title.is_empty() {
        draft.push(Block::heading(1, &title));
        draft.about.title = Some(title);
    }
    add_text(&mut draft, feed.description);
    for entry in feed.entries {
        add_entry(&mut draft, entry, file);
    }
    Ok(draft)
}

fn add_entry(draft: &mut Draft, entry: FeedEntry, file: &DocumentFile<'_>) {
    let link = Some(entry.link).filter(|link| link.starts_with("http"));
    let title = from_markup(&entry.title);
    let mut text = Inline::default();
    text.push(if title.is_empty() { "(no title)" } else { &title }, &Style { link, ..Style::PLAIN });
    draft.push(Content::Heading { level: 2, text });
    if let Some(date) = date_of(&entry.published, file).or_else(|| date_of(&entry.updated, file)) {
        draft.push(Block::paragraph(&date.iso()));
    }
    add_text(draft, if entry.content.text.trim().is_empty() { entry.summary } else { entry.content });
}

fn add_text(draft: &mut Draft, FeedText { text, is_plain }: FeedText) {
    if text.trim().is_empty() {
        return;
    }
    // Many feeds do not say that their HTML is HTML.
    if is_plain && !text.contains("</") {
        draft.push(Block::paragraph(text.trim()));
    } else {
        draft.pieces.push(Piece::Html(text));
    }
}

/// In UTC if its zone is known, so that entries compare.
fn date_of(written: &str, file: &DocumentFile<'_>) -> Option<Published> {
    match Published::parse(written, file.now).or_else(|| Published::parse(&as_in_mail(written), file.now))? {
        Published::Exact(time, offset) => {
            Some(Published::Exact(Offset::UTC.to_datetime(offset.to_timestamp(time).ok()?), Offset::UTC))
        }
        date => Some(date),
    }
}

/// RSS asks for the dates of mail, but feeds also write `Saturday, 10 February 2024 8:00:00 UTC`.
fn as_in_mail(written: &str) -> String {
    let without_weekday = written.split_once(',').map_or(written, |(_, rest)| rest);
    let mut words: Vec<_> = without_weekday.split_whitespace().take(5).map(str::to_owned).collect();
    if let [day, month, _year, time, ..] = &mut words[..] {
        if day.starts_with(char::is_alphabetic) {
            std::mem::swap(day, month);
        }
        *month = month.chars().take(3).collect();
        if time.find(':') == Some(1) {
            time.insert(0, '0');
        }
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_careless_date_is_read() {
        let file = DocumentFile { bytes: &[], text: &|| "", address: "", now: jiff::Timestamp::UNIX_EPOCH, ocr: None };
        for written in [
            "Saturday, 10 February 2024 8:00:00 UTC",
            "Sat, Feb 10 2024 16:00:00 +0800",
            "Mon, 10 Feb 2024 03:00:00 EST",
            "2024-02-10T09:00:00+0100",
        ] {
            assert_eq!(date_of(written, &file).expect(written).iso(), "2024-02-10T08:00:00Z");
        }
    }
}
