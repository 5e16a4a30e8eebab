//! Writes the kept blocks as Markdown, by way of the few tags that Markdown has.

mod table;

use std::collections::HashMap;

use bl_text::invisible::printable;
use bl_text::{css, html};
use bl_wire::Failure;
use htmd::element_handler::Handlers;
use htmd::options::{BulletListMarker, Options};
use htmd::{Element, HtmlToMarkdown};
use html_escape::{encode_double_quoted_attribute, encode_text_to_string};
use scraper::ElementRef;
use url::Url;

use self::table::Table;
use crate::outline::{Outline, Part};

/// Nesting indents every line, and a base address lengthens every link. This bounds what they may add.
const MAX_GROWTH_BYTES: usize = 12 << 20;

pub fn write(outline: &Outline<'_>, kept: &[bool], base: &Url) -> Result<String, Failure> {
    let mut tables = HashMap::new();
    for (element, span) in &outline.spans {
        if element.value().name() == "table"
            && let Some(table) = Table::of(*element, &kept[span.clone()])
        {
            tables.insert(element.id(), table);
        }
    }
    let mut writer =
        Writer { base, markup: String::new(), open: Vec::new(), written: 0, table: None, code: None, growth: 0 };
    for part in &outline.parts {
        match *part {
            Part::Open(element) => writer.open(element, tables.remove(&element.id())),
            Part::Close(element) => writer.close(element),
            Part::Text { text, block } if writer.table.is_some() || kept.get(block) == Some(&true) => writer.text(text),
            Part::Text { .. } => {}
        }
        if writer.growth > MAX_GROWTH_BYTES {
            return Err(Failure::bad_response("its text is too large to write as Markdown"));
        }
    }
    match converter().convert(writer.markup.as_str()) {
        Ok(markdown) => Ok(printable(&markdown)),
        Err(error) => Err(Failure::bad_response(format!("it cannot be written as Markdown: {error}"))),
    }
}

/// The converter's own tables pad every cell to its column's widest, which wastes a model's tokens.
fn converter() -> HtmlToMarkdown {
    let inside =
        |handlers: &dyn Handlers, element: &Element<'_>| handlers.walk_children_content(element.node, element.context);
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        ..Options::default()
    };
    HtmlToMarkdown::builder()
        .options(options)
        .add_handler(vec!["td"], move |handlers: &dyn Handlers, element: &Element<'_>| {
            Some(table::cell(&inside(handlers, element)).into())
        })
        .add_handler(vec!["tr"], move |handlers: &dyn Handlers, element: &Element<'_>| {
            Some(format!("{}\n", inside(handlers, element)).into())
        })
        .add_handler(vec!["table"], move |handlers: &dyn Handlers, element: &Element<'_>| {
            Some(table::whole(&inside(handlers, element)).into())
        })
        .build()
}

struct Open<'a> {
    element: ElementRef<'a>,
    tag: Option<&'a str>,
}

struct Writer<'a> {
    base: &'a Url,
    markup: String,
    /// Only the first `written` are in the markup: an element is written once it has text to keep.
    open: Vec<Open<'a>>,
    written: usize,
    table: Option<Table>,
    /// The `pre` that we are in.
    code: Option<ElementRef<'a>>,
    growth: usize,
}

impl<'a> Writer<'a> {
    fn open(&mut self, element: ElementRef<'a>, table: Option<Table>) {
        let name = element.value().name();
        if table.is_some() {
            self.write_open_tags();
            self.table = table;
        }
        let tag = match name {
            _ if self.code.is_some() => None,
            "a" | "b" | "strong" | "i" | "em" | "code" => Some(name),
            "kbd" | "samp" | "tt" => Some("code"),
            _ if self.table.is_some() => None,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "ul" | "ol" | "li" | "blockquote" | "pre" => Some(name),
            "br" | "hr" => None,
            _ => html::is_block(name).then_some("div"),
        };
        if let Some(table) = &mut self.table {
            self.growth += table.open(element, &mut self.markup);
        } else if name == "br" && self.code.is_some() {
            self.markup.push('\n');
        } else if name == "br" && self.written == self.open.len() {
            self.markup.push_str("<br>");
        }
        if name == "pre" && self.code.is_none() {
            self.code = Some(element);
        }
        self.open.push(Open { element, tag });
    }

    fn close(&mut self, element: ElementRef<'a>) {
        let was_written = self.written == self.open.len();
        if let Some(Open { tag: Some(tag), .. }) = self.open.pop()
            && was_written
        {
            if tag == "pre" {
                self.markup.push_str("</code>");
            }
            self.markup.extend(["</", tag, ">"]);
        }
        self.written = self.written.min(self.open.len());
        let name = element.value().name();
        if self.code == Some(element) {
            self.code = None;
        } else if self.code.is_some() && was_written && html::is_block(name) && !self.markup.ends_with('\n') {
            self.markup.push('\n');
        }
        if let Some(table) = &mut self.table {
            table.close(element, &mut self.markup);
            if name == "table" {
                self.table = None;
            }
        }
    }

    fn text(&mut self, text: &str) {
        if self.table.as_ref().is_some_and(|table| !table.takes_text()) {
            return;
        }
        self.write_open_tags();
        let lines = if self.code.is_some() { text.matches('\n').count() + 1 } else { 2 };
        let indents = self.open.iter().filter(|open| matches!(open.tag, Some("li" | "blockquote"))).count();
        self.growth += lines * 4 * indents;
        encode_text_to_string(text, &mut self.markup);
    }

    fn write_open_tags(&mut self) {
        for open in &mut self.open[self.written..] {
            let Some(tag) = open.tag else { continue };
            match start_tag(tag, open.element, self.base) {
                Some(start) => {
                    self.growth += start.len();
                    self.markup.push_str(&start);
                }
                None => open.tag = None,
            }
        }
        self.written = self.open.len();
    }
}

/// `None` for a link that is left out.
fn start_tag(tag: &str, element: ElementRef<'_>, base: &Url) -> Option<String> {
    match tag {
        "a" => {
            let url = link(element, base)?;
            Some(format!("<a href=\"{}\">", encode_double_quoted_attribute(url.as_str())))
        }
        "pre" => Some(format!("<pre><code class=\"language-{}\">", language(element).unwrap_or_default())),
        "ol" => {
            let start: u16 = element.attr("start").and_then(|start| start.parse().ok()).unwrap_or(1);
            Some(format!("<ol start={start}>"))
        }
        _ => Some(format!("<{tag}>")),
    }
}

/// A link to another web page. One to a place in this page is of no use to a reader of its text.
fn link(anchor: ElementRef<'_>, base: &Url) -> Option<Url> {
    let href = anchor.attr("href").map(str::trim).filter(|href| !href.is_empty() && !href.starts_with('#'))?;
    let mut url = base.join(href).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    // A relative link inherits the user and the password that the page was asked for with.
    url.set_username("").ok()?;
    url.set_password(None).ok()?;
    Some(url)
}

fn language(pre: ElementRef<'_>) -> Option<&str> {
    let mut classes = pre.select(css!("code")).take(1).chain([pre]).flat_map(|element| element.value().classes());
    let name = classes.find_map(|class| class.strip_prefix("language-").or(class.strip_prefix("lang-")))?;
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-".contains(&byte));
    (is_plain && name.len() <= 20).then_some(name)
}
