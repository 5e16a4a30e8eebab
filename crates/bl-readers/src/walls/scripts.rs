//! Pages that are empty until their scripts have run.

use bl_text::css;
use bl_text::html::HtmlPage;
use bl_types::{Failure, PageCause};

use super::evidence::Evidence;

#[rustfmt::skip]
pub const DEMANDS: [&str; 11] = [
    "enable javascript", "turn on javascript", "javascript is disabled", "javascript is required", "javascript enabled",
    "javascript is not available", "without javascript", "启用 javascript", "启用javascript", "开启 javascript", "开启javascript",
];
/// These may be said of anything, so they count only on a page with next to no text.
const NEEDS: [&str; 2] = ["requires javascript", "needs javascript"];
const PLACEHOLDERS: [&str; 4] = ["loading", "please wait", "加载中", "正在加载"];
const PLACEHOLDER_CHARS: usize = 60;

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    let is_wall = demands_them(evidence) || is_a_shell(evidence) || is_only_menus(evidence) || is_waiting(evidence);
    is_wall.then(|| Failure::of_page(PageCause::NeedsScripts, "it shows no content without a browser's scripts"))
}

fn demands_them(evidence: &Evidence<'_>) -> bool {
    let states_a_need = evidence.is_thin && evidence.mentions(&NEEDS);
    evidence.is_bare() && (evidence.mentions(&DEMANDS) || evidence.is_headed(&DEMANDS) || states_a_need)
}

fn is_a_shell(evidence: &Evidence<'_>) -> bool {
    if !evidence.is_thin {
        return false;
    }
    if evidence.page.is_some_and(has_empty_app) || evidence.says_any(&DEMANDS) || evidence.says_any(&NEEDS) {
        return true;
    }
    let shows_nothing = evidence.chars == 0 && !evidence.says_any(&["cookie", "cookies"]);
    shows_nothing && has_scripts(evidence)
}

/// The menus around an app that has not started may have been taken for the main part.
fn is_only_menus(evidence: &Evidence<'_>) -> bool {
    if !evidence.wants_text || evidence.is_thin {
        return false;
    }
    let is_all_links = evidence.own_weight < PLACEHOLDER_CHARS && !evidence.has_a_heading;
    let is_only_a_frame = evidence.is_all_frame && evidence.is_bare();
    if is_all_links && evidence.is_all_frame {
        return has_scripts(evidence);
    }
    (is_all_links || is_only_a_frame) && evidence.page.is_some_and(has_empty_app)
}

fn is_waiting(evidence: &Evidence<'_>) -> bool {
    let is_placeholder =
        evidence.chars < PLACEHOLDER_CHARS && PLACEHOLDERS.iter().any(|word| evidence.lower.starts_with(word));
    let is_a_copy = evidence.page.is_none() && evidence.wants_text;
    is_placeholder && (is_a_copy || has_scripts(evidence))
}

fn has_scripts(evidence: &Evidence<'_>) -> bool {
    evidence.has(css!("script:not([type*=json]), script#__NEXT_DATA__, script#__NUXT_DATA__"))
}

/// The element that a framework would fill.
pub fn has_empty_app(page: &HtmlPage) -> bool {
    let is_empty = |root| page.find(root).is_some_and(|app| bl_text::html::text_of(app, |_| false).trim().is_empty());
    let has_an_empty_main = || is_empty(css!("main")) && page.find(css!("script[src]")).is_some();
    is_empty(css!("#app, #root, #__next, #__nuxt, #___gatsby, app-root")) || has_an_empty_main()
}
