//! RSS and Atom, both as a source's results and as a page.

use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use url::Url;

use crate::plain::excerpt;

const MAX_DEPTH: usize = 500;
/// Each entry's link may repeat its base.
const MAX_BASE_BYTES: usize = 2048;
const NO_FEED: &str = "its elements are not a feed's";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FeedKind {
    #[default]
    Rss,
    /// RSS 1.0, whose items stand beside its channel.
    Rdf,
    Atom,
}

/// What the feed lacks is empty.
#[derive(Default)]
pub struct Feed {
    pub kind: FeedKind,
    pub title: String,
    pub description: FeedText,
    /// How many matches there are, if it answers a search.
    pub total: String,
    pub entries: Vec<FeedEntry>,
}

#[derive(Default)]
pub struct FeedEntry {
    pub id: String,
    pub link: String,
    pub title: String,
    pub summary: FeedText,
    pub content: FeedText,
    pub published: String,
    pub updated: String,
}

#[derive(Default)]
pub struct FeedText {
    pub text: String,
    /// The feed says that it is no HTML.
    pub is_plain: bool,
}

/// Relative links start from `address`. A feed that is cut short or has too many entries fails, with the reason.
pub fn parse(xml: &str, address: Option<&Url>, max_entries: usize) -> Result<Feed, String> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    let mut parser = FeedParser { reader, feed: Feed::default(), max_entries, has_channel: false, has_strays: false };
    let root = parser.next_child()?.ok_or(NO_FEED)?;
    parser.feed.kind = match root.name().as_ref() {
        "rss" => FeedKind::Rss,
        "rdf:RDF" => FeedKind::Rdf,
        "feed" => FeedKind::Atom,
        _ => return Err(NO_FEED.into()),
    };
    parser.has_channel = parser.feed.kind == FeedKind::Atom;
    parser.read_list(base_of(&root, address).as_ref())?;
    // Entries in an unknown place must not pass for none.
    if !parser.has_channel || parser.has_strays && parser.feed.entries.is_empty() {
        return Err(NO_FEED.into());
    }
    Ok(parser.feed)
}

struct FeedParser<'a> {
    reader: Reader<&'a [u8]>,
    feed: Feed,
    max_entries: usize,
    has_channel: bool,
    /// Some entry stands within another element.
    has_strays: bool,
}

/// How the content of an element is taken.
#[derive(Clone, Copy, PartialEq)]
enum Inner {
    Text,
    /// HTML that is escaped, or that carelessly is not.
    Html,
    Xhtml,
}

impl<'a> FeedParser<'a> {
    /// Reads the root or its channel.
    fn read_list(&mut self, base: Option<&Url>) -> Result<(), String> {
        while let Some(tag) = self.next_child()? {
            match tag.name().as_ref() {
                "channel" if !self.has_channel => {
                    self.has_channel = true;
                    self.read_list(base_of(&tag, base).as_ref())?;
                }
                "item" | "entry" if self.feed.entries.len() == self.max_entries => return Err(NO_FEED.into()),
                "item" | "entry" => {
                    let entry = self.read_entry(base_of(&tag, base).as_ref())?;
                    self.feed.entries.push(entry);
                }
                "title" => self.feed.title = self.inner(Inner::Text)?,
                "description" | "subtitle" => self.feed.description = self.feed_text(&tag)?,
                name if name.ends_with(":totalResults") => self.feed.total = self.inner(Inner::Text)?,
                _ => self.skip()?,
            }
        }
        Ok(())
    }

    fn read_entry(&mut self, base: Option<&Url>) -> Result<FeedEntry, String> {
        let mut entry = FeedEntry::default();
        while let Some(tag) = self.next_child()? {
            match tag.name().as_ref() {
                "id" => entry.id = self.inner(Inner::Text)?,
                "link" if entry.link.is_empty() => entry.link = self.link(&tag, base)?,
                "title" => entry.title = self.inner(Inner::Text)?,
                "description" | "summary" => entry.summary = self.feed_text(&tag)?,
                "dc:description" if entry.summary.text.is_empty() => entry.summary = self.feed_text(&tag)?,
                "content" => entry.content = self.feed_text(&tag)?,
                name if name.ends_with(":encoded") => entry.content.text = self.inner(Inner::Html)?,
                "pubDate" | "published" => entry.published = self.inner(Inner::Text)?,
                "dc:date" if entry.published.is_empty() => entry.published = self.inner(Inner::Text)?,
                name if name == "updated" || name.ends_with(":updated") => entry.updated = self.inner(Inner::Text)?,
                _ => self.skip()?,
            }
        }
        Ok(entry)
    }

    /// Empty if it leads to something other than the entry's own page.
    fn link(&mut self, tag: &BytesStart<'_>, base: Option<&Url>) -> Result<String, String> {
        let text = self.inner(Inner::Text)?;
        let link = attribute(tag, "href").unwrap_or(text);
        if link.trim().is_empty() || attribute(tag, "rel").is_some_and(|relation| relation != "alternate") {
            return Ok(String::new());
        }
        let resolved = base_of(tag, base).and_then(|base| base.join(&link).ok());
        Ok(resolved.map_or(link, String::from))
    }

