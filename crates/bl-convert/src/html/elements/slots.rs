//! A shadow root is shown in place of its host's children, which appear only where its slots put them.

use std::collections::HashMap;

use bl_text::html::tag::Tag;
use ego_tree::NodeRef;
use scraper::Node;

/// The node that holds the content of its shadow root, if it has one.
pub fn shadow_root_of(host: NodeRef<'_, Node>) -> Option<NodeRef<'_, Node>> {
    let is_a_shadow_root = |child: &NodeRef<'_, Node>| {
        let template = child.value().as_element().filter(|element| element.name() == "template");
        template.is_some_and(|template| template.attr("shadowrootmode").is_some())
    };
    // The tree keeps a template's content one level down.
    host.children().find(is_a_shadow_root)?.first_child()
}

/// A host's children, by the name of the slot that each asks for.
pub struct Slots<'a>(HashMap<&'a str, Vec<NodeRef<'a, Node>>>);

impl<'a> Slots<'a> {
    pub fn of(host: NodeRef<'a, Node>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for child in host.children() {
            let name = child.value().as_element().and_then(|element| element.attr("slot"));
            by_name.entry(name.unwrap_or_default()).or_default().push(child);
        }
        Self(by_name)
    }

    /// Only the first slot of a name is filled. Empty if the slot's own content stands.
    pub fn take(&mut self, slot: &Tag<'a>) -> Vec<NodeRef<'a, Node>> {
        let is_content = |node: &NodeRef<'_, Node>| match node.value() {
            Node::Element(element) => element.name() != "template",
            other => other.as_text().is_some_and(|text| !text.trim_ascii().is_empty()),
        };
        let filling = self.0.remove(slot.attr("name").unwrap_or_default());
        filling.filter(|nodes| nodes.iter().any(is_content)).unwrap_or_default()
    }
}
