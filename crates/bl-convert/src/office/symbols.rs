//! Fonts that draw signs in place of letters, so that 5 µg is stored as "5 mg".

/// What the font Symbol draws for the codes from the space on.
const SYMBOL: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
/// The same from 0xA1 on.
const SYMBOL_SIGNS: &str = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫";
/// Of the pictures in Wingdings, those that say something: ticks, boxes, arrows and faces.
const WINGDINGS: [(u8, char); 23] = [
    (0x20, ' '),
    (0x28, '☎'),
    (0x2a, '✉'),
    (0x4a, '☺'),
    (0x4c, '☹'),
    (0x6c, '●'),
    (0x6e, '■'),
    (0x6f, '☐'),
    (0x71, '☐'),
    (0x72, '☐'),
    (0x78, '☒'),
    (0xa1, '○'),
    (0xa8, '☐'),
    (0xab, '★'),
    (0xdf, '←'),
    (0xe0, '→'),
    (0xe1, '↑'),
    (0xe2, '↓'),
    (0xe8, '→'),
    (0xfb, '✗'),
    (0xfc, '✓'),
    (0xfd, '☒'),
    (0xfe, '☑'),
];
const WINGDINGS_2: [(u8, char); 7] =
    [(0x20, ' '), (0x4f, '✗'), (0x50, '✓'), (0x51, '☒'), (0x52, '☑'), (0x54, '☒'), (0xa3, '☐')];
/// Stands for any other picture.
const ORNAMENT: char = '•';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
    Ornaments,
}

impl SymbolFont {
    /// `None` for a font of letters.
    pub fn named(font: &str) -> Option<Self> {
        match &*font.trim_matches(['\'', ' ']).to_ascii_lowercase() {
            "symbol" => Some(Self::Symbol),
            "wingdings" => Some(Self::Wingdings),
            "wingdings 2" => Some(Self::Wingdings2),
            "wingdings 3" | "webdings" => Some(Self::Ornaments),
            _ => None,
        }
    }

    /// What it draws for `c`, which is one of its codes, or that plus 0xF000. Any other character stays.
    pub fn draws(self, c: char) -> char {
        let (0x20..=0xff | 0xf020..=0xf0ff) = u32::from(c) else { return c };
        let code = c as u8;
        let among = |signs: &[(u8, char)]| signs.iter().find(|(known, _)| *known == code).map(|(_, sign)| *sign);
        let sign = match self {
            Self::Symbol if code < 0xa1 => SYMBOL.chars().nth(usize::from(code - 0x20)).or(Some(' ')),
            Self::Symbol => SYMBOL_SIGNS.chars().nth(usize::from(code - 0xa1)),
            Self::Wingdings => among(&WINGDINGS),
            Self::Wingdings2 => among(&WINGDINGS_2),
            Self::Ornaments => among(&[(0x20, ' ')]),
        };
        sign.unwrap_or(ORNAMENT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_gives_the_sign_that_is_drawn() {
        let codes = ['m', '\u{f0b1}', '\u{f0d6}', '\u{f0e5}', '\u{f0f2}', '潮'];
        assert_eq!(codes.map(|c| SymbolFont::Symbol.draws(c)), ['μ', '±', '√', '∑', '∫', '潮']);
    }
}
