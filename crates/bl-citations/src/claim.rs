//! A sentence, an item or a row of a draft, with what it cites and what can be checked of it.

use crate::figures::ClaimedFigure;

#[derive(Default)]
pub struct Claim {
    /// Without its markup.
    pub text: String,
    /// The same without addresses and marks, to find its best passage by.
    pub words: String,
    pub links: Vec<CitedLink>,
    pub literals: Vec<ClaimedLiteral>,
    /// A quotation mark has no partner, so a quotation may have been overlooked.
    pub has_lone_quotation_mark: bool,
    /// The references that lead to no address, each with its line.
    pub unknown_references: Vec<(usize, String)>,
}

pub struct CitedLink {
    pub line: usize,
    pub url: String,
    /// Its number among the draft's pages.
    pub page: usize,
}

pub enum ClaimedLiteral {
    /// Without its quotation marks.
    Quotation(String),
    Figure(ClaimedFigure),
}

impl Claim {
    pub fn has_a_source(&self) -> bool {
        !self.links.is_empty() || !self.unknown_references.is_empty()
    }

    pub fn append(&mut self, next: Self) {
        self.text.extend([" ", &next.text]);
        self.words.extend([" ", &next.words]);
        self.links.extend(next.links);
        self.literals.extend(next.literals);
        self.has_lone_quotation_mark |= next.has_lone_quotation_mark;
        self.unknown_references.extend(next.unknown_references);
    }
}

impl ClaimedLiteral {
    pub fn text(&self) -> &str {
        match self {
            Self::Quotation(text) => text,
            Self::Figure(figure) => &figure.text,
        }
    }
}
