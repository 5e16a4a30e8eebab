//! Walks a page, and turns all that a reader would see into blocks.

mod blocks;
mod line;
mod table;

use std::collections::HashSet;

use bl_document::{Container, Marker};
use bl_text::html::hidden::{self, Visibility};
use bl_text::html::tag::Tag;
use bl_text::html::{self, HtmlPage};
use bl_types::{Failure, PageCause};
use ego_tree::{NodeId, NodeRef};
use scraper::{ElementRef, Node};

use self::blocks::{Blocks, Setting};
use self::table::TableCells;
use crate::html::elements::{code, formula, frames, marks, streamed, tabs};
use crate::html::outline::{Area, Outline};
use crate::html::survey::Survey;

/// The tree has a limit of its own, but streamed parts can be chained to any depth.
const MAX_DEPTH: usize = 600;

pub fn read(page: &HtmlPage, survey: &Survey<'_>) -> Result<Outline, Failure> {
    let mut reader = PageReader {
        survey,
        blocks: Blocks::default(),
        next_number: None,
        table: TableCells::default(),
        placed: HashSet::new(),
        depth: 0,
        is_too_deep: false,
    };
    reader.element(Tag::of(page.root()));
    if reader.is_too_deep {
        return Err(Failure::of_page(
            PageCause::TooLarge,
            format!("the page is nested more than {MAX_DEPTH} levels deep"),
        ));
    }
    Ok(reader.blocks.finish(&Tag::of(page.root())))
}

struct PageReader<'a> {
    survey: &'a Survey<'a>,
    blocks: Blocks,
    /// Of the innermost list, if that has numbers.
    next_number: Option<u32>,
    /// Of the innermost table.
    table: TableCells,
    /// The streamed parts that have been read.
    placed: HashSet<NodeId>,
    depth: usize,
    is_too_deep: bool,
}

impl<'a> PageReader<'a> {
    fn children(&mut self, parent: NodeRef<'a, Node>) {
        if self.depth == MAX_DEPTH {
            self.is_too_deep = true;
            return;
        }
        self.depth += 1;
        let mut next = parent.first_child();
        while let Some(mut node) = next {
            if let Node::Text(text) = node.value() {
                self.text(text);
            } else if let Some(tag) = ElementRef::wrap(node).map(Tag::of) {
                match self.survey.streamed.get(tag.id) {
                    Some(part) if self.placed.insert(part.id()) => {
                        self.children(**part);
                        node = streamed::end_of_stand_in(node);
                    }
                    _ => self.element(tag),
                }
            }
            next = node.next_sibling();
        }
        self.depth -= 1;
    }

    fn text(&mut self, mut text: &str) {
        while self.survey.typesets_formulas
            && !self.blocks.setting.style.code
            && let Some((before, formula, after)) = formula::first_in(text)
        {
            self.blocks.add_text(before);
            self.blocks.add_formula(formula);
            text = after;
        }
        self.blocks.add_text(text);
    }

    fn element(&mut self, tag: Tag<'a>) {
        self.blocks.markup.count(&tag);
        // A formula comes first, as its source is in a script or is hidden from the eye.
        if let Some(formula) = formula::of(&tag) {
            if hidden::visibility(&tag, &self.survey.style_sheet) != Visibility::Hidden {
                self.blocks.add_formula(formula);
            }
            return;
        }
        if let Some(word) = marks::word_for_picture(&tag) {
            return self.blocks.add_text(&word);
        }
        if tag.name == "template" && tag.attr("shadowrootmode").is_some() {
            // The tree keeps a template's content one level down.
            return self.children(tag.element.first_child().unwrap_or(*tag.element));
        }
        if self.is_left_out(&tag) {
            return;
        }
        if let Some(gap) = self.survey.tabs.gap_at(&tag).or_else(|| frames::gap_at(&tag)) {
            self.blocks.gap = Some(gap);
        }
        if tag.name == "iframe" {
            return;
        }
        let is_block = is_block(&tag) && tag.name != "br" && !(tag.name == "button" && tag.is_in_a_sentence());
        // A heading or a term stays one line, whatever it is built of.
        let is_held_together = self.blocks.setting.heading_level.is_some() || self.blocks.setting.is_term;
        if is_block && !(is_held_together && matches!(tag.name, "div" | "button" | "span")) {
            self.block(&tag);
        } else if is_block {
            self.blocks.line.add_space();
            self.inline(&tag);
            self.blocks.line.add_space();
        } else {
            self.inline(&tag);
        }
    }

