//! Tells a page that stands in front of the content from the content.
//!
//! Honest pages talk of captchas and have sign-in boxes, so the more text there is, the more evidence it takes. A wall
//! is short, is headed by its notice, and speaks to its reader. An article about one does none of that.

mod challenge;
mod consent;
mod evidence;
mod headline;
mod layout;
mod login;
mod missing;
mod origin;
mod paywall;
mod plain;
mod scripts;
#[cfg(test)]
mod tests;
mod widening;

use bl_document::Document;
use bl_text::plain::excerpt;
use bl_types::{Failure, PageCause, Part, RawReply};

pub use self::challenge::in_scripts as challenge_in_scripts;
use self::evidence::Evidence;
pub use self::origin::Origin;
use self::widening::MUCH_WEIGHT;

const EXCERPT_CHARS: usize = 300;

/// In order: a challenge may also ask for scripts, and an empty app may show a cookie banner.
const WALLS: [fn(&Evidence<'_>) -> Option<Failure>; 6] =
    [challenge::find, challenge::find_throttle, missing::find, login::find, scripts::find, consent::find];

pub fn check_headers(reply: &RawReply) -> Result<(), Failure> {
    match bl_text::challenge::declared(reply, "", None) {
        Some(failure) => Err(Failure::of_page(PageCause::Challenge, failure.reason)),
        None => Ok(()),
    }
}

/// Judges the text of any way and format. It may widen the main part, and name a part that is behind a paywall.
///
/// If it is in doubt that the main part is the text, it gives the failure that the page would otherwise have.
pub fn judge(document: &mut Document, origin: &Origin<'_>) -> Result<Option<Failure>, Failure> {
    let narrow = check(document, origin).err();
    if let Some(failure) = &narrow {
        widen(document, origin, failure)?;
    }
    document.gaps.extend(paywall::gap(document, origin.is_for_subscribers));
    let only_a_frame = || Failure::of_page(PageCause::TooShort, "it shows only its menus, boxes and footer");
    Ok(narrow.or_else(|| layout::is_all_frame(document, origin).then(only_a_frame)))
}

/// `failure` is that of its main part as it was chosen.
fn widen(document: &mut Document, origin: &Origin<'_>, failure: &Failure) -> Result<(), Failure> {
    let Some(page) = origin.page else { return Err(failure.clone()) };
    let only_lacks_text = match failure.page_cause {
        Some(PageCause::TooShort | PageCause::NoText) => true,
        Some(PageCause::NeedsScripts) => !scripts::has_empty_app(page),
        // With no main part, the words of a banner or a box were enough.
        Some(PageCause::ConsentWall | PageCause::LoginWall) => document.main_bytes() == 0,
        _ => false,
    };
    let wider = widening::of(document, origin);
    if wider.gain == 0 || !only_lacks_text && wider.gain < MUCH_WEIGHT {
        return Err(failure.clone());
    }
    let narrow_parts: Vec<_> = document.blocks.iter().map(|block| block.part).collect();
    set_parts(document, &wider.parts);
    let verdict = check(document, origin);
    if verdict.is_err() {
        set_parts(document, &narrow_parts);
    }
    verdict
}

fn set_parts(document: &mut Document, parts: &[Part]) {
    for (block, part) in document.blocks.iter_mut().zip(parts) {
        block.part = *part;
    }
}

fn check(document: &Document, origin: &Origin<'_>) -> Result<(), Failure> {
    let evidence = Evidence::of(document, origin);
    let (chars, min_text) = (evidence.chars_with_menus, origin.min_text);
    let mut failure = match WALLS.iter().find_map(|find| find(&evidence)) {
        Some(wall) => wall,
        None if chars == 0 && (origin.page.is_some() || min_text > 0) => {
            Failure::of_page(PageCause::NoText, "it has no content that is text")
        }
        None if chars < min_text => {
            let advice = "if it is simply short, list its host in [fetch] short_ok";
            let reason = format!("its main text has {chars} characters, under {min_text}; {advice}");
            Failure::of_page(PageCause::TooShort, reason)
        }
        None => return Ok(()),
    };
    let words = format!("{} {}", evidence.lead, evidence.text);
    failure.excerpt = excerpt_of(&words).or_else(|| excerpt_of(&evidence.page_text));
    Err(failure)
}

pub fn excerpt_of(text: &str) -> Option<Box<str>> {
    let text = excerpt(text, EXCERPT_CHARS);
    (!text.is_empty()).then(|| text.into())
}
