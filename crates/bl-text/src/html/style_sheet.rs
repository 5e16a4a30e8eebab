//! The classes and ids that a page's own `<style>` hides for good, or strikes out. Linked sheets are not fetched.

use std::collections::HashSet;

use super::page::HtmlPage;
use super::tag::{Tag, declared};

#[derive(Default)]
pub struct StyleSheet<'a> {
    hidden_classes: HashSet<&'a str>,
    hidden_ids: HashSet<&'a str>,
    struck_classes: HashSet<&'a str>,
    /// Some rule shows these again, on a wide screen or after a click.
    shown: HashSet<&'a str>,
}

impl<'a> StyleSheet<'a> {
    pub fn of(page: &'a HtmlPage) -> Self {
        let mut sheet = Self::default();
        for style in page.root().descendent_elements().filter(|element| element.value().name() == "style") {
            sheet.add(Tag::of(style));
        }
        sheet
    }

    pub fn add(&mut self, style: Tag<'a>) {
        let css = style.element.text().next().unwrap_or_default();
        let is_conditional = style.attr("media").is_some_and(|media| !matches!(media, "all" | "screen" | ""));
        let mut start = 0;
        let mut selectors = None;
        let mut depth = 0_usize;
        for at in memchr::memchr2_iter(b'{', b'}', css.as_bytes()) {
            let text = &css[start..at];
            start = at + 1;
            if css.as_bytes()[at] == b'{' {
                selectors = Some(text);
                depth += 1;
                continue;
            }
            if let Some(selectors) = selectors.take() {
                self.add_rule(selectors, text, depth == 1 && !is_conditional);
            }
            depth = depth.saturating_sub(1);
        }
    }

    pub fn hides(&self, tag: &Tag<'_>) -> bool {
        let is_hidden = !self.hidden_ids.is_empty() && self.hidden_ids.contains(tag.id)
            || !self.hidden_classes.is_empty() && tag.classes().any(|class| self.hidden_classes.contains(class));
        is_hidden && !tag.classes().chain([tag.id]).any(|name| self.shown.contains(name))
    }

    pub fn strikes_out(&self, tag: &Tag<'_>) -> bool {
        !self.struck_classes.is_empty() && tag.classes().any(|class| self.struck_classes.contains(class))
    }

    fn add_rule(&mut self, selectors: &'a str, declarations: &str, always_holds: bool) {
        if always_holds && declarations.contains("line-through") {
            let classes = selectors.split(',').filter_map(|selector| selector.trim_ascii().strip_prefix('.'));
            self.struck_classes.extend(classes);
        }
        if !declarations.contains("display") {
            return;
        }
        let Some(display) = declared(declarations, "display") else { return };
        let selectors = selectors.rsplit("*/").next().unwrap_or_default();
        for selector in selectors.split(',').map(str::trim_ascii) {
            if display != "none" {
                let subject = selector.rsplit([' ', '>', '+', '~']).next().unwrap_or_default();
                if !subject.contains("before") && !subject.contains("after") {
                    self.shown.extend(subject.split(['.', '#', ':', '[']).skip(1).filter(|name| !name.is_empty()));
                }
            } else if always_holds {
                self.add_hidden(selector);
            }
        }
    }

    /// Only a selector of one name is sure to hold.
    fn add_hidden(&mut self, selector: &'a str) {
        let name_and_kind = selector.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let Some((kind, name)) = name_and_kind.split_at_checked(1) else { return };
        let is_one_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        match kind {
            "." if is_one_name => self.hidden_classes.insert(name),
            "#" if is_one_name => self.hidden_ids.insert(name),
            _ => return,
        };
    }
}