    fn feed_text(&mut self, tag: &BytesStart<'_>) -> Result<FeedText, String> {
        let (inner, is_plain) = match attribute(tag, "type").as_deref() {
            Some("xhtml" | "application/xhtml+xml") => (Inner::Xhtml, false),
            Some(kind) => (Inner::Html, matches!(kind, "text" | "text/plain")),
            None => (Inner::Html, self.feed.kind != FeedKind::Rss),
        };
        Ok(FeedText { text: self.inner(inner)?, is_plain })
    }

    /// `None` at the end of the element that is open.
    fn next_child(&mut self) -> Result<Option<BytesStart<'a>>, String> {
        loop {
            match self.next_event()? {
                Event::Start(tag) => {
                    // Within the list, `<a/>` is `<a></a>`. A list that is written so is taken as missing.
                    self.reader.config_mut().expand_empty_elements |= tag.name().as_ref() != "rss";
                    return Ok(Some(tag));
                }
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    fn skip(&mut self) -> Result<(), String> {
        self.inner(Inner::Text).map(drop)
    }

    /// All up to the end of the element that is open.
    fn inner(&mut self, inner: Inner) -> Result<String, String> {
        let mut text = String::new();
        let mut depth = 0;
        loop {
            match self.next_event()? {
                Event::Start(_) if depth == MAX_DEPTH => return Err(NO_FEED.into()),
                Event::Start(tag) => {
                    depth += 1;
                    self.has_strays |= matches!(tag.name().as_ref(), "item" | "entry");
                    if inner != Inner::Text {
                        text.extend(["<", &*tag, ">"]);
                    }
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(tag) => {
                    depth -= 1;
                    // In HTML, `</br>` is a second break.
                    if inner != Inner::Text && tag.name().as_ref() != "br" {
                        text.extend(["</", tag.name().as_ref(), ">"]);
                    }
                }
                Event::Text(part) => text.push_str(&part),
                Event::CData(part) => text.push_str(&part),
                Event::GeneralRef(name) if inner == Inner::Xhtml => text.extend(["&", &*name, ";"]),
                Event::GeneralRef(name) => text.push_str(&decode_html_entities(&format!("&{};", &*name))),
                _ => {}
            }
        }
    }

    fn next_event(&mut self) -> Result<Event<'a>, String> {
        match self.reader.read_event() {
            Ok(Event::Eof) => Err("it ends too soon".into()),
            Ok(event) => Ok(event),
            Err(error) => Err(excerpt(&error.to_string(), 80)),
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(decode_html_entities(&attribute.value).into_owned())
}

fn base_of(tag: &BytesStart<'_>, outer: Option<&Url>) -> Option<Url> {
    let own = attribute(tag, "xml:base").and_then(|base| Url::options().base_url(outer).parse(&base).ok());
    own.filter(|own| own.as_str().len() <= MAX_BASE_BYTES).or_else(|| outer.cloned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const ATOM: &str = r#"<feed xml:base="/news/"><title>Harbour</title><entry><title>Tides &amp; locks</title>
        <link rel="replies" href="talk"/><link href="1?a=1&amp;b=2"/><source><title>Other</title></source>
        <summary>1 &lt; 2</summary><content type="xhtml"><p>1 &lt; 2<br/></p></content></entry></feed>"#;

    #[test]
    fn an_entry_has_its_own_link_title_and_texts() {
        let feed = parse(ATOM, Url::parse("https://a.test/feed").ok().as_ref(), 9).unwrap();
        let entry = &feed.entries[0];
        assert_eq!([&entry.link, &entry.title], ["https://a.test/news/1?a=1&b=2", "Tides & locks"]);
        assert_eq!((&*entry.summary.text, entry.summary.is_plain), ("1 < 2", true));
        assert_eq!((&*entry.content.text, entry.content.is_plain), ("<p>1 &lt; 2<br></p>", false));
    }

    #[test]
    fn items_may_stand_beside_the_channel() {
        let item = "<item><dc:date>2024-02-10</dc:date><content:encoded>&lt;p>Noon</content:encoded></item>";
        let feed =
            parse(&format!("<rdf:RDF><channel><title>Harbour</title></channel>{item}</rdf:RDF>"), None, 9).unwrap();
        let entry = &feed.entries[0];
        assert_eq!([&feed.title, &entry.published, &entry.content.text], ["Harbour", "2024-02-10", "<p>Noon"]);
    }

    #[test]
    fn a_feed_that_is_cut_short_or_misshapen_fails() {
        for end in 0..ATOM.len() {
            assert!(parse(&ATOM[..end], None, 9).is_err(), "{end}");
        }
        for xml in [
            "<html></html>",
            "<rss><channel/></rss>",
            "<rss><channel><list><item/></list></channel></rss>",
            "<rss><channel><item/><item/></channel></rss>",
        ] {
            assert!(parse(xml, None, 1).is_err(), "{xml}");
        }
        assert!(parse("<rss><channel></channel></rss>", None, 1).unwrap().entries.is_empty());
    }
}
