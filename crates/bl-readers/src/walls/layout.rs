//! Which blocks speak for a page. Its menus, banners and boxes say much that a wall says, and prove nothing.

use bl_document::{Block, Content, Document};
use bl_text::html::HtmlPage;
use bl_text::terms::is_han;
use bl_types::Part;

use super::origin::Origin;
use super::plain;

/// A link that weighs less is an entry of a menu, and no title of another page.
pub const TITLE_WEIGHT: usize = 30;
/// More links than these are a list in its own right.
const MAX_MENU_BLOCKS: usize = 40;
const MAX_LEAD_BLOCKS: usize = 4;
const MAX_COPYRIGHT_BYTES: usize = 500;

/// Its characters, with a Chinese one counted as the three letters that it says.
pub fn weight(text: &str) -> usize {
    text.chars().map(|c| if is_han(c) { 3 } else { 1 }).sum()
}

/// Of its words that are in no link.
pub fn own_weight(block: &Block) -> usize {
    let Some(text) = block.inline() else { return weight(block.text()) };
    let own = text.spans().filter(|span| span.style.link.is_none() && !span.style.picture);
    own.filter(|span| span.text.contains(char::is_alphanumeric)).map(|span| weight(span.text)).sum()
}

/// A text with no markup around it has no parts, so its menus are told by their place and their links.
pub fn without_menus<'a, 'b>(blocks: &'a [&'b Block]) -> &'a [&'b Block] {
    let is_a_menu = |block: &&&Block| {
        let mut labels = block.inline().into_iter().flat_map(|text| text.spans());
        own_weight(block) == 0 && labels.all(|label| label.style.picture || weight(label.text) < TITLE_WEIGHT)
    };
    let above = blocks.iter().take_while(is_a_menu).count();
    if above == blocks.len() || above > MAX_MENU_BLOCKS {
        return blocks;
    }
    let end = blocks.len() - blocks.iter().rev().take_while(is_a_menu).count();
    let is_a_list = blocks.len() - end > MAX_MENU_BLOCKS || blocks[end - 1].heading_level().is_some();
    if is_a_list { &blocks[above..] } else { &blocks[above..end] }
}

fn is_main_text(block: &Block) -> bool {
    block.part == Part::Main && block.heading_level().is_none() && !block.prose().is_empty()
}

/// On a page with nothing else to choose, its footer is taken for the main part.
pub fn is_a_copyright_line(block: &Block) -> bool {
    let text = block.text();
    let has_the_words =
        || ["©", "ights reserved", "ights Reserved", "版权所有"].iter().any(|words| text.contains(words));
    text.len() <= MAX_COPYRIGHT_BYTES && block.inline().is_some() && has_the_words()
}

/// Whether its main part, but for headings, lies in menus, footers or the like.
pub fn is_all_frame(document: &Document, origin: &Origin<'_>) -> bool {
    let mut places = (0..document.blocks.len()).filter(|at| is_main_text(&document.blocks[*at])).peekable();
    places.peek().is_some() && places.all(|at| origin.is_framed(at))
}

/// The place of the page's own top heading, which need not be in its main part. A box may have one too.
pub fn top_heading(document: &Document, origin: &Origin<'_>) -> Option<usize> {
    let blocks = &document.blocks;
    let tops = || (0..blocks.len()).filter(|at| blocks[*at].heading_level() == Some(1));
    let has_main_heading = || document.main_blocks().any(|block| block.heading_level().is_some());
    let in_main = tops().find(|at| blocks[*at].part == Part::Main);
    let unframed = || tops().find(|at| !origin.is_framed(*at));
    in_main.or_else(unframed).or_else(|| tops().next().filter(|_| !has_main_heading()))
}

/// What stands between the top heading and the main text, or else just before that text. A wall's notice is there
/// when only its small print was taken for the main part.
pub fn lead(document: &Document, heading: Option<usize>, origin: &Origin<'_>) -> String {
    let blocks = &document.blocks;
    let Some(start) = heading.or_else(|| Some(blocks.iter().position(is_main_text)?.saturating_sub(MAX_LEAD_BLOCKS)))
    else {
        return String::new();
    };
    let is_in_a_box = heading.is_some_and(|at| origin.is_framed(at));
    let mut lead = String::new();
    for (at, block) in blocks.iter().enumerate().skip(start).take(MAX_LEAD_BLOCKS) {
        if is_main_text(block) {
            break;
        }
        if block.part != Part::Main && own_weight(block) > 0 && (is_in_a_box || !origin.is_framed(at)) {
            lead.push_str(&block.prose());
            lead.push(' ');
        }
    }
    lead
}

/// A page's `<title>` is taken whole, as a notice may have passed for the name of its site.
pub fn headlines(
    document: &Document,
    heading: Option<usize>,
    judged: &[&Block],
    page: Option<&HtmlPage>,
) -> Vec<String> {
    let title = page.map(HtmlPage::title).or_else(|| document.about.title.clone());
    let top = heading.map(|at| document.blocks[at].text());
    let first = judged.first().and_then(|block| match &block.content {
        Content::Heading { text, .. } => Some(text.text()),
        Content::Verbatim(text) => plain::headline(text),
        _ => None,
    });
    [title.as_deref(), top, first].into_iter().flatten().filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
