//! Writes out, in a part's own markup, what the library would lose: it reads 10⁶ as "106", and 5 µg as "5 g".

use bl_document::{lowered, raised};

/// What the font Symbol draws for the characters from the space on.
const SYMBOL_FONT: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
/// The same from 0xA3 on.
const SYMBOL_FONT_SIGNS: &str = "≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈";

pub fn in_word(xml: &str) -> String {
    let xml = xml.replace("<w:noBreakHyphen/>", "<w:t>-</w:t>");
    let mut pieces = xml.split("<w:sym ");
    let mut mended = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (attributes, after) = piece.split_once("/>").unwrap_or(("", piece));
        let symbol = symbol(attributes).unwrap_or(char::REPLACEMENT_CHARACTER);
        mended.push_str(&format!("<w:t>&#{};</w:t>{after}", u32::from(symbol)));
    }
    in_runs(&mended, "w:")
}

fn symbol(attributes: &str) -> Option<char> {
    let (_, code) = attributes.split_once("w:char=\"").filter(|_| attributes.contains("\"Symbol\""))?;
    let code = usize::from_str_radix(code.split('"').next()?, 16).ok()? & 0xff;
    SYMBOL_FONT.chars().nth(code.checked_sub(0x20)?).or_else(|| SYMBOL_FONT_SIGNS.chars().nth(code.checked_sub(0xa3)?))
}

/// A run is `<r>`, its format, its text in `<t>`, and `</r>`. Each tag's name has the `prefix`.
pub fn in_runs(xml: &str, prefix: &str) -> String {
    let run_starts = [format!("<{prefix}r>"), format!("<{prefix}r ")];
    let text_end = format!("</{prefix}t>");
    let mut mended = String::new();
    for piece in xml.split_inclusive(&text_end) {
        if let Some((before, text)) = piece.strip_suffix(&text_end).and_then(|rest| rest.rsplit_once('>'))
            && let Some(start) = run_starts.iter().filter_map(|start| before.rfind(start)).max()
            && let Some(write_out) = shift_of(&before[start..])
            && !text.trim().is_empty()
        {
            mended.extend([before, ">", &with_its_spaces(text, write_out), &text_end]);
        } else {
            mended.push_str(piece);
        }
    }
    mended
}

fn shift_of(format: &str) -> Option<fn(&str) -> String> {
    // A slide gives the shift as a number.
    let baseline = format.split_once(" baseline=\"").and_then(|(_, value)| value.chars().next());
    if format.contains("<w:vanish/>") {
        Some(|_| String::new())
    } else if format.contains("val=\"superscript\"") || matches!(baseline, Some('1'..='9')) {
        Some(raised)
    } else if format.contains("val=\"subscript\"") || baseline == Some('-') {
        Some(lowered)
    } else {
        None
    }
}

/// One with markup in it is left as it is. It is most often the link to a note.
pub fn in_html(html: &str) -> String {
    let mut mended = String::new();
    for (number, piece) in html.split("<su").enumerate() {
        let Some(kind) = piece.chars().next().filter(|_| number > 0) else {
            mended.extend([if number > 0 { "<su" } else { "" }, piece]);
            continue;
        };
        mended.push_str("<su");
        if let Some((tag, rest)) = piece.split_once('>')
            && let Some((text, after)) = rest.split_once('<')
            && after.starts_with(&format!("/su{kind}>"))
        {
            mended.extend([tag, ">", &with_its_spaces(text, if kind == 'p' { raised } else { lowered }), "<", after]);
        } else {
            mended.push_str(piece);
        }
    }
    mended
}

fn with_its_spaces(text: &str, write_out: fn(&str) -> String) -> String {
    text.replacen(text.trim(), &write_out(text), 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shifted_text_is_written_out() {
        let run = |format: &str, text: &str| format!("<a:r><a:rPr{format}/><a:t>{text}</a:t></a:r>");
        let slide = |up, down| {
            run(r#" baseline="30000""#, up) + &run(r#" baseline="0""#, "7") + &run(r#" baseline="-25000""#, down)
        };
        assert_eq!(in_runs(&slide("6 ", "2"), "a:"), slide("^6 ", "₂"));
        let html = "10<sup class='a'>6</sup> H<sub>2</sub>O <summary>x</summary><sup><a>1</a></sup><su";
        assert_eq!(in_html(html), html.replace(">6", ">^6").replace(">2", ">₂"));
    }
}
