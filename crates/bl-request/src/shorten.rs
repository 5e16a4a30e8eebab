//! Shortens a query by its last words. Its operators stay, as without them it would ask for other pages.

const QUOTES: [(char, char); 5] = [('"', '"'), ('“', '”'), ('「', '」'), ('『', '』'), ('«', '»')];
const JOINERS: [&str; 3] = ["OR", "AND", "|"];

/// `None` if its operators leave no room for its first word.
pub fn shorten(query: &str, most_chars: usize) -> Option<String> {
    let words = words_of(query);
    let mut kept: Vec<_> = (0..words.len()).map(|at| must_stay(&words, at)).collect();
    // Each word comes with a space, but for the first.
    let cost = |at: usize| words[at].chars().count() + 1;
    let spent = (0..words.len()).filter(|at| kept[*at]).map(cost).sum();
    let mut room = (most_chars + 1).checked_sub(spent)?;

    let mut fitting = Vec::new();
    for at in (0..words.len()).filter(|at| !kept[*at]) {
        let Some(left) = room.checked_sub(cost(at)) else { break };
        room = left;
        fitting.push(at);
    }
    // It would join the last word to an operator.
    fitting.pop_if(|at| JOINERS.contains(&words[*at]));
    if fitting.is_empty() {
        return None;
    }
    for at in fitting {
        kept[at] = true;
    }
    let words: Vec<_> = words.into_iter().zip(kept).filter(|(_, is_kept)| *is_kept).map(|(word, _)| word).collect();
    Some(words.join(" "))
}

/// A quoted phrase is one word, and so is an excluded group in brackets.
fn words_of(query: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut closer = None;
    for (at, c) in query.char_indices() {
        if closer.is_some() {
            closer = closer.filter(|&closer| closer != c);
        } else if c == ' ' {
            words.push(&query[start..at]);
            start = at + 1;
        } else {
            // A quote that is never closed, as in `27" monitor`, opens no phrase.
            let rest = &query[at + c.len_utf8()..];
            closer = QUOTES.iter().find(|(open, close)| *open == c && rest.contains(*close)).map(|pair| pair.1);
            if &query[start..at] == "-" && c == '(' && rest.contains(')') {
                closer = Some(')');
            }
        }
    }
    words.push(&query[start..]);
    words
}

fn must_stay(words: &[&str], at: usize) -> bool {
    let before = if at > 0 { words[at - 1] } else { "" };
    let after = words.get(at + 1).copied().unwrap_or_default();
    let joins_operators = JOINERS.contains(&words[at]) && is_operator(before) && is_operator(after);
    let takes_next_word = |word: &str| word == "NOT" || word.eq_ignore_ascii_case("site:");
    is_operator(words[at]) || joins_operators || takes_next_word(words[at]) || takes_next_word(before)
}

/// As `site:a.example`, `intitle:"a b"`, `-word` and `+word` are, but no address, path or flag.
fn is_operator(word: &str) -> bool {
    let word = word.trim_start_matches('(');
    if let Some(rest) = word.strip_prefix(['-', '+']) {
        return !rest.starts_with('-') && rest.contains(char::is_alphanumeric);
    }
    let (before, value) = word.split_once([':', '：']).unwrap_or_default();
    // Chinese has no space before it.
    let name = before.rsplit(|c: char| !c.is_ascii()).next().unwrap_or_default();
    let is_name = name.len() >= 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    is_name && !value.is_empty() && !value.starts_with(':') && !value.starts_with("//")
}
