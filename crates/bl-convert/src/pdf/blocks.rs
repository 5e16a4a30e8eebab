//! The PDF library's Markdown to blocks. It escapes nothing, so a parser of Markdown would take `a*b*c` or `<stdin>`
//! for markup. Only the marks that the library itself writes are read.

use bl_document::{Block, Content, Inline, Marker, Style, Table, lowered, raised, without_dot_leaders};

/// A page that is all one table has no mark of its own, and counts as the one before it.
pub fn of(markdown: &str, first_page: u32) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut page = first_page;
    let mut lines = markdown.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(number) = page_number(line) {
            page = number;
            continue;
        }
        let content = if line.trim().is_empty() {
            continue;
        } else if line == "```" && is_closed(lines.clone()) {
            let code: Vec<_> = lines.by_ref().take_while(|line| *line != "```").collect();
            Content::Code { language: None, text: code.join("\n") }
        } else if is_row(line) && lines.next_if(|next| next.starts_with("|---")).is_some() {
            let mut rows = vec![cells(line)];
            while let Some(row) = lines.next_if(|next| is_row(next)) {
                rows.push(cells(row));
            }
            Content::Table(Table::of(&rows))
        } else if page > 1 && is_a_comment(line) {
            Content::Paragraph(inline(line))
        } else if let Some(content) = heading_or_item(line) {
            content
        } else {
            let mut text = line.to_owned();
            while let Some(next) = lines.next_if(|next| continues_a_paragraph(next)) {
                text.extend(["\n", next]);
            }
            Content::Paragraph(inline(&text))
        };
        blocks.push(Block { page: Some(page), ..content.into() });
    }
    blocks
}

/// The text itself may hold a fence, which must not turn all that follows into code.
fn is_closed<'a>(mut rest: impl Iterator<Item = &'a str>) -> bool {
    rest.find(|line| line.is_empty() || *line == "```") == Some("```")
}

/// A `#` that the text itself starts with would put the rest of the file under a false title.
fn is_a_comment(line: &str) -> bool {
    line.strip_prefix("# ")
        .is_some_and(|text| text.starts_with(char::is_lowercase) || text.ends_with('.') || text.contains("# "))
}

fn page_number(line: &str) -> Option<u32> {
    line.strip_prefix("<!-- Page ")?.strip_suffix(" -->")?.parse().ok()
}

fn is_row(line: &str) -> bool {
    line.len() > 2 && line.starts_with('|') && line.ends_with('|')
}

fn cells(row: &str) -> Vec<Inline> {
    row[1..row.len() - 1].split('|').map(|cell| inline(cell.trim())).collect()
}

fn continues_a_paragraph(line: &str) -> bool {
    let starts_a_block =
        line == "```" || is_row(line) || page_number(line).is_some() || heading_or_item(line).is_some();
    !line.trim().is_empty() && !starts_a_block
}

fn heading_or_item(line: &str) -> Option<Content> {
    let (mark, text) = line.split_once(' ')?;
    if (1..=6).contains(&mark.len()) && mark.bytes().all(|byte| byte == b'#') {
        return Some(Content::Heading { level: mark.len() as u8, text: inline(text) });
    }
    let marker = if mark == "-" { Marker::Bullet } else { Marker::Number(mark.strip_suffix('.')?.parse().ok()?) };
    Some(Content::Item { marker, text: inline(text) })
}

pub fn inline(text: &str) -> Inline {
    let text = without_dot_leaders(text.to_owned());
    let mut inline = Inline::default();
    let mut rest = &*text;
    while let Some(at) = rest.find("<s") {
        inline.push(&rest[..at], &Style::PLAIN);
        rest = &rest[at..];
        let marked = |open: &str, close: &str| rest.strip_prefix(open)?.split_once(close);
        rest = if let Some((inner, after)) = marked("<sup>", "</sup>") {
            inline.push(&raised(inner), &Style::PLAIN);
            after
        } else if let Some((inner, after)) = marked("<sub>", "</sub>") {
            inline.push(&lowered(inner), &Style::PLAIN);
            after
        } else if let Some((inner, after)) = marked("<s>", "</s>") {
            inline.push(inner, &Style { struck: true, ..Style::PLAIN });
            after
        } else {
            inline.push("<", &Style::PLAIN);
            &rest[1..]
        };
    }
    inline.push(rest, &Style::PLAIN);
    inline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_in_a_listing_is_no_heading() {
        let blocks = of("# tides\n\n<!-- Page 2 -->\n\n# set the clock\n\n# Wind it.\n\n# Neap tides", 1);
        let read: Vec<_> = blocks.iter().map(Block::text).collect();
        assert_eq!(read, ["tides", "# set the clock", "# Wind it.", "Neap tides"]);
    }

    #[test]
    fn a_fence_in_the_text_swallows_no_page() {
        let blocks = of("```\nsay\n```\n```\n\n<!-- Page 2 -->\n\nTides\n\n```\nx\n```", 1);
        let read: Vec<_> = blocks.iter().map(|block| format!("{} {}", block.page.unwrap(), block.text())).collect();
        assert_eq!(read, ["1 say", "1 ```", "2 Tides", "2 x"]);
    }
}
