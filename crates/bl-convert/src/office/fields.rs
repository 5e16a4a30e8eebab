//! The instructions of Word's fields, which are the same in all its formats.

/// Where a field such as `HYPERLINK "https://a.test/" \l "top"` leads. `None` for any other field.
pub fn link_of(instruction: &str) -> Option<String> {
    let mut words = words_of(instruction).into_iter();
    if !words.next()?.eq_ignore_ascii_case("hyperlink") {
        return None;
    }
    let (mut address, mut fragment) = (None, None);
    while let Some(word) = words.next() {
        match word {
            "\\l" => fragment = words.next(),
            // A tip, and the window to open.
            "\\o" | "\\t" => drop(words.next()),
            _ if word.starts_with('\\') => {}
            _ => address = address.or(Some(word)),
        }
    }
    Some(fragment.map_or(address?.to_owned(), |fragment| format!("{}#{fragment}", address.unwrap_or_default())))
}

/// What stands in quotes is one word.
fn words_of(instruction: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (place, piece) in instruction.split('"').enumerate() {
        if place % 2 == 1 {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
}
