//! The figures of a claim, and how exactly its writer means each.

use super::scan::{figures_in, with_plain_digits};
use super::value::{FigureValue, WrittenFigure};

/// Stands in a claim's text for a link or a quotation, and parts the numbers on its two sides.
pub const LEFT_OUT: char = '\0';
/// Enough for the longest of the words below.
const NEAR_BYTES: usize = 24;
#[rustfmt::skip]
const BEFORE_AN_ESTIMATE: [&str; 22] = [
    "about", "around", "roughly", "approximately", "approx", "nearly", "almost", "some", "over", "under", "than", "least",
    "~", "≈", ">", "<", "约", "近", "超过", "超", "逾", "不到",
];
const AFTER_AN_ESTIMATE: [&str; 5] = ["+", "多", "余", "左右", "以上"];
/// A number after one of these says where or when the writer found something.
#[rustfmt::skip]
const BEFORE_A_PLACE: [&str; 17] = [
    "p", "pp", "page", "pages", "section", "§", "chapter", "table", "figure", "fig", "line", "step", "al", "accessed",
    "retrieved", "as of", "截至",
];

pub struct ClaimedFigure {
    /// As the draft has it.
    pub text: String,
    pub written: WrittenFigure,
    /// It stands with a word such as "about".
    pub is_an_estimate: bool,
    /// It need not come from the page's text, as a page number does not.
    pub may_be_the_writers: bool,
}

pub fn claimed_figures(text: &str) -> Vec<ClaimedFigure> {
    let text = with_plain_digits(text);
    let mut figures = Vec::new();
    // Chinese sets no space in "GDP21500亿" or "CPI3.5%".
    let is_an_amount = |figure: &WrittenFigure| {
        text[figure.bytes.clone()].contains(['万', '亿']) || text[figure.bytes.end..].starts_with(['%', '％'])
    };
    for written in figures_in(&text).filter(|figure| !figure.is_in_a_name || is_an_amount(figure)) {
        let start = written.bytes.start;
        let before = text[text.ceil_char_boundary(start.saturating_sub(NEAR_BYTES))..start].to_lowercase();
        let after = &text[written.bytes.end..];
        let own = &text[written.bytes.clone()];
        // 1/2 may be "half", and 24/7 "always".
        let is_in_a_fraction = before.strip_suffix('/').is_some_and(|ahead| ahead.ends_with(char::is_numeric))
            || after.strip_prefix('/').is_some_and(|rest| rest.starts_with(char::is_numeric));
        let is_of_a_source = dates_a_source(&written.value, &before, after)
            || is_a_date(&written.value) && is_in_a_citing_aside(&text[..start], after);
        let is_a_chinese_place =
            before.trim_end().ends_with('第') && after.trim_start().starts_with(['页', '章', '节']);
        figures.push(ClaimedFigure {
            text: own.replace('\n', " "),
            is_an_estimate: ends_with_any(&before, &BEFORE_AN_ESTIMATE)
                || AFTER_AN_ESTIMATE.iter().any(|word| after.starts_with(word) || own.contains(word)),
            may_be_the_writers: ends_with_any(&before, &BEFORE_A_PLACE)
                || is_in_a_fraction
                || is_a_chinese_place
                || is_of_a_source,
            written,
        });
    }
    figures
}

/// As in "(Lee, 2020)", or before its link in "(Lee, 5 May 2020, address)".
fn dates_a_source(value: &FigureValue, before: &str, after: &str) -> bool {
    let ends_an_aside = after.trim_start_matches(['年', ',', '，', ';', '；', ' ']).starts_with([')', '）', LEFT_OUT]);
    is_a_date(value) && ends_an_aside && before.trim_end().ends_with([',', '，', '(', '（'])
}

fn is_a_date(value: &FigureValue) -> bool {
    let years = FigureValue::number(1800)..FigureValue::number(2100);
    matches!(value, FigureValue::Date { .. }) || years.contains(value)
}

/// As in "(Lee 2020, address)" or "(address, updated May 2020)".
fn is_in_a_citing_aside(before: &str, after: &str) -> bool {
    const ASIDE_BYTES: usize = 200;
    const CLOSINGS: [char; 2] = [')', '）'];
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(ASIDE_BYTES))..];
    let Some((_, ahead)) = before.rsplit_once(['(', '（']) else { return false };
    let behind = after[..after.floor_char_boundary(ASIDE_BYTES)].split(CLOSINGS).next().unwrap_or_default();
    !ahead.contains(CLOSINGS) && (ahead.contains(LEFT_OUT) || behind.contains(LEFT_OUT))
}

fn ends_with_any(before: &str, words: &[&str]) -> bool {
    let before = before.trim_end_matches([' ', '\n', '.', ',', '(', '$', '€', '£', '¥']);
    let is_a_letter = |c: char| c.is_ascii_alphabetic();
    let is_whole = |word: &str, ahead: &str| !word.starts_with(is_a_letter) || !ahead.ends_with(is_a_letter);
    words.iter().any(|word| before.strip_suffix(word).is_some_and(|ahead| is_whole(word, ahead)))
}
