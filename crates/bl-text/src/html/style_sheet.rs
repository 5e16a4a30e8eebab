//! The classes and ids that a page's own `<style>` hides for good, or strikes out. Linked sheets are not fetched.
//!
//! A page's styles are often larger than the rest of it, and seldom hide anything that is read. So they are only
//! skimmed, and are parsed once an element has a name that they may hide.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::page::HtmlPage;
use super::style_rules::StyleRules;
use super::tag::Tag;

#[derive(Default)]
pub struct StyleSheet<'a> {
    /// Each with whether it is for all media.
    sheets: Vec<(&'a str, bool)>,
    suspects: HashSet<&'a str>,
    rules: OnceCell<StyleRules>,
}

impl<'a> StyleSheet<'a> {
    pub fn of(page: &'a HtmlPage) -> Self {
        let mut sheet = Self::default();
        for style in page.root().descendent_elements().filter(|element| element.value().name() == "style") {
            sheet.add(Tag::of(style));
        }
        sheet
    }

    pub fn add(&mut self, style: Tag<'a>) {
        let css = style.element.text().next().unwrap_or_default();
        if !css.contains("display") && !css.contains("line-through") {
            return;
        }
        let always_holds = style.attr("media").is_none_or(|media| matches!(media, "all" | "screen" | ""));
        if always_holds {
            self.add_suspects(css);
        }
        self.sheets.push((css, always_holds));
        self.rules.take();
    }

    pub fn hides(&self, tag: &Tag<'_>) -> bool {
        let by_id = self.is_suspect(tag.id) && self.rules().hidden_ids.contains(tag.id);
        let by_class = tag.classes().any(|class| self.is_suspect(class) && self.rules().hidden_classes.contains(class));
        let is_shown_again = || tag.classes().chain([tag.id]).any(|name| self.rules().shown.contains(name));
        (by_id || by_class) && !is_shown_again()
    }

    pub fn strikes_out(&self, tag: &Tag<'_>) -> bool {
        tag.classes().any(|class| self.is_suspect(class) && self.rules().struck_classes.contains(class))
    }

    fn is_suspect(&self, name: &str) -> bool {
        !name.is_empty() && self.suspects.contains(name)
    }

    fn rules(&self) -> &StyleRules {
        self.rules.get_or_init(|| {
            let mut rules = StyleRules::default();
            for (css, always_holds) in &self.sheets {
                rules.add_sheet(css, *always_holds);
            }
            rules
        })
    }

    /// Notes the lone names before each block that has the words for hiding or striking out. Too many do no harm.
    fn add_suspects(&mut self, css: &'a str) {
        let mut before_block = "";
        for piece in css.split('}') {
            if let Some((before, _)) = piece.rsplit_once('{') {
                before_block = before;
            }
            let may_hide = piece.contains("none") && piece.contains("display");
            if !may_hide && !piece.contains("line-through") {
                continue;
            }
            for selector in std::mem::take(&mut before_block).split([',', '{', ';', '/']) {
                if let Some((_, name)) = selector.split_once(['.', '#']) {
                    self.suspects.insert(name.trim_ascii_end());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether these styles hide a paragraph of the class `tide` with the id `neap`, and whether they were parsed.
    fn judge(css: &str) -> (bool, bool) {
        let page = HtmlPage::parse(&format!("<style>{css}</style><p class=tide id=neap>")).unwrap();
        let sheet = StyleSheet::of(&page);
        let hides = sheet.hides(&Tag::of(page.find(crate::css!("p")).unwrap()));
        (hides, sheet.rules.get().is_some())
    }

    #[test]
    fn a_rule_for_one_name_hides() {
        for css in [
            ".tide{display:none}",
            "a, p#neap , b { top: 0; display : none !important }",
            "@import url(a.css); /* .a { */ .tide /* b */ { display: none",
            ".tide{content:'}';display:none}",
            "<!-- .tide{display:none} -->",
            ".tide{display:none} .tide::after{display:block} .tide b{display:block}",
        ] {
            assert!(judge(css).0, "{css}");
        }
    }

    #[test]
    fn a_rule_that_may_not_hold_does_not() {
        for css in [
            "@media print{.tide{display:none}}",
            "/* .tide{display:none} */",
            "a{content:'} .tide{display:none}'}",
            ".a .tide, .tide.b, .tide:empty, #tide, .neap{display:none}",
            ".tide{display:none} .open>.tide:not(.a .b){display:block}",
            ".tide{display:none; &:hover{display:block}}",
            &format!("{}.tide{{display:none}}", "@media all{".repeat(100_000)),
        ] {
            assert!(!judge(css).0, "{css:.80}");
        }
    }

    #[test]
    fn styles_that_hide_only_other_names_are_not_parsed() {
        assert_eq!(judge(".tide{display:block} .menu, .tide .icon{display:none}"), (false, false));
    }
}
