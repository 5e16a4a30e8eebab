//! Redirects by a `Refresh` header or a `<meta>` tag.

use bl_text::html::HtmlPage;
use bl_text::{css, decode};
use bl_types::{Failure, PageCause};
use url::Url;

use crate::conversion::Rules;
use crate::reader::Received;

/// A page that waits longer is meant to be read first, or reloads itself from time to time.
const LONGEST_DELAY_SECONDS: f64 = 3.0;

/// `failure` is what reading the reply itself ended in.
pub fn target(received: &Received, failure: Option<&Failure>, rules: &Rules) -> Option<Url> {
    let Received { url, reply } = received;
    let cause = failure.and_then(|failure| failure.page_cause);
    // A challenge reloads too, and a missing page sends its reader to the front page, which is not the one asked for.
    if !reply.is_success() || matches!(cause, Some(PageCause::Challenge | PageCause::NotFound)) {
        return None;
    }
    let lacks_text = matches!(cause, Some(PageCause::TooShort | PageCause::NeedsScripts | PageCause::NoText));
    let is_empty = lacks_text || rules.pictures.are_shown && !bl_convert::is_document(&reply.body);
    let written = match reply.header("refresh") {
        Some(header) => {
            let (delay, target) = parse(header)?;
            (is_empty || delay <= LONGEST_DELAY_SECONDS).then(|| target.to_owned())?
        }
        None if is_empty => in_markup(&decode::text(&reply.body, reply.header("content-type")))?,
        None => return None,
    };
    let mut target = url.join(&written).ok()?;
    target.set_fragment(url.fragment());
    // Asking again helps only with a cookie to show.
    let is_reload = target == *url && !(is_empty && reply.header("set-cookie").is_some());
    (!is_reload).then_some(target)
}

fn in_markup(markup: &str) -> Option<String> {
    let page = HtmlPage::parse_document(markup).ok()?;
    let (delay, target) = parse(page.find(css!("meta[http-equiv=refresh i]"))?.attr("content")?)?;
    (delay <= LONGEST_DELAY_SECONDS).then(|| target.to_owned())
}

/// The seconds and the address of `1; url='next'`, where the `url=` may be left out.
fn parse(value: &str) -> Option<(f64, &str)> {
    let (delay, rest) = value.trim().split_once([';', ',', ' '])?;
    let rest = rest.trim_start_matches([';', ',', ' ']);
    let target = match rest.split_once('=') {
        Some((name, target)) if name.trim().eq_ignore_ascii_case("url") => target,
        _ => rest,
    };
    Some((delay.parse().ok()?, target.trim().trim_matches(['\'', '"'])))
}
