//! A page as flat lists, made in one pass, so that what an element holds is known without walking it again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use bl_text::html::{self, HtmlPage, Visit};
use scraper::ElementRef;

use super::sight::Sight;

pub struct FlatPage<'a> {
    /// The elements that a reader sees, in the page's order. The first is the root.
    pub parts: Vec<FlatPart<'a>>,
    pub text: String,
    pub pieces: Vec<TextNode>,
    lines: Vec<FlatLine>,
}

pub struct FlatPart<'a> {
    pub element: ElementRef<'a>,
    pub parent: usize,
    /// One past its last descendant.
    pub end: usize,
    pub depth: usize,
    pub text: Range<usize>,
    /// A hash of the tags from the root down to it. A table's cells differ by their column.
    pub path: u64,
    /// How many links come before it in its parent.
    pub links_before: usize,
    /// The outermost link and heading that it is or lies in.
    pub link: Option<usize>,
    pub heading: Option<usize>,
    /// It is in a menu, a sidebar, a footer or a pop-up.
    pub is_furniture: bool,
}

/// One text node.
pub struct TextNode {
    pub text: Range<usize>,
    pub part: usize,
}

#[derive(Clone)]
pub struct FlatLine {
    pub text: Range<usize>,
    /// Only a `<br>` parts it from the line before.
    pub continues: bool,
}

/// An element that has been entered and not yet left.
struct OpenPart {
    part: usize,
    cells: usize,
    links: usize,
}

impl<'a> FlatPage<'a> {
    pub fn of(page: &'a HtmlPage) -> Self {
        let mut flat = Self { parts: Vec::new(), text: String::new(), pieces: Vec::new(), lines: Vec::new() };
        let mut open: Vec<OpenPart> = Vec::new();
        let mut line = FlatLine { text: 0..0, continues: false };
        let mut sight = Sight::of(page);
        html::walk(page.root(), |visit| {
            match visit {
                Visit::Enter(element) if !open.is_empty() && !sight.sees(element) => return false,
                Visit::Enter(element) => {
                    flat.end_line(&mut line, element);
                    flat.add_part(element, open.last_mut());
                    open.push(OpenPart { part: flat.parts.len() - 1, cells: 0, links: 0 });
                }
                Visit::Leave(element) => {
                    if let Some(left) = open.pop() {
                        flat.parts[left.part].end = flat.parts.len();
                        flat.parts[left.part].text.end = flat.text.len();
                    }
                    flat.end_line(&mut line, element);
                }
                Visit::Text(text) => flat.add_text(text, open.last().map_or(0, |open| open.part)),
            }
            true
        });
        flat
    }

    fn add_part(&mut self, element: ElementRef<'a>, parent: Option<&mut OpenPart>) {
        let index = self.parts.len();
        let tag = element.value().name();
        let role = element.attr("role").unwrap_or_default();
        let is_link = tag == "a" && element.attr("href").is_some();
        let is_heading = matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6") || role == "heading";
        let mut part = FlatPart {
            element,
            parent: 0,
            end: index + 1,
            depth: 0,
            text: self.text.len()..self.text.len(),
            path: 0,
            links_before: 0,
            link: is_link.then_some(index),
            heading: is_heading.then_some(index),
            is_furniture: matches!(tag, "nav" | "footer" | "aside" | "dialog")
                || matches!(role, "navigation" | "contentinfo" | "complementary"),
        };
        if let Some(open) = parent {
            let parent = &self.parts[open.part];
            part.parent = open.part;
            part.depth = parent.depth + 1;
            part.path = hash_of((parent.path, tag, open.cells));
            part.links_before = open.links;
            part.link = parent.link.or(part.link);
            part.heading = parent.heading.or(part.heading);
            part.is_furniture |= parent.is_furniture;
            open.cells += usize::from(tag == "td");
            open.links += usize::from(is_link);
        }
        self.parts.push(part);
    }

    fn add_text(&mut self, text: &str, part: usize) {
        let start = self.text.len();
        for c in text.chars() {
            if !c.is_whitespace() {
                self.text.push(c);
            } else if !self.text.is_empty() && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
        }
        if !self.text[start..].trim_ascii().is_empty() {
            self.pieces.push(TextNode { text: start..self.text.len(), part });
        }
    }

    fn end_line(&mut self, line: &mut FlatLine, element: ElementRef<'_>) {
        let tag = element.value().name();
        if !html::is_block(tag) && tag != "cite" {
            return;
        }
        if !self.text[line.text.start..].trim_ascii().is_empty() {
            self.lines.push(FlatLine { text: line.text.start..self.text.len(), ..*line });
            self.add_text(" ", 0);
            line.continues = true;
        }
        line.text.start = self.text.len();
        line.continues &= tag == "br";
    }

    pub fn text_of(&self, part: usize) -> &str {
        self.text[self.parts[part].text.clone()].trim_ascii()
    }

    pub fn tag(&self, part: usize) -> &'a str {
        self.parts[part].element.value().name()
    }

    pub fn attribute(&self, part: usize, name: &str) -> &'a str {
        self.parts[part].element.attr(name).unwrap_or_default().trim()
    }

    /// Whether `inner` is `outer` or lies in it.
    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        (outer..self.parts[outer].end).contains(&inner)
    }

    pub fn next_sibling(&self, part: usize) -> Option<usize> {
        let next = self.parts[part].end;
        (part != 0 && self.holds(self.parts[part].parent, next)).then_some(next)
    }

    /// The lines that reach into `range`, whole.
    pub fn lines_in(&self, range: Range<usize>) -> &[FlatLine] {
        let first = self.lines.partition_point(|line| line.text.end <= range.start);
        let end = self.lines.partition_point(|line| line.text.start < range.end);
        &self.lines[first..end.max(first)]
    }

    pub fn pieces_in(&self, range: Range<usize>) -> &[TextNode] {
        let first = self.pieces.partition_point(|piece| piece.text.end <= range.start);
        let end = self.pieces.partition_point(|piece| piece.text.start < range.end);
        &self.pieces[first..end.max(first)]
    }
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
