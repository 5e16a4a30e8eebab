//! Reads pages for `training/reader.py`: their blocks' features, or with a model's file as its argument, its choice.
//!
//! Each page comes as a line with its length, and then its bytes. Each answer is a line of JSON, and then the features.

use std::error::Error;
use std::io::{BufRead, Read, Write};

use bl_convert::training;
use bl_text::html::HtmlPage;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let table = std::env::args_os().nth(1).map(std::fs::read).transpose()?;
    let mut input = std::io::stdin().lock();
    let mut output = std::io::stdout().lock();
    let mut length = String::new();
    while input.read_line(&mut length)? > 0 {
        let mut bytes = vec![0; std::mem::take(&mut length).trim().parse()?];
        input.read_exact(&mut bytes)?;
        // The data was saved as UTF-8, whatever each page says of itself.
        let page = HtmlPage::parse_document(&String::from_utf8_lossy(&bytes));
        // A page that is refused has no blocks, and is scored so.
        let blocks = page.and_then(|page| training::blocks(&page, table.as_deref())).unwrap_or_default();
        let answer = json!({"texts": blocks.texts, "feature_names": blocks.feature_names, "is_main": blocks.is_main});
        writeln!(output, "{answer}")?;
        output.write_all(&Vec::from_iter(blocks.features.iter().flat_map(|value| value.to_le_bytes())))?;
        output.flush()?;
    }
    Ok(())
}
