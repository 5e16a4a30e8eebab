//! Pages that ask for consent to cookies in place of their content.

use bl_text::{css, html};
use bl_types::{Failure, PageCause};

use super::evidence::{Evidence, comparable};

#[rustfmt::skip]
const HEADLINES: [&str; 12] = [
    "privacy choices", "privacy is important to us", "privacy matters", "value your privacy", "care about your privacy",
    "respect your privacy", "cookie consent", "cookie settings", "privacy settings", "we use cookies", "uses cookies",
    "隐私设置",
];
#[rustfmt::skip]
const OUR_COOKIES: [&str; 10] = [
    "we use cookies", "uses cookies", "use of cookies", "our partners", "accept all", "使用 cookie", "使用cookie",
    "verwenden cookies", "utilisons des cookies", "utilizamos cookies",
];
#[rustfmt::skip]
const AGREEMENTS: [&str; 10] = [
    "accept", "agree", "allow all", "consent", "同意", "接受", "akzeptieren", "zustimmen", "aceptar", "accetta",
];

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    if !evidence.may_be_a_wall() {
        return None;
    }
    let is_headed =
        evidence.is_headed(&HEADLINES) || evidence.headlines.iter().any(|line| line.starts_with("before you continue"));
    let main_text_asks = OUR_COOKIES.iter().any(|phrase| evidence.lower.contains(phrase));
    let asks = main_text_asks || evidence.chars == 0 && evidence.says_any(&OUR_COOKIES);
    // A site's own policy on cookies says the same, but is titled as such.
    let is_policy = evidence.headlines.iter().any(|line| ["policy", "政策"].iter().any(|word| line.contains(word)));
    let opens_so = evidence.says(&OUR_COOKIES).len() >= 2 && !is_policy;
    let can_agree = match evidence.page {
        Some(_) => has_button_to_agree(evidence),
        None => AGREEMENTS.iter().any(|word| evidence.lower.contains(word)),
    };
    let is_wall = can_agree
        && (asks && (is_headed || evidence.is_bare() && !is_policy || opens_so) || is_headed && evidence.is_thin);
    is_wall.then(|| Failure::of_page(PageCause::ConsentWall, "it asks for consent to cookies in place of its content"))
}

fn has_button_to_agree(evidence: &Evidence<'_>) -> bool {
    let Some(page) = evidence.page else { return false };
    page.root().select(css!("button, input[type=submit], [role=button], a[class*=b i]")).any(|button| {
        let label = button.attr("value").unwrap_or_default();
        let label = comparable(&format!("{label} {}", html::text_of(button, |_| false)));
        label.len() < 80 && AGREEMENTS.iter().any(|word| label.contains(word))
    })
}
