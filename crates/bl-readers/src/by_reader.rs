//! Runs a site's reader or a remote one, and finishes and judges what it finds.

use bl_text::decode;
use bl_types::{Cause, Failure};

use crate::conversion::{Converted, ReadText, Rules};
use crate::reader::{Inquiry, ReaderStep, ReaderText, Received};
use crate::remote::REMOTE;
use crate::sites::SITES;
use crate::walls::Origin;
use crate::{reply, walls};

pub fn site_that_knows(received: &Received) -> Option<&'static str> {
    let reply = &received.reply;
    if !reply.is_success() || bl_convert::is_document(&reply.body) {
        return None;
    }
    let markup = decode::text(&reply.body, reply.header("content-type"));
    SITES.iter().find(|site| site.knows_page(&received.url, &markup)).map(|site| site.name())
}

pub fn read(
    name: &str,
    key: Option<&str>,
    stopped_by: Option<&Failure>,
    replies: &[Received],
    rules: &Rules,
) -> Result<Converted, Failure> {
    let reader = SITES.iter().chain(REMOTE).find(|reader| reader.name() == name);
    let reader = reader.ok_or_else(|| Failure::bad_response(format!("there is no reader {name:?}")))?;
    let inquiry = Inquiry { address: &rules.address, key, replies, now: rules.now };
    let finding = match stopped_by {
        Some(failure) => {
            let draft = reader.read_part(&inquiry, failure).ok_or_else(|| failure.clone())?;
            ReaderText { draft, ..ReaderText::default() }
        }
        None => match reader.step(&inquiry)? {
            ReaderStep::Ask(ask) => return Ok(Converted::Ask(ask)),
            ReaderStep::Done(finding) => finding,
        },
    };
    let is_remote = REMOTE.iter().any(|reader| reader.name() == name);
    // A wall in the text says nothing of the service that passed it on, so it starts no cooldown.
    let text = finish(finding, is_remote, replies, rules).map_err(|failure| failure.because(Cause::OneRequest))?;
    Ok(Converted::Text(text))
}

fn finish(finding: ReaderText, is_remote: bool, replies: &[Received], rules: &Rules) -> Result<ReadText, Failure> {
    let base = finding.final_url.as_ref().unwrap_or(&rules.address);
    let text = match replies.last().filter(|_| finding.is_last_reply) {
        Some(last) => {
            // A copy's links are relative to the page that it is a copy of.
            let url = if is_remote { base } else { finding.final_url.as_ref().unwrap_or(&last.url) };
            let mut text = reply::read_as_it_is(&last.reply, url, rules)?;
            text.document.about = finding.draft.about.or(text.document.about);
            text.document.gaps.extend(finding.draft.gaps);
            text
        }
        None => {
            let mut document = bl_convert::finish(finding.draft, finding.link_base.as_ref().unwrap_or(base))?;
            // A site's own API says what is a post, however short it is and whatever it is about.
            if is_remote {
                walls::judge(&mut document, &Origin::of_text(&rules.address, base, rules.min_text))?;
                document.about.title = bl_convert::headline_of_a_copy(&document, base);
            }
            ReadText::of(document)?
        }
    };
    Ok(ReadText { final_url: finding.final_url, copied_at: finding.copied_at, pause: finding.pause, ..text })
}
