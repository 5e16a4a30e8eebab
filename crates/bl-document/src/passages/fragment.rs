//! Where an address's `#fragment` leads.

use bl_types::Part;
use percent_encoding::percent_decode_str;

use crate::block::Block;
use crate::markdown::Written;

/// An article's id often lands on its breadcrumbs or its toolbar, which have no more text than this.
const MAX_LEAD_IN_BYTES: usize = 300;

/// `None` also if it leads to a part that the view leaves out. `fragment` is as an address has it.
pub fn fragment_offset(written: &Written, fragment: &str) -> Option<usize> {
    let index = target(&written.document().blocks, fragment)?;
    let block = match written.block_with_index(index) {
        Ok(block) => block,
        Err(next) if leads_in(written, index, next) => next,
        Err(_) => return None,
    };
    Some(written.offset_of(block))
}

/// Its place among all the blocks. The main part comes first, as a menu may repeat its ids and headings.
fn target(blocks: &[Block], fragment: &str) -> Option<usize> {
    let name = percent_decode_str(fragment).decode_utf8_lossy();
    let page = name.strip_prefix("page=").and_then(|page| page.split('&').next()?.parse::<u32>().ok());
    // Sites that show their users' Markdown put this before each id.
    let is_it = |anchor: &String| anchor == fragment || anchor.trim_start_matches("user-content-") == name;
    let has_anchor = |block: &Block| block.anchors.iter().any(is_it) || page.is_some() && block.page >= page;
    // Markdown has no ids, so its readers make them of its headings.
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let title = letters(&name);
    let has_title =
        |block: &Block| block.heading_level().is_some() && !title.is_empty() && letters(block.text()) == title;

    let first = |is_wanted: &dyn Fn(&Block) -> bool| {
        let in_main = blocks.iter().position(|block| block.part == Part::Main && is_wanted(block));
        in_main.or_else(|| blocks.iter().position(is_wanted))
    };
    first(&has_anchor).or_else(|| first(&has_title))
}

/// Whether what is left out from `index` on is only the way into the view's block `next`, and no text of its own.
fn leads_in(written: &Written, index: usize, next: usize) -> bool {
    let left_out = &written.document().blocks[index..written.index_of(next)];
    let bytes: usize = left_out.iter().map(|block| block.text().len()).sum();
    let is_a_section = left_out.len() > 1 && left_out[0].heading_level().is_some();
    let has_comments = left_out.iter().any(|block| block.part == Part::Comments);
    next < written.block_count() && bytes <= MAX_LEAD_IN_BYTES && !is_a_section && !has_comments
}
