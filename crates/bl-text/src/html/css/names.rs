//! The names by which rules are found for an element, and ruled out by its ancestors, before any selector is matched.

use std::hash::BuildHasher;

use ego_tree::NodeId;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::html::tag::Tag;

const COUNTERS: usize = 2048;

/// A hash. Two that are alike by chance cost only a selector's match.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct CssName(u64);

impl CssName {
    /// Of every element.
    pub const ANY: Self = Self(0);

    pub fn class(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(('.', name)))
    }

    pub fn id(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(('#', name)))
    }

    pub fn element(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(('<', name)))
    }

    pub fn attribute(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(('[', name)))
    }

    /// Its classes and its id.
    pub fn all_of<'a>(tag: &Tag<'a>) -> impl Iterator<Item = Self> + use<'a> {
        tag.classes().map(Self::class).chain((!tag.id.is_empty()).then(|| Self::id(tag.id)))
    }

    fn counter(self) -> usize {
        self.0 as usize % COUNTERS
    }
}

/// The classes and ids of the elements that a walk through the page is within.
pub struct Ancestors {
    counts: Vec<u32>,
    /// The content of the innermost shadow root, which has styles of its own.
    pub shadow_root: Option<NodeId>,
}

impl Default for Ancestors {
    fn default() -> Self {
        Self { counts: vec![0; COUNTERS], shadow_root: None }
    }
}

impl Ancestors {
    pub fn enter(&mut self, tag: &Tag<'_>) {
        for name in CssName::all_of(tag) {
            self.counts[name.counter()] += 1;
        }
    }

    pub fn leave(&mut self, tag: &Tag<'_>) {
        for name in CssName::all_of(tag) {
            self.counts[name.counter()] -= 1;
        }
    }

    pub(super) fn may_have(&self, name: CssName) -> bool {
        self.counts[name.counter()] > 0
    }
}

/// The classes and ids that a page has. Most rules of a site's sheet are for other pages.
#[derive(Clone, Default)]
pub struct NamesInUse(FxHashSet<CssName>);

impl NamesInUse {
    pub fn note(&mut self, tag: &Tag<'_>) {
        self.0.extend(CssName::all_of(tag));
    }

    pub fn has(&self, name: CssName) -> bool {
        self.0.contains(&name)
    }

    /// False only if each of these selectors plainly styles a class or an id that no element has.
    pub fn may_be_styled_by(&self, selectors: &str) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.#:,>+~* \t\r\n".contains(&byte);
        if !selectors.bytes().all(is_plain) {
            return true;
        }
        selectors.split(',').any(|selector| {
            let subject =
                selector.trim_ascii().rsplit([' ', '\t', '\r', '\n', '>', '+', '~']).next().unwrap_or_default();
            self.may_have_a_name_of(subject)
        })
    }

    /// As it may if `subject` names none, like `p:hover`.
    fn may_have_a_name_of(&self, subject: &str) -> bool {
        let mut has_names = false;
        for (at, sign) in subject.match_indices(['.', '#']) {
            let name = subject[at + 1..].split(['.', '#', ':']).next().unwrap_or_default();
            if self.has(if sign == "." { CssName::class(name) } else { CssName::id(name) }) {
                return true;
            }
            has_names = true;
        }
        !has_names
    }
}
