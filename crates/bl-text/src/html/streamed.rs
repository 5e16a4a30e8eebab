//! React sends a slow part of a page last, in a hidden element, and a script moves it to its placeholder. So do we.

use std::collections::HashMap;

use ego_tree::{NodeId, NodeRef, Tree};
use scraper::Node;

/// Returns how deep the tree then is, or 0 if nothing was moved.
pub fn put_in_place(tree: &mut Tree<Node>) -> usize {
    let parts = parts_by_placeholder(tree);
    if parts.is_empty() {
        return 0;
    }
    for (placeholder, end) in stand_ins(tree) {
        if parts.contains_key(&placeholder) {
            remove_stand_in(tree, placeholder, end);
        }
    }
    // With every part out of the tree, none can be put within itself.
    for part in parts.values() {
        detach(tree, *part);
    }
    let mut deepest = 0;
    let mut waiting = vec![(tree.root().id(), 0)];
    while let Some((id, depth)) = waiting.pop() {
        deepest = deepest.max(depth);
        let Some(part) = parts.get(&id) else {
            waiting.extend(children(tree, id).map(|child| (child, depth + 1)));
            continue;
        };
        for child in Vec::from_iter(children(tree, *part)) {
            if let Some(mut placeholder) = tree.get_mut(id) {
                placeholder.insert_id_before(child);
                waiting.push((child, depth));
            }
        }
    }
    deepest
}

/// The part `S:1f` belongs at `B:1f` or `P:1f`. An app may put a prefix before both.
fn parts_by_placeholder(tree: &Tree<Node>) -> HashMap<NodeId, NodeId> {
    let elements = || tree.nodes().filter_map(|node| Some((node.id(), node.value().as_element()?)));
    let mut placeholders = HashMap::new();
    for (node, template) in elements().filter(|(_, element)| element.name() == "template") {
        if let Some(key) = template.id().and_then(|id| id.rsplit_once("B:").or(id.rsplit_once("P:"))) {
            placeholders.insert(key, node);
        }
    }
    let mut parts = HashMap::new();
    for (node, element) in elements().filter(|(_, element)| !matches!(element.name(), "html" | "body")) {
        if placeholders.is_empty() {
            break;
        }
        if let Some(placeholder) = element.id().and_then(|id| placeholders.remove(&id.rsplit_once("S:")?)) {
            parts.insert(placeholder, node);
        }
    }
    parts
}

/// Each placeholder that something such as "Loading…" follows, and the comment that ends that.
fn stand_ins(tree: &Tree<Node>) -> Vec<(NodeId, NodeId)> {
    let mut found = Vec::new();
    let mut open: Vec<NodeRef<'_, Node>> = Vec::new();
    for node in tree.root().descendants() {
        match mark(node) {
            Some("/$") => {
                if let Some(start) = open.pop_if(|start| start.parent() == node.parent())
                    && mark(start) == Some("$?")
                    && let Some(placeholder) = start.next_sibling()
                {
                    found.push((placeholder.id(), node.id()));
                }
            }
            Some(_) => open.push(node),
            None => {}
        }
    }
    found
}

fn remove_stand_in(tree: &mut Tree<Node>, placeholder: NodeId, end: NodeId) {
    while let Some(next) = tree.get(placeholder).and_then(|node| node.next_sibling()).map(|next| next.id())
        && next != end
    {
        detach(tree, next);
    }
}

fn mark(node: NodeRef<'_, Node>) -> Option<&str> {
    node.value().as_comment().map(|comment| &**comment)
}

fn children(tree: &Tree<Node>, parent: NodeId) -> impl Iterator<Item = NodeId> {
    tree.get(parent).into_iter().flat_map(|parent| parent.children()).map(|child| child.id())
}

fn detach(tree: &mut Tree<Node>, id: NodeId) {
    if let Some(mut node) = tree.get_mut(id) {
        node.detach();
    }
}
