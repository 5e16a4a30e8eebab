//! Aligned columns for a terminal.

use bl_text::plain::one_line;
use unicode_width::UnicodeWidthStr;

pub fn table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    let rows = [header.map(String::from)].into_iter().chain(rows);
    let rows: Vec<_> = rows.map(|row| row.map(|cell| one_line(&cell))).collect();
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or_default());
    let line = |row: &[String; COLUMNS]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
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
