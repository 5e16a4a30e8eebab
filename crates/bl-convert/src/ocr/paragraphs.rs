//! Joins recognised words into paragraphs.

use bl_text::terms::is_unspaced;

use super::words::{RecognisedLine, RecognisedWord};

/// A gap this many times a line's height stands between two cells, and is no space.
const CELL_GAP: u32 = 2;
/// A line that ends within this many times its height of the longest is full too.
const RAGGED_EDGE: u32 = 4;
const SENTENCE_ENDS: [char; 6] = ['.', ':', ';', '。', '：', '；'];
const BULLETS: [char; 4] = ['•', '●', '■', '·'];

pub fn paragraphs(lines: &[RecognisedLine]) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    for block in lines.chunk_by(|a, b| a.place[0] == b.place[0]) {
        let margin = margin_of(block);
        let mut above = None;
        for line in block {
            let runs_on = above.is_some_and(|above| runs_on(above, line, margin));
            match paragraphs.last_mut() {
                Some(paragraph) if runs_on => append_line(paragraph, &text_of(line)),
                _ => paragraphs.push(text_of(line)),
            }
            above = Some(line);
        }
    }
    paragraphs
}

/// Where its lines had to break. A longest line that stands alone and ends a sentence did not have to.
fn margin_of(block: &[RecognisedLine]) -> u32 {
    let widest = block.iter().map(RecognisedLine::right).max().unwrap_or(0);
    let full_lines = Vec::from_iter(block.iter().filter(|line| line.right() + RAGGED_EDGE * line.height() >= widest));
    match full_lines[..] {
        [only] if text_of(only).ends_with(SENTENCE_ENDS) => u32::MAX,
        _ => widest,
    }
}

/// Tesseract takes a list, an address or a table for one paragraph, whose lines must not run together.
fn runs_on(above: &RecognisedLine, line: &RecognisedLine, margin: u32) -> bool {
    let first = &line.words[0];
    let had_room_for_it = above.right() + (first.right - first.left) + above.height() < margin;
    let is_of_its_paragraph = above.place[1] == line.place[1];
    is_of_its_paragraph && !had_room_for_it && !is_a_row(above) && !is_a_row(line) && !first.text.starts_with(BULLETS)
}

fn is_a_row(line: &RecognisedLine) -> bool {
    let height = line.height();
    line.words.windows(2).any(|pair| gap_between(&pair[0], &pair[1]) > CELL_GAP * height)
}

/// Their script may run either way.
fn gap_between(a: &RecognisedWord, b: &RecognisedWord) -> u32 {
    a.left.max(b.left).saturating_sub(a.right.min(b.right))
}

fn text_of(line: &RecognisedLine) -> String {
    let height = line.height();
    let is_chinese = line.words.iter().any(|word| word.text.contains(is_unspaced));
    let mut text = line.words[0].text.clone();
    for pair in line.words.windows(2) {
        let gap = gap_between(&pair[0], &pair[1]);
        let next = &pair[1].text;
        // Korean has spaces, but Tesseract gives each syllable as a word.
        let is_within_a_word = text.ends_with(is_hangul) && next.starts_with(is_hangul) && 3 * gap < height;
        let is_within_a_number = is_chinese && ends_at_decimal_point(&text) && next.starts_with(is_digit);
        if gap > CELL_GAP * height || needs_space(&text, next) && !is_within_a_word && !is_within_a_number {
            text.push(' ');
        }
        text += next;
    }
    text
}

/// Chinese fonts leave room after a point, which Tesseract takes for a space. A line's first `12.` numbers an item.
fn ends_at_decimal_point(line_so_far: &str) -> bool {
    line_so_far.len() > "12.".len() && line_so_far.strip_suffix('.').is_some_and(|start| start.ends_with(is_digit))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn append_line(paragraph: &mut String, line: &str) {
    let before_hyphen = paragraph.strip_suffix('-').filter(|start| start.ends_with(char::is_alphabetic));
    if before_hyphen.is_some() {
        if line.starts_with(char::is_lowercase) {
            paragraph.pop();
        }
    } else if needs_space(paragraph, line) {
        paragraph.push(' ');
    }
    *paragraph += line;
}

fn needs_space(before: &str, after: &str) -> bool {
    let takes_none = |c: char| {
        let is_wide_punctuation = matches!(c, '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff60}');
        is_unspaced(c) && !is_hangul(c) || is_wide_punctuation
    };
    !before.ends_with(takes_none) && !after.starts_with(takes_none)
}

fn is_hangul(c: char) -> bool {
    matches!(c, '\u{ac00}'..='\u{d7af}')
}

#[cfg(test)]
mod tests {
    use super::super::words::lines_of;
    use super::*;

    /// One paragraph as Tesseract would give it, in a font whose every character is 10 by 20 pixels.
    fn read(lines: &[&str]) -> Vec<String> {
        let mut table = "Estimating resolution as 300\nlevel\tpage_num\r\n".to_owned();
        for (number, line) in lines.iter().enumerate() {
            let mut left = 0;
            for word in line.split(' ') {
                let width = 10 * word.chars().count();
                table += &format!("5\t1\t1\t1\t{number}\t1\t{left}\t{}\t{width}\t20\t95.5\t{word}\r\n", 30 * number);
                left += width + 10;
            }
        }
        paragraphs(&lines_of(&table))
    }

    #[test]
    fn full_lines_run_on_and_broken_words_are_whole() {
        let lines = ["The office prints the tide ta-", "bles of the Anglo-French or Anglo-", "Irish ports."];
        assert_eq!(read(&lines), ["The office prints the tide tables of the Anglo-French or Anglo-Irish ports."]);
    }

    #[test]
    fn short_lines_and_rows_stay_apart() {
        let lines = [
            "Harbour office, North Quay",
            "Dover",
            "Kent",
            "Monday                        4.20 m",
            "Friday                        3.90 m",
        ];
        assert_eq!(read(&lines), ["Harbour office, North Quay", "Dover", "Kent", "Monday 4.20 m", "Friday 3.90 m"]);
        assert_eq!(read(&["To print the tides, run:", "tides --all"]), ["To print the tides, run:", "tides --all"]);
    }

    #[test]
    fn a_chinese_sentence_has_no_spaces_but_its_cells_do() {
        assert_eq!(
            read(&["港务 局 在 2026 年 公布 潮", "汐 表 ， 见 tide tables 。"]),
            ["港务局在2026年公布潮汐表，见tide tables。"]
        );
        assert_eq!(read(&["高 潮        低 潮"]), ["高潮 低潮"]);
        assert_eq!(read(&["1. 2026 年 高 潮 4. 25 米"]), ["1. 2026年高潮4.25米"]);
    }
}
