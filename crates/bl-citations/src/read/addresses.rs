//! Finds an address that stands bare in running text, and where it ends.

use bl_request::fetch::page_address;
use bl_text::terms::is_unspaced;

const STARTS: [&str; 3] = ["https://", "http://", "www."];

/// Whether a link's target is a page on the web, and no file beside the draft, anchor or mailbox.
pub fn is_on_the_web(target: &str) -> bool {
    let has_host_and_path = || page_address(target).is_ok_and(|url| url.scheme() == "https") && target.contains('/');
    starts_an_address(target) || has_host_and_path()
}

pub fn starts_an_address(text: &str) -> bool {
    STARTS.iter().any(|start| match text.split_at_checked(start.len()) {
        Some((head, rest)) => {
            head.eq_ignore_ascii_case(start) && rest.starts_with(|c: char| c.is_alphanumeric() || c == '[')
        }
        None => false,
    })
}

/// The byte at which the first one begins.
pub fn first_address(text: &str) -> Option<usize> {
    let follows_a_word = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || "@.".contains(c));
    let mut starts = text.match_indices(['h', 'H', 'w']);
    let (at, _) = starts.find(|(at, c)| starts_an_address(&text[*at..]) && !(*c == "w" && follows_a_word(*at)))?;
    Some(at)
}

/// The length of the one that begins at `start`. Punctuation after it is the sentence's.
pub fn address_length(text: &str, start: usize) -> usize {
    let (ahead, text) = text.split_at(start);
    let is_set_apart = ahead.chars().next_back().is_none_or(|c| c.is_whitespace() || "(（：".contains(c));
    let mut open_brackets = Vec::new();
    let mut end = text.len();
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        let after = &text[at + c.len_utf8()..];
        let goes_on = match c {
            // `[1]` and `[title]` cite, but `tags[]=` and `[::1]` are the address's own.
            '[' if !before.ends_with("//") && !is_in_a_parameter(after) => false,
            '(' | '[' => {
                open_brackets.push(c);
                true
            }
            ')' | ']' => open_brackets.pop().is_some(),
            ',' | ';' => !starts_an_address(after),
            '<' | '>' | '"' | '`' | '|' => false,
            // A writer who sets it apart at its start does so at its end too, as in `(…/wiki/Python语言)`.
            _ if is_unspaced(c) && is_set_apart && ends_in_a_path(before) && runs_to_a_gap(after) => true,
            // Chinese goes on after an address with no space, so it is the address's only where a name begins.
            _ if is_unspaced(c) => !before.ends_with(|last: char| last.is_ascii_alphanumeric() || ",.;".contains(last)),
            _ if c.is_ascii() => c.is_ascii_graphic(),
            _ => c.is_alphanumeric() || matches!(c, '–' | '·'),
        };
        if !goes_on {
            end = at;
            break;
        }
    }
    text[..end].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '_', '~', '(', '\\']).len()
}

fn ends_in_a_path(address: &str) -> bool {
    !address.ends_with([',', '.', ';']) && address.matches('/').nth(2).is_some()
}

fn runs_to_a_gap(text: &str) -> bool {
    const MAX_NAME_CHARS: usize = 40;
    let is_in_a_name = |c: &char| c.is_alphanumeric() || "-_/#%".contains(*c);
    // The end of the text is a gap too.
    let next = text.chars().chain([' ']).take(MAX_NAME_CHARS).find(|c| !is_in_a_name(c));
    next.is_some_and(|c| c.is_whitespace() || matches!(c, ')' | '）'))
}

fn is_in_a_parameter(after_bracket: &str) -> bool {
    after_bracket.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').starts_with("]=")
}

/// Without the escapes of Markdown and HTML.
pub fn unescaped(address: &str) -> String {
    address.replace('\\', "").replace("&amp;", "&")
}
