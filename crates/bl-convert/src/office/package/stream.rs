//! Reads XML within the limits, whole or as a stream of small trees.

use bl_types::{Failure, PageCause};
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::limits::{MAX_XML_DEPTH, MAX_XML_ELEMENTS, too_large};
use super::xml::Element;

impl Element {
    /// The root of `xml`, with all that it holds.
    pub fn parse(xml: &str) -> Result<Self, Failure> {
        let mut stream = XmlStream::new(xml);
        let root = stream.next_child()?.ok_or_else(|| damaged("it is empty"))?;
        stream.fill(root)
    }
}

/// For a part that may be too large for one tree, such as a sheet.
///
/// [`Self::next_child`] opens an element. The caller then takes it whole with [`Self::fill`], passes over it with
/// [`Self::skip`], or goes on to its children with [`Self::next_child`].
pub struct XmlStream<'a> {
    reader: Reader<&'a [u8]>,
    depth: usize,
}

impl<'a> XmlStream<'a> {
    pub fn new(xml: &'a str) -> Self {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { reader, depth: 0 }
    }

    /// The next child of the open element, with its attributes but no content. `None` closes the open element.
    pub fn next_child(&mut self) -> Result<Option<Element>, Failure> {
        loop {
            match self.next_event()? {
                Event::Start(start) => return Ok(Some(Element::of(&start))),
                Event::End(_) | Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Opens the next child of this name, and passes over those before it.
    pub fn next_named(&mut self, name: &str) -> Result<Option<Element>, Failure> {
        while let Some(child) = self.next_child()? {
            if child.name() == name {
                return Ok(Some(child));
            }
            self.skip()?;
        }
        Ok(None)
    }

    /// Reads the content of the element that was just opened, and closes it.
    pub fn fill(&mut self, mut element: Element) -> Result<Element, Failure> {
        let mut parents = Vec::new();
        let mut count = 0;
        loop {
            match self.next_event()? {
                Event::Start(_) if count == MAX_XML_ELEMENTS => {
                    return Err(too_large(&format!("a part has over {MAX_XML_ELEMENTS} elements")));
                }
                Event::Start(start) => {
                    count += 1;
                    parents.push(std::mem::replace(&mut element, Element::of(&start)));
                }
                Event::End(_) | Event::Eof => {
                    let Some(parent) = parents.pop() else { return Ok(element) };
                    let child = std::mem::replace(&mut element, parent);
                    element.add_child(child);
                }
                Event::Text(text) => element.add_text(&text.xml10_content()),
                Event::CData(text) => element.add_text(&text),
                Event::GeneralRef(name) => element.add_text(&decode_html_entities(&format!("&{};", &*name))),
                _ => {}
            }
        }
    }

    /// Passes over the rest of the open element, and closes it.
    pub fn skip(&mut self) -> Result<(), Failure> {
        let depth = self.depth;
        while depth > 0 && self.depth >= depth {
            self.next_event()?;
        }
        Ok(())
    }

    fn next_event(&mut self) -> Result<Event<'a>, Failure> {
        let event = self.reader.read_event().map_err(|fault| damaged(&fault.to_string()))?;
        match event {
            Event::Start(_) if self.depth == MAX_XML_DEPTH => {
                return Err(too_large(&format!("its elements are nested over {MAX_XML_DEPTH} deep")));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => return Err(damaged("it is cut short")),
            _ => {}
        }
        Ok(event)
    }
}

fn damaged(fault: &str) -> Failure {
    Failure::of_page(PageCause::Damaged, format!("the document's XML is broken: {fault}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_gives_one_row_at_a_time() {
        let xml =
            r#"<s><cols><c/></cols><x:data><row id="1" r:id="a&amp;b"><v>1 &lt; &#50;</v></row><row/></x:data></s>"#;
        let mut stream = XmlStream::new(xml);
        stream.next_child().unwrap();
        stream.next_named("data").unwrap().unwrap();
        let row = stream.next_child().unwrap().unwrap();
        let row = stream.fill(row).unwrap();
        assert_eq!((row.number("id"), row.prefixed_attr("id"), &*row.text()), (Some(1), Some("a&b"), "1 < 2"));
        assert!(stream.next_named("other").unwrap().is_none());
    }

    #[test]
    fn xml_that_is_cut_or_nested_without_end_is_refused() {
        assert!(Element::parse("<a><b>text").unwrap_err().reason.contains("cut short"));
        assert!(Element::parse(&"<a>".repeat(10_000)).unwrap_err().reason.contains("nested"));
    }
}