    fn is_left_out(&self, tag: &Tag<'_>) -> bool {
        let tabs = &self.survey.tabs;
        let is_listing = tag.name == "textarea" && tag.attr("readonly").is_some();
        let has_no_text = hidden::has_no_text(tag.name) && !is_listing && tag.name != "iframe";
        if has_no_text || tabs.is_moved_label(tag) || marks::is_permalink(tag) {
            return true;
        }
        if tag.name == "button" {
            let is_in_a_heading = self.blocks.setting.heading_level.is_some();
            if !is_in_a_heading && !tabs::opens_a_part(tag) && !tag.is_in_a_sentence() {
                return true;
            }
        }
        if !tag.class.is_empty() && is_block(tag) && code::is_gutter(tag) {
            return true;
        }
        let is_most_of_the_page = || 2 * html::text_of(tag.element, |_| false).len() >= self.survey.text_bytes;
        match hidden::visibility(tag, &self.survey.style_sheet) {
            Visibility::Shown => false,
            _ if tabs.can_be_opened(tag) => false,
            Visibility::Veiled => !is_most_of_the_page(),
            Visibility::Hidden => true,
        }
    }

    fn inline(&mut self, tag: &Tag<'a>) {
        self.note_anchor(tag);
        if tag.name == "br" {
            return self.blocks.add_break();
        }
        if tag.name == "code" && code::is_block(tag) {
            return self.code(tag);
        }
        if let Some(text) = marks::raised_or_lowered(tag) {
            return self.blocks.add_text(&text);
        }
        if tag.name == "input" && tag.attr("type") == Some("checkbox") && self.blocks.marker.is_some() {
            return self.blocks.add_text(if tag.attr("checked").is_some() { "[x] " } else { "[ ] " });
        }
        let outer = self.enter(tag);
        let start = self.blocks.place();
        self.children(*tag.element);
        self.blocks.note_inline(tag, start);
        self.blocks.setting = outer;
    }

    fn block(&mut self, tag: &Tag<'a>) {
        self.blocks.end_line();
        let first = self.blocks.count();
        self.note_anchor(tag);
        let label = self.survey.tabs.label_of(tag);
        if let Some(label) = label {
            self.blocks.add_label(label);
        }
        let outer = self.enter(tag);
        let containers = self.blocks.containers.len();
        self.blocks.containers.extend(container(tag, label.is_some()));
        let name = table::name_by_role(tag);
        match name {
            _ if code::is_block(tag) => self.code(tag),
            "ul" | "ol" | "menu" => self.list(tag),
            "li" => self.item(tag),
            "table" => self.table(tag),
            "tr" => {
                self.table.start_row();
                self.children(*tag.element);
            }
            _ => self.children(*tag.element),
        }
        self.blocks.end_line();
        self.blocks.containers.truncate(containers);
        if is_label_of_its_parent(tag) {
            // The rest of the parent is what it names.
            self.blocks.containers.push(Container::Definition);
        }
        self.blocks.setting = outer;
        let entries = first..self.blocks.count();
        if matches!(name, "td" | "th") {
            self.table.add(tag, entries.clone());
        }
        // A part that is missing at an element's end belongs with what came before it.
        if let Some(last) = self.blocks.outline.entries[entries.clone()].last_mut() {
            last.gap = last.gap.take().or(self.blocks.gap.take());
        }
        if !entries.is_empty() {
            self.blocks.outline.areas.push(Area::of(tag, entries));
        }
    }

