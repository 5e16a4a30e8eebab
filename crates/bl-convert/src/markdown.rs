//! Markdown to HTML, so that it and the HTML within it are read by the rules for any page.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// A tree has a limit on its nodes, so a long text goes in parts of about this many events.
const PART_EVENTS: usize = 50_000;

#[derive(Default)]
pub struct MarkdownAsHtml {
    /// From its front matter.
    pub title: Option<String>,
    pub parts: Vec<String>,
}

pub fn to_html(markdown: &str) -> MarkdownAsHtml {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let (title, body) = split_front_matter(markdown.trim_start_matches('\u{feff}'));
    let mut converted = MarkdownAsHtml { title, parts: Vec::new() };
    let mut events = Vec::new();
    let mut table_start = 0;
    let mut depth = 0;
    for event in Parser::new_ext(body, options) {
        match event {
            Event::Start(Tag::Table(_)) => {
                table_start = events.len();
                depth += 1;
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        let ends_a_row = depth == 1 && event == Event::End(TagEnd::TableRow);
        events.push(event);
        if events.len() >= PART_EVENTS && (depth == 0 || ends_a_row) {
            // The rest of a table goes on under a copy of its header.
            let header = if ends_a_row { header_of(&events[table_start..]) } else { Vec::new() };
            converted.parts.push(write(std::mem::replace(&mut events, header)));
            table_start = 0;
        }
    }
    converted.parts.push(write(events));
    converted
}

fn header_of<'a>(table: &[Event<'a>]) -> Vec<Event<'a>> {
    let end = table.iter().position(|event| *event == Event::End(TagEnd::TableHead));
    table[..end.map_or(0, |end| end + 1)].to_vec()
}

fn write(events: Vec<Event<'_>>) -> String {
    let mut markup = String::from("<body>");
    html::push_html(&mut markup, events.into_iter());
    markup
}

/// The title in the front matter, and the text after it. A first rule with prose under it is no front matter.
fn split_front_matter(markdown: &str) -> (Option<String>, &str) {
    let Some((matter, body)) = markdown.strip_prefix("---").and_then(|rest| rest.split_once("\n---")) else {
        return (None, markdown);
    };
    let is_field = |line: &str| line.split_once(':').is_some_and(|(key, _)| !key.contains(' '));
    if !matter.lines().all(|line| line.is_empty() || line.starts_with([' ', '-', '\r']) || is_field(line)) {
        return (None, markdown);
    }
    let title = matter.lines().find_map(|line| line.strip_prefix("title:"));
    (title.map(|title| title.trim().trim_matches(['"', '\'']).to_owned()), body)
}
