//! Chooses the anchor that a passage is cited by.

use crate::block::{Block, Content};

const MAX_ANCHOR_BYTES: usize = 200;
/// Of a block's anchors only the last count, as the earlier are those of the elements around it.
const MAX_CANDIDATES: usize = 8;
const MAX_TITLE_CHARS: usize = 200;

/// Is shown a text's blocks in order.
#[derive(Default)]
pub struct AnchorTrail<'a> {
    /// The headings and terms that the last block stands under, outermost first.
    labels: Vec<&'a Block>,
    /// The last block with an anchor since the last heading.
    nearest: Option<&'a Block>,
    follows_a_term: bool,
}

impl<'a> AnchorTrail<'a> {
    pub fn pass(&mut self, block: &'a Block) {
        let is_a_term = matches!(block.content, Content::Term(_));
        // Several terms may share a definition, and the first one's anchor.
        let shares = is_a_term && self.follows_a_term && block.anchors.is_empty();
        self.follows_a_term = is_a_term;
        if shares {
            return;
        }
        while self.labels.pop_if(|label| ends(label, block)).is_some() {}
        if block.heading_level().is_some() {
            self.nearest = None;
        }
        if block.heading_level().is_some() || is_a_term {
            self.labels.push(block);
        } else if !block.anchors.is_empty() {
            self.nearest = Some(block);
        }
    }

    /// That of its own term or heading. If those have none, one in its section, else that of a heading further up.
    pub fn anchor(&self) -> Option<&'a str> {
        let nearest = self.nearest.and_then(best_of);
        for label in self.labels.iter().rev() {
            let own = best_of(label);
            let is_the_pages = label.heading_level() == Some(1) && !own.is_some_and(|own| names(own, label));
            // A headline's anchor is mostly that of all the page's content, which says less than a post's.
            if own.is_some() && !is_the_pages {
                return own;
            }
            if label.heading_level().is_some()
                && let Some(anchor) = nearest.filter(|anchor| is_readable(anchor)).or(own)
            {
                return Some(anchor);
            }
        }
        nearest
    }
}

/// Whether `block` is past what stands under `label`.
fn ends(label: &Block, block: &Block) -> bool {
    let (own_depth, depth) = (label.within.len(), block.within.len());
    match label.heading_level() {
        Some(own) => depth < own_depth || depth == own_depth && block.heading_level().is_some_and(|level| level <= own),
        None => depth <= own_depth,
    }
}

fn best_of(block: &Block) -> Option<&str> {
    let last = &block.anchors[block.anchors.len().saturating_sub(MAX_CANDIDATES)..];
    let usable = last.iter().map(String::as_str).filter(|anchor| anchor.len() <= MAX_ANCHOR_BYTES);
    usable.max_by_key(|anchor| (names(anchor, block), is_readable(anchor)))
}

/// Whether it is made of the block's words.
fn names(anchor: &str, block: &Block) -> bool {
    let letters = |text: &str| -> String {
        text.chars().take(MAX_TITLE_CHARS).filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
    };
    let (own, title) = (letters(anchor), letters(block.text()));
    is_readable(anchor) && !title.is_empty() && (title.contains(&own) || own.contains(&title))
}

/// Unlike `id-1.6.7`, `idm4711`, `_Toc12` or a hash, which change when the page is built again.
fn is_readable(anchor: &str) -> bool {
    const LEAST_WORD_BYTES: usize = 3;
    const COUNTERS: [&str; 6] = ["idm", "idp", "toc", "index", "radix", "ref"];
    let is_a_hash =
        |piece: &&str| piece.contains(|c: char| c.is_ascii_digit()) && piece.chars().all(|c| c.is_ascii_hexdigit());
    let pieces = anchor.split(|c: char| !c.is_alphanumeric()).filter(|piece| !is_a_hash(piece));
    let mut words = pieces.flat_map(|piece| piece.split(|c: char| c.is_ascii_digit()));
    words.any(|word| word.len() >= LEAST_WORD_BYTES && !COUNTERS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block::Container;

    fn named(anchors: &[&str], block: Block) -> Block {
        Block { anchors: anchors.iter().map(|anchor| anchor.to_string()).collect(), ..block }
    }

    fn anchors(blocks: &[Block]) -> Vec<&str> {
        let mut trail = AnchorTrail::default();
        let mut found = Vec::new();
        for block in blocks {
            trail.pass(block);
            found.push(trail.anchor().unwrap_or_default());
        }
        found
    }

    #[test]
    fn a_term_holds_only_over_its_definition() {
        let blocks = [
            named(&["neap-tides", "wrapper", "id3"], Block::heading(2, "Neap tides")),
            named(&["note-1"], Block::paragraph("They are weak.")),
            named(&["LOW", "id-1.6.7"], Content::Term("ebb".into()).into()),
            Content::Term("low water".into()).into(),
            Block { within: vec![Container::Definition], ..Block::paragraph("The sea is out.") },
            Block::paragraph("See the table."),
        ];
        assert_eq!(anchors(&blocks), ["neap-tides", "neap-tides", "LOW", "LOW", "LOW", "neap-tides"]);
    }

    #[test]
    fn a_section_never_has_the_anchor_of_the_one_before() {
        let blocks = [
            named(&["content"], Block::heading(1, "Port")),
            named(&["post-7"], Block::paragraph("Hello.")),
            named(&["id1"], Block::heading(2, "Locks")),
            Block::heading(3, "Hours"),
            Block::heading(2, "Buoys"),
        ];
        assert_eq!(anchors(&blocks), ["content", "post-7", "id1", "id1", "content"]);
    }
}
