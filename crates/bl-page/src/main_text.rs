//! Decides which blocks are the main text.
//!
//! Readability is quick, and good on articles. Where it leaves out much of a page's prose, as on forums and shops,
//! each block goes to a vote between it, trafilatura, and the page's own layout.

use std::ops::Range;

use scraper::ElementRef;

use crate::extractors;
use crate::kept_blocks::kept_by;
use crate::metadata::Metadata;
use crate::outline::{Block, Outline, PROSE_BYTES};

/// The extractors hold several copies of a page, so a larger one is judged by its layout alone.
const MAX_PARTS: usize = 120_000;

#[rustfmt::skip]
const BOILERPLATE_WORDS: [&str; 23] = [
    "advert", "author", "breadcrumb", "byline", "caption", "comment", "consent", "cookie", "copyright", "footer", "login",
    "menu", "modal", "newsletter", "popup", "promo", "recommend", "related", "share", "sidebar", "signup", "social",
    "subscribe",
];

/// For each block, whether it is kept.
type KeptBlocks = Vec<bool>;

pub fn choose(outline: &Outline<'_>, metadata: &Metadata) -> KeptBlocks {
    let layout = LayoutHints::of(outline);
    let by_layout = layout.main_element();
    let blocks = &outline.blocks;
    let chosen =
        if outline.parts.len() > MAX_PARTS { by_layout.clone() } else { by_extractors(&layout, &by_layout, metadata) };
    let mut kept = with_structure(blocks, chosen, &by_layout);
    // On a page with no content, the extractors fall back on its menus, which must not pass for content.
    let own_words = size(blocks, |at| kept[at] && !blocks[at].is_mostly_links() && !blocks[at].is_boilerplate);
    if own_words < PROSE_BYTES as f64 && !(0..blocks.len()).any(|at| kept[at] && blocks[at].is_prose()) {
        kept = blocks.iter().map(|block| !block.is_boilerplate && !block.is_mostly_links()).collect();
    }
    kept
}

fn by_extractors(layout: &LayoutHints<'_>, by_layout: &KeptBlocks, metadata: &Metadata) -> KeptBlocks {
    let blocks = &layout.outline.blocks;
    let markup = extractors::lean_markup(layout.outline, metadata);
    let by_readability = kept_by(&extractors::readability(&markup).unwrap_or_default(), blocks);
    let readability_size = size(blocks, |at| by_readability[at]);
    let prose_kept = size(blocks, |at| by_readability[at] && layout.is_prose(at));
    let all_prose = size(blocks, |at| layout.is_prose(at)).max(1.0);
    let is_enough = prose_kept >= 0.8 * all_prose && readability_size >= 0.75 * size(blocks, |at| by_layout[at]);

    let kept: KeptBlocks = if is_enough {
        (0..blocks.len()).map(|at| by_readability[at] && !layout.is_boilerplate[at]).collect()
    } else {
        let extract = extractors::trafilatura(&markup, metadata.language.as_deref()).unwrap_or_default();
        majority([&by_readability, &kept_by(&extract, blocks), by_layout])
    };
    // If little is left, the page calls its content boilerplate, as a page of comments does.
    let least_share = if is_enough { 0.6 } else { 0.3 };
    if size(blocks, |at| kept[at]) < least_share * readability_size { by_readability } else { kept }
}

fn majority(voters: [&KeptBlocks; 3]) -> KeptBlocks {
    let votes = |at: usize| voters.iter().filter(|kept| kept[at]).count();
    (0..voters[0].len()).map(|at| votes(at) >= 2).collect()
}

/// The bytes of letters in the blocks that count.
fn size(blocks: &[Block], is_counted: impl Fn(usize) -> bool) -> f64 {
    (0..blocks.len()).filter(|at| is_counted(*at)).map(|at| blocks[at].letters.len()).sum::<usize>() as f64
}

/// Extractors drop headings, code, items and cells that hold few words. Within the text, those belong to it.
fn with_structure(blocks: &[Block], mut kept: KeptBlocks, by_layout: &KeptBlocks) -> KeptBlocks {
    let Some(first) = kept.iter().position(|kept| *kept) else { return kept };
    let last = kept.iter().rposition(|kept| *kept).unwrap_or(first);
    for at in first + 1..blocks.len() {
        let block = &blocks[at];
        let follows_kept = kept[at - 1];
        let is_structure = block.is_heading || block.is_item || block.is_code;
        let is_within = at < last && (is_structure || block.letters.is_empty() && follows_kept);
        if by_layout[at] && (is_within || block.is_code && follows_kept) {
            kept[at] = true;
        }
    }
    kept
}

/// What the page's own tags and class names say.
struct LayoutHints<'a> {
    outline: &'a Outline<'a>,
    is_boilerplate: Vec<bool>,
}

impl<'a> LayoutHints<'a> {
    fn of(outline: &'a Outline<'a>) -> Self {
        let mut is_boilerplate: Vec<_> = outline.blocks.iter().map(|block| block.is_boilerplate).collect();
        let sizes = running_sum(outline.blocks.iter().map(|block| block.letters.len() as f64));
        for (element, span) in &outline.spans {
            // A wrapper of the whole page may be called "has-sidebar".
            if is_named_as_boilerplate(*element)
                && sizes[span.end] - sizes[span.start] < 0.4 * sizes[outline.blocks.len()]
            {
                is_boilerplate[span.clone()].fill(true);
            }
        }
        Self { outline, is_boilerplate }
    }

    fn is_plain(&self, at: usize) -> bool {
        !self.is_boilerplate[at] && !self.outline.blocks[at].is_mostly_links()
    }

    fn is_prose(&self, at: usize) -> bool {
        !self.is_boilerplate[at] && self.outline.blocks[at].is_prose()
    }

    /// The plain blocks of the element with the most prose and the least else.
    fn main_element(&self) -> KeptBlocks {
        let blocks = &self.outline.blocks;
        let weight = |at| {
            if self.is_prose(at) {
                1.0
            } else if self.is_plain(at) {
                0.2
            } else {
                -0.5
            }
        };
        let sums = running_sum((0..blocks.len()).map(|at| weight(at) * blocks[at].letters.len() as f64));
        let score = |span: &Range<usize>| sums[span.end] - sums[span.start];
        let spans = self.outline.spans.iter().map(|(_, span)| span);
        let best = spans.max_by(|a, b| score(a).total_cmp(&score(b)));
        (0..blocks.len()).map(|at| best.is_some_and(|best| best.contains(&at)) && self.is_plain(at)).collect()
    }
}

fn is_named_as_boilerplate(element: ElementRef<'_>) -> bool {
    match element.value().name() {
        "html" | "body" | "main" | "article" => return false,
        "button" | "figcaption" => return true,
        _ => {}
    }
    let names = ["class", "id"].map(|key| element.attr(key).unwrap_or_default()).join(" ").to_ascii_lowercase();
    BOILERPLATE_WORDS.iter().any(|word| names.contains(word))
        || names.split([' ', '-']).any(|name| name.starts_with("nav"))
}

/// The sum before each value, and then of all.
fn running_sum(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sum = 0.0;
    let mut sums = vec![sum];
    for value in values {
        sum += value;
        sums.push(sum);
    }
    sums
}
