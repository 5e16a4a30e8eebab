//! Tells code from prose among paragraphs in a typewriter's font. Few writers have a style for code.

use bl_document::Inline;

const FONTS: [&str; 6] = ["courier", "consolas", "menlo", "monaco", "lucida console", "inconsolata"];
const LAST_WORDS_OF_FONTS: [&str; 2] = [" mono", " code"];
const MAX_LINE_CHARS: usize = 140;
const SIGNS_OF_CODE: [&str; 9] = ["{", "}", "=", "()", ");", "):", "</", "//", " --"];
const PROMPTS: [&str; 4] = ["$ ", "#", ">>> ", "import "];

pub fn is_monospaced(font: &str) -> bool {
    let font = font.trim_matches('\'').to_lowercase();
    // OpenDocument numbers a font that it declares twice.
    let font = font.trim_end_matches(|c: char| c.is_ascii_digit());
    FONTS.iter().any(|name| font.starts_with(name)) || LAST_WORDS_OF_FONTS.iter().any(|word| font.ends_with(word))
}

/// A block of code has no styles, and these mean too much to be lost.
pub fn needs_its_styles(text: &Inline) -> bool {
    text.spans().any(|span| span.style.struck || span.style.formula)
}

/// Whether a paragraph in such a font could be code.
pub fn has_short_lines(text: &str) -> bool {
    text.lines().all(|line| line.chars().count() <= MAX_LINE_CHARS)
}

/// Whether it could not well be anything else.
pub fn begins_code(text: &str) -> bool {
    SIGNS_OF_CODE.iter().any(|sign| text.contains(sign)) || PROMPTS.iter().any(|prompt| text.starts_with(prompt))
}
