//! Keeps text from users and the web as text in Markdown.

use bl_text::plain::one_line;

/// One line that can add no link, heading, list or tag. Only what would be read as markup is escaped.
pub fn text(raw: &str) -> String {
    let line = one_line(raw);
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let before = &line[..at];
        let after = &line[at + c.len_utf8()..];
        let is_markup = match c {
            '\\' | '[' | ']' | '<' | '`' | '*' | '~' => true,
            '#' => before.is_empty() || before.ends_with(' '),
            '>' | '-' | '+' | '=' | '|' => before.is_empty(),
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => starts_with_entity(after),
            ':' => after.starts_with("//") || before.is_empty(),
            '.' | ')' if is_list_number(before) => after.is_empty() || after.starts_with(' '),
            '.' => before.get(at.saturating_sub(3)..).is_some_and(|last| last.eq_ignore_ascii_case("www")),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn is_list_number(text: &str) -> bool {
    (1..=9).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `&` before this would be read as an entity.
fn starts_with_entity(text: &str) -> bool {
    let name = text.bytes().take(32).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    name > 0 && text[name..].starts_with(';')
}

/// An address that cannot end its link early.
pub fn destination(url: &str) -> String {
    let mut escaped = String::with_capacity(url.len());
    for (at, c) in url.char_indices() {
        match c {
            '(' | ')' | '[' | ']' | '<' | '>' | '\\' | '`' => escaped.extend(['\\', c]),
            '&' if starts_with_entity(&url[at + 1..]) => escaped.push_str("\\&"),
            _ if c.is_whitespace() || c.is_control() => {
                for byte in c.to_string().bytes() {
                    escaped += &format!("%{byte:02X}");
                }
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;

    /// The elements that a Markdown reader finds, and their text.
    fn read(markdown: &str) -> (Vec<String>, String) {
        let (mut elements, mut words) = (Vec::new(), String::new());
        for event in Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES) {
            match event {
                Event::Text(text) => words.push_str(&text),
                Event::Start(Tag::Link { dest_url, .. }) => elements.push(dest_url.to_string()),
                Event::Start(Tag::Paragraph) | Event::End(_) | Event::SoftBreak => {}
                other => elements.push(format!("{other:?}")),
            }
        }
        (elements, words)
    }

    #[test]
    fn any_text_reads_back_as_itself() {
        let pieces = "[|]|(|)|<|>|#| |*|_|`|~|\\|-|+|=|!|1|.|&|amp;|#35;|:|//|a|潮|\n|\x1b".split('|');
        let (pieces, mut random) = (pieces.collect::<Vec<_>>(), fastrand::Rng::with_seed(7));
        for _ in 0..5000 {
            let raw: String = (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let url = format!("https://a.example/{}", raw.replace([' ', '\n', '\x1b'], ""));
            let markdown = format!("[x{}]({})\n{}", text(&raw), destination(&url), text(&raw));
            assert_eq!(read(&markdown), (vec![url], format!("x{0}{0}", one_line(&raw))), "{markdown}");
        }
    }

    #[test]
    fn bare_addresses_do_not_become_links_and_plain_words_are_left_alone() {
        assert_eq!(text("see https://a.example or www.b.example"), r"see https\://a.example or www\.b.example");
        assert_eq!(text("3.5 max_results, C# & AT&T (x-y)"), "3.5 max_results, C# & AT&T (x-y)");
    }
}
