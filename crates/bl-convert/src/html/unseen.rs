//! The parts of a page that no reader sees, and its text without them.

use bl_text::html::tag::Tag;
use bl_text::html::{self, Visit, hidden};
use ego_tree::{NodeId, NodeRef};
use rustc_hash::FxHashSet;
use scraper::Node;

const MAX_MENU_DEPTH: usize = 12;

#[derive(Default)]
pub struct Unseen {
    /// All within them is hidden too.
    pub elements: FxHashSet<NodeId>,
    /// The elements whose own text is hidden, though that of a child may show.
    pub texts: FxHashSet<NodeId>,
}

impl Unseen {
    pub fn hides(&self, tag: &Tag<'_>) -> bool {
        self.elements.contains(&tag.element.id())
    }

    pub fn hides_own_text(&self, tag: &Tag<'_>) -> bool {
        self.texts.contains(&tag.element.id())
    }

    pub fn hides_text(&self, text: NodeRef<'_, Node>) -> bool {
        text.parent().is_some_and(|parent| self.texts.contains(&parent.id()))
    }

    /// Whether it is hidden, or lies in something that is.
    pub fn covers(&self, tag: &Tag<'_>) -> bool {
        self.hides(tag) || tag.element.ancestors().any(|outer| self.elements.contains(&outer.id()))
    }

    /// A menu is often hidden until a click, by means that we cannot see.
    pub fn hides_link(&self, link: &Tag<'_>) -> bool {
        let is_a_menu = |outer: Tag<'_>| {
            matches!(outer.name, "nav" | "header" | "li") || outer.has_word(&["nav", "menu", "dropdown"])
        };
        self.covers(link) && !link.ancestors().take(MAX_MENU_DEPTH).any(is_a_menu)
    }

    /// As [`html::walk`], but over what is seen below `root`.
    pub fn walk<'a>(&self, root: &Tag<'a>, mut visit: impl FnMut(Visit<'a>) -> bool) {
        let mut open = Vec::new();
        html::walk(root.element, |step| match step {
            Visit::Enter(element) => {
                let is_entered = (element == root.element || !self.elements.contains(&element.id())) && visit(step);
                open.extend(is_entered.then(|| element.id()));
                is_entered
            }
            Visit::Leave(_) => {
                open.pop();
                visit(step)
            }
            Visit::Text(text) => {
                let is_hidden = open.last().is_some_and(|parent| self.texts.contains(parent));
                is_hidden && !text.trim_ascii().is_empty() || visit(step)
            }
        });
    }

    /// What is seen of its first elements. The bound keeps nested calls linear.
    pub fn start_of_text(&self, tag: &Tag<'_>) -> String {
        const MOST_ELEMENTS: usize = 60;
        let mut text = String::new();
        let mut elements = 0;
        self.walk(tag, |visit| match visit {
            Visit::Enter(element) => {
                elements += 1;
                elements <= MOST_ELEMENTS && !hidden::has_no_text(element.value().name())
            }
            Visit::Text(part) if elements <= MOST_ELEMENTS => {
                text.push_str(part);
                true
            }
            _ => true,
        });
        text
    }
}
