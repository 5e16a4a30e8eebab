//! Where an address's `#fragment` leads, and where the section that it names ends.

use std::ops::Range;

use bl_types::Part;
use percent_encoding::percent_decode_str;

use crate::block::{Block, Content};
use crate::markdown::Written;

/// An article's id often lands on its breadcrumbs or its toolbar, which have no more text than this.
const MAX_LEAD_IN_BYTES: usize = 300;

/// `None` also if it leads to a part that the view leaves out. `fragment` is as an address has it.
pub fn section(written: &Written, fragment: &str) -> Option<Range<usize>> {
    let index = target(&written.document().blocks, fragment)?;
    let block = match written.block_with_index(index) {
        Ok(block) => block,
        Err(next) if leads_in(written, index, next) => next,
        Err(_) => return None,
    };
    let is_a_page = fragment.starts_with("page=") && written.block(block).page.is_some();
    let end = if is_a_page { end_of_page(written, block) } else { end_of_section(written, block) };
    Some(written.offset_of(block)..end.map_or(written.total_chars(), |next| written.offset_of(next)))
}

/// The first block after it, as for each of these.
fn end_of_page(written: &Written, first: usize) -> Option<usize> {
    (first..written.block_count()).find(|block| written.block(*block).page > written.block(first).page)
}

fn end_of_section(written: &Written, first: usize) -> Option<usize> {
    let count = written.block_count();
    let depth = written.depth_of(first);
    let level = |block: usize| written.block(block).heading_level();
    let is_a_term = |block: usize| matches!(written.block(block).content, Content::Term(_));
    let end_under = |heading: usize| {
        // Headings in a row share the text that follows, as the overloads of a function do.
        let text = (heading..count).find(|block| level(*block).is_none())?;
        (text..count).find(|block| level(*block).is_some() && level(*block) <= level(heading))
    };
    if level(first).is_some() {
        return end_under(first);
    }
    // So do terms.
    let after_terms = (first..count).find(|block| !is_a_term(*block) || written.depth_of(*block) != depth)?;
    if is_a_term(first) && written.depth_of(after_terms) > depth {
        return (after_terms..count).find(|block| written.depth_of(*block) <= depth);
    }
    if written.block(first).is_item() {
        return (first + 1..count).find(|block| written.depth_of(*block) <= depth);
    }
    let next_heading = (first..count).find(|block| level(*block).is_some())?;
    let lead_in_bytes: usize = (first..next_heading).map(|block| written.block(block).text().len()).sum();
    if lead_in_bytes <= MAX_LEAD_IN_BYTES {
        return end_under(next_heading);
    }
    // An id on anything else names no end, so the section around it gives one.
    end_under((0..first).rfind(|block| level(*block).is_some())?)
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
