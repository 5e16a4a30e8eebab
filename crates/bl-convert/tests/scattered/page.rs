//! Draws words, figures, rules and boxes where some bytes say, and checks how they are read. The fuzzer shares it.

use std::fmt::Write;

use bl_convert::DocumentFile;

/// `#` stands for a number that no other word has.
const TEXTS: [&str; 12] = [
    "x#x",
    "x#x",
    "#",
    "#",
    "#.5",
    "\\225 x#x",
    "1. x#x",
    "Table 1 x#x",
    "x#x . . . . . . . .",
    "Bro-",
    "the x#x tide is at the quay",
    "and x#x ends it.",
];
const SIZES: [u8; 8] = [10, 10, 10, 10, 10, 7, 14, 24];
/// Numbers have five digits, so that none is part of another.
const FIRST_NUMBER: usize = 10_000;
const MAX_STEPS: usize = 2000;

pub fn check(plan: &[u8]) {
    let (content, numbers) = draw(plan);
    let file = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 900 900]/Contents 4 0 R/Resources<</Font<<\
         /F0<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>\
         /F1<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>>> endobj\n\
         4 0 obj <</Length {}>> stream\n{content}\nendstream endobj\ntrailer <</Root 1 0 R>>",
        content.len()
    );
    let file =
        DocumentFile { bytes: file.as_bytes(), text: &|| "", address: "", now: jiff::Timestamp::UNIX_EPOCH, ocr: None };
    let draft = bl_convert::read(&file).unwrap().unwrap();
    assert_eq!(draft.gaps, [""; 0], "{content}");
    let text = bl_convert::finish(draft, &"https://a.test/".parse().unwrap()).unwrap().text();
    let on_the_line =
        |c: char| ('₀'..='₉').zip('0'..='9').find(|(lowered, _)| *lowered == c).map_or(c, |(_, digit)| digit);
    let text: String = text.chars().map(on_the_line).collect();
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_digit()).flat_map(|digits| digits.as_bytes().windows(5)).collect();
    for number in numbers {
        assert!(words.contains(&number.to_string().as_bytes()), "{number} is lost from\n{content}");
        assert!(text.matches(&format!("x{number}x")).count() <= 1, "{number} is repeated in\n{content}");
    }
}

/// Places are on a coarse grid, so that things often line up. Boxes are drawn first, and so hide nothing.
fn draw(plan: &[u8]) -> (String, Vec<usize>) {
    let (mut boxes, mut marks) = (String::new(), String::from("BT /F0 10 Tf 50 850 Td (Tides) Tj ET\n"));
    let mut numbers = Vec::new();
    let (mut column, mut row) = (0, 0);
    for (number, &[kind, place, text, style]) in (FIRST_NUMBER..).zip(plan.as_chunks().0.iter().take(MAX_STEPS)) {
        (column, row) = match place % 8 {
            0 => (u32::from(text % 6), u32::from(place / 8)),
            1 => (column, (row + 1) % 60),
            2 | 3 => (0, (row + 1) % 60),
            _ => ((column + 1) % 6, row),
        };
        let (x, y, length) = (50 + 80 * column, 800 - 12 * row, u32::from(style % 6) + 1);
        let _ = match kind % 16 {
            0 => writeln!(marks, "{} {} m {} {1} l S", x - 2, y - 3, x - 2 + 80 * length),
            1 => writeln!(marks, "{} {} m {0} {} l S", x - 2, y - 3, y - 3 + 24 * length),
            2 => writeln!(boxes, "q 0.{} g {} {} 80 {} re f Q", 3 + length, x - 2, y - 3, 12 * length),
            _ => {
                let pattern = TEXTS[usize::from(text) % TEXTS.len()];
                numbers.extend(pattern.contains('#').then_some(number));
                let (font, size) = (u8::from(style > 220), SIZES[usize::from(style) % SIZES.len()]);
                let turn = if kind == u8::MAX { "0 -1 1 0" } else { "1 0 0 1" };
                let y = if kind == u8::MAX { 800 } else { y };
                let words = pattern.replace('#', &number.to_string());
                writeln!(marks, "BT /F{font} {size} Tf {turn} {x} {y} Tm ({words}) Tj ET")
            }
        };
    }
    (boxes + &marks, numbers)
}
