//! Writes blocks as Markdown, with no more marks than their meaning needs.

mod escape;
mod spans;

use self::spans::{TextPlace, inline};
use crate::block::{Block, Container, Content, Marker};
use crate::document::Document;
use crate::inline::Inline;
use crate::written::{Part, Shape, Written};

/// Nesting indents every line, so deeper levels are written as this one.
const MAX_NESTING: usize = 8;

pub fn to_markdown(document: &Document) -> String {
    write(document, str::to_owned).markdown
}

/// `clean` removes from each block what must not be shown, before its place is noted.
pub fn write(document: &Document, clean: fn(&str) -> String) -> Written {
    let mut writer = MarkdownWriter::default();
    let mut parts = Vec::new();
    let mut anchors = Vec::new();
    let mut previous = None;
    for block in document.blocks() {
        anchors.extend_from_slice(&block.anchors);
        let text = clean(&content(&block.content));
        if text.trim().is_empty() {
            continue;
        }
        let start = writer.add(block, &text, previous);
        parts.push(Part {
            bytes: start..writer.markdown.len(),
            shape: shape(&block.content),
            depth: block.within.iter().filter(|container| **container != Container::Quote).count(),
            anchors: std::mem::take(&mut anchors),
            page: block.page,
        });
        previous = Some(block);
    }
    Written { markdown: writer.markdown, parts }
}

fn shape(content: &Content) -> Shape {
    match content {
        Content::Heading { level, .. } => Shape::Heading(*level),
        Content::Paragraph(_) => Shape::Paragraph,
        Content::Item { .. } => Shape::Item,
        Content::Term(_) => Shape::Term,
        Content::Code { .. } => Shape::Code,
        Content::Table(_) => Shape::Table,
        Content::Formula(_) => Shape::Formula,
        Content::Verbatim(_) => Shape::Verbatim,
    }
}

#[derive(Default)]
struct MarkdownWriter {
    markdown: String,
    /// At each level of nesting, the width of the last item's marker.
    marker_widths: [usize; MAX_NESTING + 1],
}

impl MarkdownWriter {
    /// Returns where the block begins.
    fn add(&mut self, block: &Block, text: &str, previous: Option<&Block>) -> usize {
        let within = shown_nesting(block);
        let margin = self.margin(within);
        if let Some(previous) = previous {
            self.markdown.push('\n');
            if !is_item(previous) || !is_item(block) {
                let shared = shown_nesting(previous).iter().zip(within).take_while(|(a, b)| a == b).count();
                self.markdown.push_str(self.margin(&within[..shared]).trim_end());
                self.markdown.push('\n');
            }
        }
        let marker = match block.content {
            Content::Item { marker: Marker::Bullet, .. } => "- ".into(),
            Content::Item { marker: Marker::Number(number), .. } => format!("{number}. "),
            _ => String::new(),
        };
        self.marker_widths[within.len()] = marker.len();
        let next_line = format!("\n{margin}{}", " ".repeat(marker.len()));
        let start = self.markdown.len();
        self.markdown.extend([margin, marker, text.replace('\n', &next_line)]);
        start
    }

    fn margin(&self, within: &[Container]) -> String {
        let mut margin = String::new();
        for (container, width) in within.iter().zip(self.marker_widths) {
            match container {
                Container::Item => margin.push_str(&" ".repeat(width)),
                Container::Quote => margin.push_str("> "),
                Container::Definition => {}
            }
        }
        margin
    }
}

/// Code stands at the margin wherever it lies, so that its indentation is its own and it can be copied.
fn shown_nesting(block: &Block) -> &[Container] {
    match block.content {
        Content::Code { .. } | Content::Verbatim(_) | Content::Heading { .. } => &[],
        _ => &block.within[..block.within.len().min(MAX_NESTING)],
    }
}

fn is_item(block: &Block) -> bool {
    matches!(block.content, Content::Item { .. })
}

fn content(content: &Content) -> String {
    match content {
        Content::Heading { text, .. } if text.is_blank() => String::new(),
        Content::Heading { level, text } => {
            format!("{} {}", "#".repeat(usize::from(*level).clamp(1, 6)), inline(text, TextPlace::Heading))
        }
        Content::Paragraph(text) | Content::Item { text, .. } | Content::Term(text) => {
            inline(text, TextPlace::Paragraph)
        }
        Content::Code { language, text } => fenced(language.as_deref().unwrap_or_default(), text),
        Content::Table(rows) => table(rows),
        Content::Formula(tex) if tex.trim().is_empty() => String::new(),
        Content::Formula(tex) => format!("$${}$$", escape::tex(tex)),
        Content::Verbatim(text) => text.clone(),
    }
}

fn fenced(language: &str, code: &str) -> String {
    if code.trim().is_empty() {
        return String::new();
    }
    let is_name = language.len() <= 20 && language.bytes().all(|b| b.is_ascii_alphanumeric() || b"+#-".contains(&b));
    let language = if is_name { language } else { "" };
    let fence = "`".repeat(escape::most_backticks(code).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_start_matches('\n').trim_end())
}

/// Cells are not padded to their column's width, which would waste a model's tokens.
fn table(rows: &[Vec<Inline>]) -> String {
    if rows.iter().flatten().all(Inline::is_blank) {
        return String::new();
    }
    let columns = rows.iter().map(Vec::len).max().unwrap_or_default();
    let mut lines = Vec::new();
    for row in rows {
        let mut cells: Vec<_> = row.iter().map(|cell| inline(cell, TextPlace::Cell)).collect();
        if lines.is_empty() {
            // Markdown drops the cells that the header has no column for.
            cells.resize(columns, String::new());
            lines.push(format!("| {} |", cells.join(" | ")));
            lines.push(format!("|{}", " --- |".repeat(columns)));
        } else if cells.iter().any(|cell| !cell.is_empty()) {
            lines.push(format!("| {} |", cells.join(" | ")));
        }
    }
    lines.join("\n")
}
