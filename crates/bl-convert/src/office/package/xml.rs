//! XML as a tree, or as a stream of small trees.
//!
//! Names are compared without their prefixes. So strict and transitional files read alike, whatever a program calls
//! their namespaces.

use std::borrow::Cow;
use std::str::FromStr;

use bl_types::{Failure, PageCause};
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::limits::{MAX_XML_DEPTH, MAX_XML_ELEMENTS, too_large};

/// XML cannot hold this character.
const SEPARATOR: char = '\0';

#[derive(Clone, Debug, Default)]
pub struct Element {
    /// Its name, then each attribute's name and value, with a separator before each. One string is one allocation.
    tag: String,
    name_bytes: usize,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Element(Element),
    Text(String),
}

impl Element {
    /// The root of `xml`, with all that it holds.
    pub fn parse(xml: &str) -> Result<Self, Failure> {
        let mut stream = XmlStream::new(xml);
        let root = stream.next_child()?.ok_or_else(|| damaged("it is empty"))?;
        stream.fill(root)
    }

    pub fn name(&self) -> &str {
        &self.tag[..self.name_bytes]
    }

    /// The first of this name, with any prefix or none.
    pub fn attr(&self, name: &str) -> Option<&str> {
        self.attributes().find(|(key, _)| *key == name || is_prefixed(key, name)).map(|(_, value)| value)
    }

    /// For `r:id`, which may stand beside a plain `id`.
    pub fn prefixed_attr(&self, name: &str) -> Option<&str> {
        self.attributes().find(|(key, _)| is_prefixed(key, name)).map(|(_, value)| value)
    }

    pub fn number<T: FromStr>(&self, attribute: &str) -> Option<T> {
        self.attr(attribute)?.trim().parse().ok()
    }

    /// `None` if the attribute is absent.
    pub fn flag(&self, attribute: &str) -> Option<bool> {
        self.attr(attribute).map(|value| !matches!(value, "0" | "false" | "off" | "none"))
    }

    /// The attribute `val` of this child, which is how Office writes most properties.
    pub fn value_of(&self, child: &str) -> Option<&str> {
        self.child(child)?.attr("val")
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| if let Node::Element(child) = node { Some(child) } else { None })
    }

    pub fn children_named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children().find(|child| child.name() == name)
    }

    /// A child, that child's child, and so on.
    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |element, name| element.child(name))
    }

    /// The first of this name at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children().find_map(|child| if child.name() == name { Some(child) } else { child.find(name) })
    }

    /// All of this name at any depth, but none that lies in another.
    pub fn find_all(&self, name: &str) -> Vec<&Self> {
        let mut found = Vec::new();
        for child in self.children() {
            if child.name() == name {
                found.push(child);
            } else {
                found.append(&mut child.find_all(name));
            }
        }
        found
    }

    /// All the text within it.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.nodes[..] {
            [Node::Text(text)] => text.into(),
            nodes => nodes.iter().map(Node::text).collect::<String>().into(),
        }
    }

    fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut fields = self.tag[self.name_bytes..].split(SEPARATOR).skip(1);
        std::iter::from_fn(move || fields.next().zip(fields.next()))
    }

    fn of(start: &BytesStart<'_>) -> Self {
        let mut tag = String::with_capacity(start.len());
        tag.push_str(start.local_name().into_inner());
        let name_bytes = tag.len();
        for attribute in start.attributes().with_checks(false).map_while(Result::ok) {
            if attribute.key.as_namespace_binding().is_none() {
                tag.push(SEPARATOR);
                tag.push_str(attribute.key.into_inner());
                tag.push(SEPARATOR);
                tag.push_str(unescape(&attribute.value).as_deref().unwrap_or(&attribute.value));
            }
        }
        Self { tag, name_bytes, nodes: Vec::new() }
    }

    fn add_text(&mut self, text: &str) {
        match self.nodes.last_mut() {
            Some(Node::Text(before)) => before.push_str(text),
            _ => self.nodes.push(Node::Text(text.to_owned())),
        }
    }

    /// Office writes a new kind of content twice, the second time for older programs. Only the first is kept.
    fn add_child(&mut self, child: Self) {
        if child.name() != "AlternateContent" {
            return self.nodes.push(Node::Element(child));
        }
        if let Some(Node::Element(first)) = child.nodes.into_iter().find(|node| matches!(node, Node::Element(_))) {
            self.nodes.extend(first.nodes);
        }
    }
}

impl Node {
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Element(element) => element.text(),
            Self::Text(text) => text.into(),
        }
    }
}

fn is_prefixed(key: &str, name: &str) -> bool {
    key.strip_suffix(name).is_some_and(|prefix| prefix.ends_with(':'))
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
                    element.nodes.shrink_to_fit();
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
