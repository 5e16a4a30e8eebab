//! The browser's page in the form of a reply, so that a recording keeps all of it.

use bl_http::browser::Rendered;
use bl_types::RawReply;
use url::{Position, Url};

/// Something that may be missing from the page.
const GAP: &str = "gap";
/// Where the browser ended, if not at the address that it was given.
const MOVED_TO: &str = "moved-to";
/// The browser has decoded the body, and a site may not write our own headers.
const DROPPED_HEADERS: [&str; 4] = ["content-type", "content-encoding", GAP, MOVED_TO];

pub fn as_reply(page: Rendered, asked: &Url) -> RawReply {
    let mut reply = page.reply;
    reply.headers.retain(|(name, _)| !DROPPED_HEADERS.contains(&name.as_str()));
    reply.headers.push(("content-type".into(), "text/html; charset=utf-8".into()));
    reply.headers.extend(page.gaps.into_iter().map(|gap| (GAP.into(), gap)));
    // The browser is given no user or password.
    if page.address.scheme() != asked.scheme() || page.address[Position::BeforeHost..] != asked[Position::BeforeHost..]
    {
        reply.headers.push((MOVED_TO.into(), page.address.into()));
    }
    reply
}

pub fn moved_to(reply: &RawReply) -> Option<Url> {
    reply.header(MOVED_TO)?.parse().ok()
}

pub fn gaps(reply: &RawReply) -> impl Iterator<Item = &str> {
    reply.headers.iter().filter(|(name, _)| name == GAP).map(|(_, gap)| gap.as_str())
}
