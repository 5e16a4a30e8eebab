//! A document's tokens as one string, with a space on each side of each.

use std::ops::{Range, RangeInclusive};

use super::tokens::{Strictness, each_token};
use crate::block::{Block, Content, Marker};
use crate::inline::Span;

/// The token that ends a paragraph, an item or a row. No wording has it, so no match runs past it.
pub const END: &str = "\n";

/// Where a wording stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub block: usize,
    /// Where its first and its last token begin in the block's text.
    pub bytes: RangeInclusive<usize>,
}

/// How far a match may run.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    OneParagraph,
    /// Into the next paragraph, where a sentence has ended.
    WholeSentences,
    Anywhere,
}

pub struct FoldedText {
    text: String,
    /// One for each token.
    origins: Vec<TokenOrigin>,
    /// The first token of each block.
    block_starts: Vec<usize>,
    pub has_dropped_notes: bool,
}

/// Where a token begins, here and in its block's text. A long text has millions, so they are small.
struct TokenOrigin {
    folded: u32,
    in_block: u32,
}

/// As [`FoldedText::matches`] takes it. `None` if it has no token.
pub fn fold(wording: &str, strictness: Strictness) -> Option<String> {
    let mut folded = String::from(" ");
    each_token(wording, strictness, |token, _| folded.extend([token, " "]));
    (folded.len() > 1).then_some(folded)
}

impl FoldedText {
    pub fn of(blocks: &[Block], strictness: Strictness, reach: Reach) -> Self {
        let mut folded =
            Self { text: " ".into(), origins: Vec::new(), block_starts: Vec::new(), has_dropped_notes: false };
        for block in blocks {
            folded.block_starts.push(folded.origins.len());
            // A reader sees an item's number, though it is not in its text.
            if let Content::Item { marker: Marker::Number(number), .. } = block.content {
                each_token(&format!("{number}."), strictness, |token, _| folded.push(token, 0));
            }
            let unbroken = if strictness == Strictness::WithNotes { None } else { without_inner_pictures(block) };
            folded.has_dropped_notes |= unbroken.is_some();
            let mut start = 0;
            for line in unbroken.as_deref().unwrap_or(block.text()).split_inclusive('\n') {
                let has_dropped_notes = each_token(line, strictness, |token, at| folded.push(token, start + at));
                folded.has_dropped_notes |= has_dropped_notes;
                let ends_here = match block.content {
                    Content::Table(_) => true,
                    Content::Code { .. } => false,
                    _ => line.trim().is_empty(),
                };
                if ends_here {
                    folded.end_paragraph(reach);
                }
                start += line.len();
            }
            folded.end_paragraph(reach);
        }
        folded
    }

    fn push(&mut self, token: &str, in_block: usize) {
        self.origins.push(TokenOrigin { folded: self.text.len() as u32, in_block: in_block as u32 });
        self.text.push_str(token);
        self.text.push(' ');
    }

    fn end_paragraph(&mut self, reach: Reach) {
        let is_passed = match reach {
            Reach::OneParagraph => false,
            Reach::WholeSentences => self.text.trim_end_matches(' ').ends_with(['.', '!', '?', ':', ';']),
            Reach::Anywhere => true,
        };
        if !is_passed {
            self.push(END, 0);
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.text[1..].split_terminator(' ')
    }

    /// The bytes of each stretch that has these folded pieces in order, with any gap between two.
    pub fn matches<'a>(&'a self, pieces: &'a [String]) -> impl Iterator<Item = Range<usize>> + 'a {
        let mut from = 0;
        let mut paragraph_end = 0;
        std::iter::from_fn(move || {
            let (first, others) = pieces.split_first()?;
            loop {
                let start = find_in(&self.text, from..self.text.len(), first)?;
                if !others.is_empty() && paragraph_end <= start {
                    paragraph_end = self.text[start..].find(END).map_or(self.text.len(), |length| start + length);
                }
                // Two neighbours share the space between them.
                let after = |end: usize, piece: &String| {
                    Some(find_in(&self.text, end - 1..paragraph_end, piece)? + piece.len())
                };
                match others.iter().try_fold(start + first.len(), after) {
                    Some(end) => {
                        from = end - 1;
                        return Some(self.starts_of(pieces, start..end)[0]..end);
                    }
                    None => from = paragraph_end,
                }
            }
        })
    }

    /// Where each piece of a match begins, if its gaps are as short as they can be.
    fn starts_of(&self, pieces: &[String], bytes: Range<usize>) -> Vec<usize> {
        let mut starts = Vec::new();
        let mut end = bytes.end;
        for piece in pieces.iter().rev() {
            let start = bytes.start + self.text[bytes.start..end].rfind(piece).unwrap_or(0);
            starts.push(start);
            end = start + 1;
        }
        starts.reverse();
        starts
    }

    /// The tokens that each gap of a match passes over.
    pub fn gaps_of(&self, pieces: &[String], bytes: Range<usize>) -> Vec<&str> {
        let starts = self.starts_of(pieces, bytes);
        let gaps = starts.windows(2).zip(pieces);
        gaps.map(|(starts, piece)| self.text[starts[0] + piece.len() - 1..starts[1]].trim()).collect()
    }

    pub fn spot_of_match(&self, bytes: Range<usize>) -> Spot {
        let tokens_before = |byte: usize| self.origins.partition_point(|origin| (origin.folded as usize) < byte);
        self.spot_of_tokens(tokens_before(bytes.start)..=tokens_before(bytes.end) - 1)
    }

    /// They must lie in one block.
    pub fn spot_of_tokens(&self, tokens: RangeInclusive<usize>) -> Spot {
        let block = self.block_starts.partition_point(|start| start <= tokens.start()) - 1;
        let in_block = |token: &usize| self.origins[*token].in_block as usize;
        Spot { block, bytes: in_block(tokens.start())..=in_block(tokens.end()) }
    }
}

/// Its text with spaces in place of the pictures that interrupt it, if any do. A quotation passes over those.
fn without_inner_pictures(block: &Block) -> Option<String> {
    let inline = block.inline().filter(|inline| inline.spans().any(|span| span.style.picture))?;
    let spans: Vec<_> = inline.spans().collect();
    let is_prose = |span: &Span<'_>| !span.style.picture && !span.text.trim().is_empty();
    let inner = spans.iter().position(is_prose)?..spans.iter().rposition(is_prose)?;
    let mut text = String::new();
    for (at, span) in spans.iter().enumerate() {
        if span.style.picture && inner.contains(&at) {
            text.extend(std::iter::repeat_n(' ', span.text.len()));
        } else {
            text += span.text;
        }
    }
    (text != inline.text()).then_some(text)
}

/// A search first reads all of `piece`, which would be wasted on each of many short paragraphs.
fn find_in(text: &str, bytes: Range<usize>, piece: &str) -> Option<usize> {
    if bytes.len() < piece.len() {
        return None;
    }
    Some(bytes.start + text[bytes].find(piece)?)
}
