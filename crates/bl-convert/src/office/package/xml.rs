//! XML as a tree.
//!
//! Names are compared without their prefixes. So strict and transitional files read alike, whatever a program calls
//! their namespaces.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;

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

    pub(super) fn of(start: &BytesStart<'_>) -> Self {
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

    pub(super) fn add_text(&mut self, text: &str) {
        match self.nodes.last_mut() {
            Some(Node::Text(before)) => before.push_str(text),
            _ => self.nodes.push(Node::Text(text.to_owned())),
        }
    }

    /// Office writes a new kind of content twice, the second time for older programs. Only the first is kept.
    pub(super) fn add_child(&mut self, mut child: Self) {
        child.nodes.shrink_to_fit();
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
