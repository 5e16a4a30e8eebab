//! The instructions of Word's fields, which are the same in all its formats.

use super::builder::Builder;
use super::pictures::object_mark;
use super::symbols::SymbolFont;

/// Every run of a link repeats its address.
const MAX_LINK_BYTES: usize = 4096;

/// Where a field such as `HYPERLINK "https://a.test/" \l "top"` leads. `None` for any other field.
pub fn link_of(instruction: &str) -> Option<String> {
    let mut words = words_of(instruction).into_iter();
    if !words.next()?.eq_ignore_ascii_case("hyperlink") || instruction.len() > MAX_LINK_BYTES {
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

/// The text of a field that Word draws from its instruction, and stores no text for.
pub fn drawn_by(instruction: &str, builder: &mut Builder) -> Option<String> {
    let (name, rest) = instruction.trim().split_once(' ')?;
    let rest = rest.trim_start();
    match &*name.to_ascii_lowercase() {
        "embed" => Some(format!(" {} ", object_mark(words_of(rest).first()?, builder))),
        "eq" => Some(rest.to_owned()),
        "macrobutton" => Some(rest.split_once(' ')?.1.to_owned()),
        "symbol" => {
            let words = words_of(rest);
            let code = char::from_u32(words.first()?.parse().ok()?)?;
            let font = words.windows(2).find(|pair| pair[0] == "\\f").and_then(|pair| SymbolFont::named(pair[1]));
            Some(font.map_or(code, |font| font.draws(code)).into())
        }
        _ => None,
    }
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
