//! Tells a page that stands in front of the content from the content.
//!
//! Honest pages talk of captchas and have sign-in boxes, so the more text there is, the more evidence it takes.

use bl_text::html::HtmlPage;
use bl_text::{challenge, css};
use bl_wire::{Failure, RawReply};

/// Plain text this short may be a server's notice.
pub const NOTICE_CHARS: usize = 80;
/// A challenge or a login wall has fewer characters than this.
const WALL_CHARS: usize = 450;

const NEEDS_SCRIPTS: [&str; 7] = [
    "enable javascript",
    "javascript is disabled",
    "javascript is required",
    "requires javascript",
    "javascript enabled",
    "启用 javascript",
    "开启 javascript",
];
const NEEDS_LOGIN: [&str; 12] = [
    "log in to continue",
    "sign in to continue",
    "log in to view",
    "sign in to view",
    "log in to read",
    "sign in to read",
    "must be logged in to view",
    "please log in",
    "please sign in",
    "请先登录",
    "登录后查看",
    "登录后继续",
];

pub fn check(reply: &RawReply, page: &HtmlPage, text: &str, min_text: usize) -> Result<(), Failure> {
    let chars = text.chars().count();
    let is_too_short = chars < min_text.max(1);
    let wall = if is_too_short {
        challenge::detect(reply, "", Some(page))
    } else {
        let is_suspect = chars < WALL_CHARS || challenge::has_widget(page);
        challenge::declared(reply, "", is_suspect.then_some(page))
    };
    if let Some(failure) = wall {
        return Err(failure);
    }
    let says =
        |phrases: &[&str]| chars < WALL_CHARS && phrases.iter().any(|phrase| text.to_lowercase().contains(phrase));
    let is_login_form = || chars < WALL_CHARS && min_text > 0 && page.find(css!("main input[type=password]")).is_some();
    if says(&NEEDS_LOGIN) || is_login_form() {
        Err(Failure::bad_response("it is a login wall"))
    } else if says(&NEEDS_SCRIPTS) || chars == 0 {
        Err(Failure::bad_response("it shows no content without a browser's scripts"))
    } else if is_too_short {
        let advice = "it may need scripts or a login; if it is simply short, list its host in [fetch] short_ok";
        Err(Failure::bad_response(format!("its main text has {chars} characters, under {min_text}: {advice}")))
    } else {
        Ok(())
    }
}
