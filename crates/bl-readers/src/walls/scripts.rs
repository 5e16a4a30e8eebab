//! Pages that are empty until their scripts have run.

use bl_text::css;
use bl_types::{Failure, PageCause};

use super::evidence::Evidence;

#[rustfmt::skip]
const DEMANDS: [&str; 11] = [
    "enable javascript", "turn on javascript", "javascript is disabled", "javascript is required", "javascript enabled",
    "javascript is not available", "without javascript", "启用 javascript", "启用javascript", "开启 javascript", "开启javascript",
];
/// These may be said of anything, so they count only on a page with next to no text.
const NEEDS: [&str; 2] = ["requires javascript", "needs javascript"];
const PLACEHOLDERS: [&str; 4] = ["loading", "please wait", "加载中", "正在加载"];

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    let is_wall = demands_them(evidence) || is_a_shell(evidence) || is_waiting(evidence);
    is_wall.then(|| Failure::of_page(PageCause::NeedsScripts, "it shows no content without a browser's scripts"))
}

fn demands_them(evidence: &Evidence<'_>) -> bool {
    let states_a_need = evidence.is_thin && evidence.mentions(&NEEDS);
    evidence.is_bare() && (evidence.mentions(&DEMANDS) || states_a_need)
}

fn is_a_shell(evidence: &Evidence<'_>) -> bool {
    if !evidence.is_thin {
        return false;
    }
    if has_empty_app(evidence) || evidence.says_any(&DEMANDS) || evidence.says_any(&NEEDS) {
        return true;
    }
    let shows_nothing = evidence.chars == 0 && !evidence.says_any(&["cookie", "cookies"]);
    shows_nothing && has_scripts(evidence)
}

fn is_waiting(evidence: &Evidence<'_>) -> bool {
    let is_placeholder = evidence.chars < 60 && PLACEHOLDERS.iter().any(|word| evidence.lower.starts_with(word));
    is_placeholder && has_scripts(evidence)
}

fn has_scripts(evidence: &Evidence<'_>) -> bool {
    evidence.has(css!("script:not([type*=json]), script#__NEXT_DATA__, script#__NUXT_DATA__"))
}

/// The element that a framework would fill.
fn has_empty_app(evidence: &Evidence<'_>) -> bool {
    let root = css!("#app, #root, #__next, #__nuxt, #___gatsby, app-root");
    let app = evidence.page.and_then(|page| page.find(root));
    app.is_some_and(|app| bl_text::html::text_of(app, |_| false).trim().is_empty())
}
