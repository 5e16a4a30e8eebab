//! Decides which blocks are the main text.
//!
//! Readability is quick, and good on articles. Where it leaves out much of a page's prose, as on forums and shops,
//! each block goes to a vote between it, trafilatura, and the page's own layout.

use crate::metadata::Metadata;
use crate::outline::{Block, Outline, PROSE_BYTES};
use crate::votes;

/// The extractors hold several copies of a page, so a larger one is judged by its layout alone.
const MAX_PIECES: usize = 120_000;

#[rustfmt::skip]
const FURNITURE_WORDS: [&str; 23] = [
    "advert", "author", "breadcrumb", "byline", "caption", "comment", "consent", "cookie", "copyright", "footer", "login",
    "menu", "modal", "newsletter", "popup", "promo", "recommend", "related", "share", "sidebar", "signup", "social",
    "subscribe",
];

type Choice = Vec<bool>;

pub fn choose(outline: &Outline<'_>, metadata: &Metadata) -> Choice {
    let layout = Layout::of(outline);
    let by_layout = layout.richest_part();
    let blocks = &outline.blocks;
    let chosen =
        if outline.pieces.len() > MAX_PIECES { by_layout.clone() } else { consult(&layout, &by_layout, metadata) };
    let mut kept = with_structure(blocks, chosen, &by_layout);
    // Faced with a shell, the extractors fall back on its menus, which must not pass for content.
    let own_words = size(blocks, |at| kept[at] && !blocks[at].is_mostly_links() && !blocks[at].is_furniture);
    if own_words < PROSE_BYTES as f64 && !(0..blocks.len()).any(|at| kept[at] && blocks[at].is_prose()) {
        kept = blocks.iter().map(|block| !block.is_furniture && !block.is_mostly_links()).collect();
    }
    kept
}

fn consult(layout: &Layout<'_>, by_layout: &Choice, metadata: &Metadata) -> Choice {
    let (blocks, markup) = (&layout.outline.blocks, &votes::lean_markup(layout.outline, metadata));
    let size = |choice: &Choice| size(blocks, |at| choice[at]);
    let first = votes::kept_by(&votes::readability(markup).unwrap_or_default(), blocks);
    let prose_kept = self::size(blocks, |at| first[at] && layout.is_prose(at));
    let all_prose = self::size(blocks, |at| layout.is_prose(at)).max(1.0);
    let (choice, least_share): (Choice, _) = if prose_kept >= 0.8 * all_prose && size(&first) >= 0.75 * size(by_layout)
    {
        ((0..blocks.len()).map(|at| first[at] && !layout.is_furniture[at]).collect(), 0.6)
    } else {
        let second = votes::trafilatura(markup, metadata.language.as_deref());
        let second = votes::kept_by(&second.unwrap_or_default(), blocks);
        let votes = |at: usize| [first[at], second[at], by_layout[at]].into_iter().filter(|vote| *vote).count();
        ((0..blocks.len()).map(|at| votes(at) >= 2).collect(), 0.3)
    };
    // If little is left, the page calls its content furniture, as a page of comments does.
    if size(&choice) < least_share * size(&first) { first } else { choice }
}

fn size(blocks: &[Block], is_counted: impl Fn(usize) -> bool) -> f64 {
    (0..blocks.len()).filter(|at| is_counted(*at)).map(|at| blocks[at].letters.len()).sum::<usize>() as f64
}

/// Extractors drop headings, code, items and cells that hold few words. Within the text, those belong to it.
fn with_structure(blocks: &[Block], mut kept: Choice, by_layout: &Choice) -> Choice {
    let (Some(first), Some(last)) = (kept.iter().position(|kept| *kept), kept.iter().rposition(|kept| *kept)) else {
        return kept;
    };
    for at in first + 1..blocks.len() {
        let block = &blocks[at];
        let is_within = at < last
            && (block.is_heading || block.is_item || block.is_code || block.letters.is_empty() && kept[at - 1]);
        kept[at] |= by_layout[at] && (is_within || block.is_code && kept[at - 1]);
    }
    kept
}

/// What the page's own tags and class names say.
struct Layout<'a> {
    outline: &'a Outline<'a>,
    is_furniture: Vec<bool>,
}

impl<'a> Layout<'a> {
    fn of(outline: &'a Outline<'a>) -> Self {
        let mut is_furniture: Vec<_> = outline.blocks.iter().map(|block| block.is_furniture).collect();
        let sizes = running_sum(outline.blocks.iter().map(|block| block.letters.len() as f64));
        for (element, span) in &outline.spans {
            let names = ["class", "id"].map(|key| element.attr(key).unwrap_or_default()).join(" ").to_ascii_lowercase();
            let is_named_so = match element.value().name() {
                "html" | "body" | "main" | "article" => false,
                "button" | "figcaption" => true,
                _ => {
                    FURNITURE_WORDS.iter().any(|word| names.contains(word))
                        || names.split([' ', '-']).any(|name| name.starts_with("nav"))
                }
            };
            // A wrapper of the whole page may be called "has-sidebar".
            if is_named_so && sizes[span.end] - sizes[span.start] < 0.4 * sizes[outline.blocks.len()] {
                is_furniture[span.clone()].fill(true);
            }
        }
        Self { outline, is_furniture }
    }

    fn is_plain(&self, at: usize) -> bool {
        !self.is_furniture[at] && !self.outline.blocks[at].is_mostly_links()
    }

    fn is_prose(&self, at: usize) -> bool {
        !self.is_furniture[at] && self.outline.blocks[at].is_prose()
    }

    /// The plain blocks of the element with the most prose and the least else.
    fn richest_part(&self) -> Choice {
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
        let worth = running_sum((0..blocks.len()).map(|at| weight(at) * blocks[at].letters.len() as f64));
        let spans = self.outline.spans.iter().map(|(_, span)| span);
        let best = spans.max_by(|a, b| (worth[a.end] - worth[a.start]).total_cmp(&(worth[b.end] - worth[b.start])));
        (0..blocks.len()).map(|at| best.is_some_and(|best| best.contains(&at)) && self.is_plain(at)).collect()
    }
}

/// The sum before each value, and then of all.
fn running_sum(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sum = 0.0;
    [0.0]
        .into_iter()
        .chain(values)
        .map(|value| {
            sum += value;
            sum
        })
        .collect()
}
