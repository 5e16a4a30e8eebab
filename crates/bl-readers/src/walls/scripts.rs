//! Pages that are empty until their scripts have run.

use bl_text::css;
use bl_types::{Failure, PageCause};

use super::evidence::Evidence;

#[rustfmt::skip]
const DEMANDS: [&str; 13] = [
    "enable javascript", "turn on javascript", "javascript is disabled", "javascript is required", "requires javascript",
    "needs javascript", "javascript enabled", "javascript is not available", "启用 javascript", "启用javascript",
    "开启 javascript", "开启javascript", "without javascript",
];
const PLACEHOLDERS: [&str; 4] = ["loading", "please wait", "加载中", "正在加载"];

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    // "It requires JavaScript" may be said of anything, so a longer text must ask its reader to turn it on.
    let is_an_order =
        |demand: &str| evidence.is_thin || !demand.starts_with("requires") && !demand.starts_with("needs");
    let demands =
        evidence.is_bare() && DEMANDS.iter().any(|demand| is_an_order(demand) && evidence.lower.contains(demand));
    let has_scripts = || evidence.has(css!("script:not([type*=json]), script#__NEXT_DATA__, script#__NUXT_DATA__"));
    let is_waiting = || evidence.chars < 60 && PLACEHOLDERS.iter().any(|word| evidence.lower.starts_with(word));
    let shows_nothing = || evidence.chars == 0 && !evidence.says_any(&["cookie"]);
    let is_shell = evidence.is_thin
        && (has_empty_app(evidence) || evidence.says_any(&DEMANDS) || shows_nothing() && has_scripts());
    let is_wall = demands || is_shell || is_waiting() && has_scripts();
    is_wall.then(|| Failure::of_page(PageCause::NeedsScripts, "it shows no content without a browser's scripts"))
}

/// The element that a framework would fill.
fn has_empty_app(evidence: &Evidence<'_>) -> bool {
    let root = css!("#app, #root, #__next, #__nuxt, #___gatsby, app-root");
    let app = evidence.page.and_then(|page| page.find(root));
    app.is_some_and(|app| bl_text::html::text_of(app, |_| false).trim().is_empty())
}
