//! A cell's value as the sheet shows it, by one of Excel's number formats.

mod code;
mod date;
mod number;

use self::code::{CodePart, Section};
pub use self::date::Epoch;
pub use self::number::general;

pub struct NumberFormat {
    for_numbers: Vec<Section>,
    for_text: Option<Section>,
}

impl NumberFormat {
    pub fn of(code: &str) -> Self {
        let mut sections = code::sections(code);
        let ends_with_text =
            sections.len() > 3 || sections.last().is_some_and(|last| last.tokens.contains(&CodePart::Text));
        let for_text = if ends_with_text { sections.pop() } else { None };
        Self { for_numbers: sections, for_text }
    }

    pub fn number(&self, value: f64, epoch: Epoch) -> String {
        let Some((section, shows_sign)) = self.section_for(value) else { return general(value) };
        let text = if section.is_date() {
            let is_a_span = section.tokens.iter().any(|token| matches!(token, CodePart::Elapsed(..)));
            match date::write(&section.tokens, if is_a_span { value.abs() } else { value }, epoch) {
                Some(text) => text,
                None => return general(value),
            }
        } else {
            number::write(&section.tokens, value.abs())
        };
        // What rounds to zero has no sign.
        let has_sign = shows_sign && value < 0.0 && text.contains(|c| ('1'..='9').contains(&c));
        if has_sign { format!("-{}", text.trim()) } else { text.trim().to_owned() }
    }

    /// Also whether a minus must be added. A section that is only for negative numbers has its own way to show them.
    fn section_for(&self, value: f64) -> Option<(&Section, bool)> {
        let count = self.for_numbers.len();
        let has_conditions = self.for_numbers.iter().any(|section| section.condition.is_some());
        for (place, section) in self.for_numbers.iter().enumerate().filter(|_| value.is_finite()) {
            let (fits, is_for_negatives) = match (&section.condition, place) {
                (Some(condition), _) => (condition.holds(value), condition.is_only_for_negatives()),
                (None, 0) => (count == 1 || value > 0.0 || count == 2 && value == 0.0, false),
                (None, 1) if count > 2 || !has_conditions => (value < 0.0, true),
                (None, _) => (true, false),
            };
            if fits {
                // Red alone would not tell our reader that the number is negative.
                let has_own_sign = section.tokens.iter().any(|token| matches!(token, CodePart::Literal('-' | '(')));
                let looks_positive = section.tokens == self.for_numbers[0].tokens && (place > 0 || !has_own_sign);
                return Some((section, !is_for_negatives || looks_positive));
            }
        }
        None
    }

    /// What stands before and after a cell's text. `None` if the format does not show the text.
    pub fn around_text(&self) -> Option<(String, String)> {
        let Some(section) = &self.for_text else { return Some(Default::default()) };
        let at = section.tokens.iter().position(|token| matches!(token, CodePart::Text | CodePart::General))?;
        let written = |tokens: &[CodePart]| tokens.iter().filter_map(number::sign).collect();
        Some((written(&section.tokens[..at]), written(&section.tokens[at..])))
    }
}

/// The formats that a workbook uses by their number alone. The file does not say which country's they are.
/// So no currency is shown, and one that is a time in China and a date in Japan shows both.
pub fn built_in(id: u32) -> Option<&'static str> {
    Some(match id {
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        5 | 6 | 37 | 38 => "#,##0;(#,##0)",
        7 | 8 | 39 | 40 => "#,##0.00;(#,##0.00)",
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        14..=16 | 30 | 71..=74 | 81 => "yyyy-mm-dd",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 => "hh:mm",
        21 => "hh:mm:ss",
        22 | 34 | 55 | 77 => "yyyy-mm-dd hh:mm",
        35 | 56 => "yyyy-mm-dd hh:mm:ss",
        27..=29 | 31 | 36 | 50..=54 | 57 | 58 => "yyyy年m月d日",
        32 | 75 => "hh:mm",
        33 | 76 => "hh:mm:ss",
        41 | 42 => "#,##0;(#,##0);-",
        43 | 44 => "#,##0.00;(#,##0.00);-",
        45 => "mm:ss",
        46 => "[h]:mm:ss",
        47 => "mm:ss.0",
        48 => "##0.0E+0",
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
