//! Each page in `parts/` has its blocks in the parts that the text file beside it gives.
//!
//! The trained model decides these, so read what changes after `scripts/train`.

use std::fs;
use std::path::Path;

use bl_text::html::HtmlPage;
use snapbox::{Data, assert_data_eq};

const CHARACTERS_SHOWN: usize = 40;

#[test]
fn each_block_has_its_part() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/parts")).unwrap();
    let pages: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "html").collect();
    assert!(!pages.is_empty());
    for path in pages {
        let page = HtmlPage::parse_document(&fs::read_to_string(&path).unwrap()).unwrap();
        let read = bl_convert::main_text(&page, &"https://a.test/".parse().unwrap(), jiff::Timestamp::UNIX_EPOCH);
        let mut lines = String::new();
        for block in read.unwrap().document.blocks {
            let start: String = block.text().chars().take(CHARACTERS_SHOWN).collect();
            lines += &format!("{:?}: {}\n", block.part, start.trim());
        }
        assert_data_eq!(lines, Data::read_from(&path.with_extension("txt"), None).raw());
    }
}
