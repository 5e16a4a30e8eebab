//! Whether an element is a block, a label or a container.

use bl_document::Container;
use bl_text::html;
use bl_text::html::tag::Tag;

use super::table;
use crate::html::elements::tabs;

pub fn is_block(tag: &Tag<'_>) -> bool {
    let by_name = match tag.name {
        "html" | "body" | "center" | "fieldset" | "legend" | "menu" | "xmp" | "listing" | "dialog" | "textarea" => true,
        "label" => tabs::is_tab(tag),
        "span" => tag.is_styled("display", &["block"]),
        name => html::is_block(name),
    };
    by_name || tag.role == "tabpanel" || table::name_by_role(tag) != tag.name || tag.attr("data-as") == Some("p")
}

pub fn is_label_of_its_parent(tag: &Tag<'_>) -> bool {
    match tag.name {
        "summary" | "caption" => true,
        "h2" | "h3" | "h4" | "h5" => {
            tag.previous_sibling().is_none() && tag.parent().is_some_and(|parent| is_a_note(&parent))
        }
        _ => false,
    }
}

/// A box such as "Note" or "Warning", whose heading is over the box alone.
fn is_a_note(tag: &Tag<'_>) -> bool {
    #[rustfmt::skip]
    const CLASSES: [&str; 11] =
        ["note", "footnote", "admonition", "callout", "warning", "caution", "danger", "tip", "important", "alert", "notice"];
    matches!(tag.name, "div" | "aside") && tag.has_class(&CLASSES)
}

pub fn container(tag: &Tag<'_>, has_label: bool) -> Option<Container> {
    match tag.name {
        "li" => Some(Container::Item),
        "blockquote" => Some(Container::Quote),
        "dd" => Some(Container::Definition),
        _ => has_label.then_some(Container::Definition),
    }
}
