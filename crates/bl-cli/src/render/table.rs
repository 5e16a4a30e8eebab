//! Aligned columns for a terminal.

use bl_text::plain::one_line;
use unicode_width::UnicodeWidthStr;

pub fn table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    let mut lines = vec![header.map(String::from)];
    for row in rows {
        lines.push(row.map(|cell| one_line(&cell)));
    }
    let mut widths = [0; COLUMNS];
    for cells in &lines {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    let mut text = String::new();
    for cells in &lines {
        let mut line = String::new();
        for (cell, width) in cells.iter().zip(widths) {
            line += cell;
            line += &" ".repeat(width - cell.width() + 2);
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up_and_escapes_go() {
        let rows = [["内网", "1"], ["a\x1b\n", "2"]].map(|row| row.map(String::from));
        assert_eq!(table(["id", "n"], rows), "id    n\n内网  1\na     2\n");
    }
}
