//! The numbers by which the model knows a block. None depends on the language of the text, or on a site.
//!
//! The model finds a feature by its place, so after any change here it must be trained again.

mod columns;
mod containers;
mod landmarks;
mod named;
mod neighbours;
mod repeats;
mod text;

pub use self::columns::FeatureColumns;
use self::landmarks::Landmarks;
use self::named::Named;
use self::repeats::Repeats;
use self::text::TextFigures;
use super::tree::Tree;
use crate::html::survey::Survey;

pub struct Features<'a> {
    tree: &'a Tree<'a>,
    texts: TextFigures,
    named: Named,
    repeats: Repeats,
    landmarks: Landmarks,
    /// What the page's data says that it is.
    kinds: [(&'static str, bool); 4],
}

impl<'a> Features<'a> {
    pub fn of(tree: &'a Tree<'a>, survey: &Survey<'_>) -> Self {
        let texts = TextFigures::of(tree, survey);
        let named = Named::of(tree);
        let landmarks = Landmarks::of(tree, &texts, &named);
        let describes = |types| survey.described(types).next().is_some();
        let is_typed = |kind: &str| survey.meta("og:type").is_some_and(|declared| declared.contains(kind));
        let kinds = [
            ("thread", describes(&["DiscussionForumPosting", "QAPage"])),
            ("article", describes(&["Article", "NewsArticle", "BlogPosting"]) || is_typed("article")),
            ("product", describes(&["Product", "ProductGroup"]) || is_typed("product")),
            ("listing", describes(&["CollectionPage", "ItemList", "SearchResultsPage"])),
        ];
        Self { tree, repeats: Repeats::of(tree, &named), texts, named, landmarks, kinds }
    }

    /// Whether it lies in a menu, a footer or the like, by their names.
    pub fn is_framed(&self, block: usize) -> bool {
        self.named.is_framed(block)
    }

    /// The block that is likeliest to be the page's headline.
    pub fn headline(&self) -> usize {
        self.landmarks.headline()
    }

    /// The titles of a listing's items have one such place, and their prices another.
    pub fn place_in_a_series(&self, block: usize) -> Option<(usize, u64)> {
        self.repeats.place_in_a_series(self.tree, block)
    }

    pub fn fill(&self, columns: &mut FeatureColumns) {
        let tree = self.tree;
        self.texts.describe(tree, columns);
        neighbours::describe(tree, &self.texts, columns);
        containers::describe(tree, &self.texts, &self.named, columns);
        self.named.describe(tree, columns);
        self.repeats.describe(tree, &self.named, columns);
        self.landmarks.describe(tree, &self.named, columns);
        columns.add("page: blocks", |_| tree.block_count() as f32);
        columns.add("page: prose", |_| self.named.free_prose.total());
        columns.add("page: prose outside comments", |_| self.named.own_prose.total());
        columns.add("page: share of near links", |_| self.texts.in_near_links.total() / (tree.in_links.total() + 1.0));
        columns.add("page: share of links", |_| tree.link_share(0..tree.block_count()));
        columns
            .add("page: share of prose", |_| self.named.free_prose.total() / (self.named.free_letters.total() + 1.0));
        columns
            .add("page: share outside its frame", |_| self.named.free_letters.total() / (tree.letters.total() + 1.0));
        for (kind, is_declared) in self.kinds {
            columns.add(format_args!("page: is a {kind}"), |_| is_declared.into());
        }
    }
}
