//! Texts that break off, and offer their rest to those who sign in or pay.

use bl_document::{Block, Content, Document};
use bl_text::plain::excerpt;
use bl_text::terms::{has_any_phrase, phrase_places};
use bl_types::Part;

use super::evidence::{comparable, is_quoted};
use super::layout::own_weight;

#[rustfmt::skip]
const FOR_THE_REST: [&str; 14] = [
    "this post is for", "this article is for",
    "to continue reading", "to keep reading", "to read the rest", "to read the full", "to unlock this", "the rest of this",
    "查看全文", "阅读全文", "继续阅读", "剩余内容", "解锁全文", "解锁文章",
];
#[rustfmt::skip]
const PRICES: [&str; 23] = [
    "log in", "sign in", "sign up", "subscribe", "subscribed", "subscriber", "subscribers", "subscribing", "subscription",
    "subscriptions", "register", "registered", "registering", "member", "members", "membership", "memberships",
    "登录", "订阅", "会员", "付费", "关注", "购买",
];

const MAX_OFFER_BYTES: usize = 400;
const BLOCKS_AFTER_THE_TEXT: usize = 4;
/// The terms of an offer, and the footer of a text that has no parts, weigh less.
const SMALL_PRINT_WEIGHT: usize = 600;
const MAX_LINES_FROM_THE_END: usize = 100;
/// Many sites call an article "for subscribers" and send it whole, and it is then longer.
const TEASER_BYTES: usize = 1500;

/// A gap, if a part is missing so.
pub fn gap(document: &Document, is_for_subscribers: bool) -> Option<String> {
    if let Some(offer) = offer_at_the_end(&document.blocks) {
        return Some(format!("its rest is behind a login or a payment: {:?}", excerpt(offer, 100)));
    }
    let is_only_a_start = is_for_subscribers && document.main_bytes() < TEASER_BYTES;
    is_only_a_start.then(|| "it may be only the start of the text, as the page says that it is for subscribers".into())
}

fn offer_at_the_end(blocks: &[Block]) -> Option<&str> {
    let last = blocks.iter().rposition(|block| block.part == Part::Main)?;
    let end = blocks.len().min(last + 1 + BLOCKS_AFTER_THE_TEXT);
    let mut weight_after = 0;
    for block in blocks[..end].iter().rev().take(MAX_LINES_FROM_THE_END) {
        let offer = match &block.content {
            Content::Code { .. } | Content::Table(_) => None,
            Content::Verbatim(text) => {
                text.trim_end().lines().rev().take(BLOCKS_AFTER_THE_TEXT).find(|l| is_an_offer(l))
            }
            _ => Some(block.text()).filter(|text| is_an_offer(text)),
        };
        if block.part == Part::Main {
            weight_after += own_weight(block);
        }
        if offer.is_some() || weight_after > SMALL_PRINT_WEIGHT {
            return offer;
        }
    }
    None
}

fn is_an_offer(text: &str) -> bool {
    if text.len() > MAX_OFFER_BYTES {
        return false;
    }
    let line = comparable(text);
    let is_said = |phrase: &&str| phrase_places(&line, phrase).any(|at| !is_quoted(&line[..at]));
    FOR_THE_REST.iter().any(is_said) && has_any_phrase(&line, &PRICES)
}
