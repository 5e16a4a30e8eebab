//! Pages that ask for consent to cookies in place of their content.

use bl_text::terms::has_any_phrase;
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
pub const OUR_COOKIES: [&str; 12] = [
    "we use cookies", "uses cookies", "use of cookies", "our partners", "accept all", "使用 cookie", "使用cookie",
    "使用 cookies", "使用cookies", "verwenden cookies", "utilisons des cookies", "utilizamos cookies",
];
#[rustfmt::skip]
const AGREEMENTS: [&str; 20] = [
    "accept", "accepting", "agree", "agreed", "agreeing", "allow all", "consent", "consenting", "同意", "接受", "akzeptieren",
    "zustimmen", "aceptar", "accetta", "accettare", "accepte", "accepter", "accepteer", "accepteren", "acceptera",
];

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    let is_wall = evidence.may_be_a_wall() && is_only_about_cookies(evidence) && can_agree(evidence);
    is_wall.then(|| Failure::of_page(PageCause::ConsentWall, "it asks for consent to cookies in place of its content"))
}

fn is_only_about_cookies(evidence: &Evidence<'_>) -> bool {
    // Most pages have a banner, so one counts only where there is no main text.
    let asks = if evidence.chars == 0 { evidence.says_any(&OUR_COOKIES) } else { evidence.mentions(&OUR_COOKIES) };
    let halts_reader = evidence.headlines.iter().any(|line| line.starts_with("before you continue"));
    if halts_reader || evidence.is_headed(&HEADLINES) {
        return asks || evidence.is_thin || has_any_phrase(&comparable(&evidence.lead), &OUR_COOKIES);
    }
    // A site's own policy on cookies says the same, but is titled as such.
    if evidence.headlines.iter().any(|line| has_any_phrase(line, &["policy", "政策"])) {
        return false;
    }
    let opens_so = evidence.says(&OUR_COOKIES).len() >= 2;
    asks && (evidence.is_bare() || opens_so)
}

fn can_agree(evidence: &Evidence<'_>) -> bool {
    let Some(page) = evidence.page else { return evidence.mentions(&AGREEMENTS) };
    page.root().select(css!("button, input[type=submit], [role=button], a[class*=b i]")).any(|button| {
        let value = button.attr("value").unwrap_or_default();
        let label = comparable(&format!("{value} {}", html::text_of(button, |_| false)));
        label.len() < 80 && has_any_phrase(&label, &AGREEMENTS)
    })
}