    fn code(&mut self, tag: &Tag<'_>) {
        if !code::is_gutter(tag) {
            self.blocks.add_code(code::language(tag), code::text(tag, &self.survey.style_sheet));
        }
    }

    fn list(&mut self, tag: &Tag<'a>) {
        let start = tag.attr("start").and_then(|start| start.parse().ok()).unwrap_or(1);
        let outer = std::mem::replace(&mut self.next_number, (tag.name == "ol").then_some(start));
        self.children(*tag.element);
        self.next_number = outer;
    }

    fn item(&mut self, tag: &Tag<'a>) {
        let number = self.next_number.map(|next| tag.attr("value").and_then(|own| own.parse().ok()).unwrap_or(next));
        self.next_number = number.map(|number| number.saturating_add(1));
        self.blocks.marker = Some(number.map_or(Marker::Bullet, Marker::Number));
        self.children(*tag.element);
        self.blocks.end_line();
        self.blocks.marker = None;
    }

    fn table(&mut self, tag: &Tag<'a>) {
        let outer = std::mem::take(&mut self.table);
        self.children(*tag.element);
        let cells = std::mem::replace(&mut self.table, outer);
        let outline = &mut self.blocks.outline;
        if tag.role != "presentation"
            && let Some(range) = cells.data_range(&outline.entries)
            && range.end == outline.entries.len()
        {
            while outline.areas.pop_if(|area| area.entries.end > range.start).is_some() {}
            let tables = cells.into_entries(outline.entries.split_off(range.start));
            outline.entries.extend(tables);
        }
    }

    fn note_anchor(&mut self, tag: &Tag<'_>) {
        let name = if tag.name == "a" { tag.attr("name").unwrap_or(tag.id) } else { tag.id };
        if !name.is_empty() {
            self.blocks.anchors.push(name.to_owned());
        }
    }

    /// Returns the setting to go back to.
    fn enter(&mut self, tag: &Tag<'_>) -> Setting {
        let outer = self.blocks.setting.clone();
        let setting = &mut self.blocks.setting;
        match tag.name {
            "a" => {
                let href = tag.attr("href").map(str::trim);
                setting.is_link |= href.is_some();
                setting.style.link = href.filter(|href| !href.is_empty() && !href.starts_with('#')).map(str::to_owned);
            }
            "b" | "strong" => setting.style.strong = setting.heading_level.is_none(),
            "em" | "i" => setting.style.emphasis = true,
            "code" | "kbd" | "samp" | "tt" => setting.style.code = true,
            "del" | "s" | "strike" => setting.style.struck = true,
            _ if tag.name == "dt" || is_label_of_its_parent(tag) => setting.is_term = true,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => setting.heading_level = tag.name[1..].parse().ok(),
            _ => {}
        }
        setting.style.struck |= marks::is_struck_out(tag) || self.survey.style_sheet.strikes_out(tag);
        setting.keeps_line_breaks |= tag.is_styled("white-space", &["pre", "pre-wrap", "pre-line"]);
        outer
    }
}

fn is_block(tag: &Tag<'_>) -> bool {
    let by_name = match tag.name {
        "html" | "body" | "center" | "fieldset" | "legend" | "menu" | "xmp" | "listing" | "dialog" | "textarea" => true,
        "label" => tabs::is_tab(tag),
        "span" => tag.is_styled("display", &["block"]),
        name => html::is_block(name),
    };
    by_name || tag.role == "tabpanel" || table::name_by_role(tag) != tag.name || tag.attr("data-as") == Some("p")
}

fn is_label_of_its_parent(tag: &Tag<'_>) -> bool {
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

fn container(tag: &Tag<'_>, has_label: bool) -> Option<Container> {
    match tag.name {
        "li" => Some(Container::Item),
        "blockquote" => Some(Container::Quote),
        "dd" => Some(Container::Definition),
        _ => has_label.then_some(Container::Definition),
    }
}
