//! Splits a query into terms, operators and brackets.

#[rustfmt::skip]
const FIELDS: [&str; 13] = [
    "all:", "ti:", "title:", "au:", "abs:", "co:", "jr:", "cat:", "rn:", "id:", "doi:", "submittedDate:",
    "lastUpdatedDate:",
];

/// A field, such as `ti:`, is there only if it was typed.
pub enum QueryPart {
    Term {
        field: Option<&'static str>,
        text: String,
    },
    Open {
        field: Option<&'static str>,
    },
    Close,
    And,
    Or,
    AndNot,
    /// `NOT`, or a minus sign.
    Not,
}

pub fn tokens(query: &str) -> Vec<QueryPart> {
    let mut tokens = Vec::new();
    for word in words(query) {
        match word.as_str() {
            "AND" => tokens.push(QueryPart::And),
            "OR" => tokens.push(QueryPart::Or),
            "ANDNOT" => tokens.push(QueryPart::AndNot),
            word => add_word(&mut tokens, word),
        }
    }
    tokens
}

/// A space does not end a phrase, a span of dates or a bare field.
fn words(query: &str) -> Vec<String> {
    let query = query.replace(['“', '”'], "\"");
    let mut words = Vec::new();
    let mut word = String::new();
    let mut closer = None;
    for (at, c) in query.char_indices() {
        let rest = &query[at + c.len_utf8()..];
        match c {
            _ if closer.is_some() => closer = closer.filter(|closer| *closer != c),
            '"' if rest.contains('"') => closer = Some('"'),
            '[' if word.ends_with("Date:") && rest.contains(']') => closer = Some(']'),
            ' ' => {
                if !FIELDS.contains(&word.as_str()) {
                    words.push(std::mem::take(&mut word));
                }
                continue;
            }
            _ => {}
        }
        word.push(c);
    }
    words.push(word);
    words
}

/// Brackets that belong to the word, as in `SU(2)` and `(2+1)D`, stay in it.
fn add_word(tokens: &mut Vec<QueryPart>, mut word: &str) {
    let mut field = None;
    let mut closes = 0;
    loop {
        let (opening, closing) = (word.matches('(').count(), word.matches(')').count());
        let is_wrapped = word.starts_with('(') && word.ends_with(')');
        if let Some(rest) = word.strip_prefix('-').filter(|rest| !rest.is_empty() && !rest.starts_with('-')) {
            tokens.push(QueryPart::Not);
            word = rest;
        } else if let Some(name) = FIELDS.into_iter().find(|name| word.starts_with(name)) {
            field = Some(name);
            word = &word[name.len()..];
        } else if let Some(rest) = word.strip_prefix('(').filter(|_| opening > closing || is_wrapped) {
            tokens.push(QueryPart::Open { field: field.take() });
            word = rest;
        } else if let Some(rest) = word.strip_suffix(')').filter(|_| closing > opening) {
            closes += 1;
            word = rest;
        } else {
            break;
        }
    }
    if word == "NOT" && field.is_none() {
        tokens.push(QueryPart::Not);
    } else if word.contains(char::is_alphanumeric) {
        tokens.push(QueryPart::Term { field, text: word.to_owned() });
    }
    tokens.extend((0..closes).map(|_| QueryPart::Close));
}
