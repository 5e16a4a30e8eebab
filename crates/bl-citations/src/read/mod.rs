//! Reads a draft into its claims.
//!
//! `markdown` makes paragraphs of it, and `sources` tells its own text from the entries that its marks refer to.
//! `claims` cuts that text into `sentences`, and gives each its links and its `literals`.

mod addresses;
mod builder;
mod claims;
mod html;
mod literals;
mod markdown;
mod marks;
mod pages;
mod paragraph;
mod quotations;
mod sentences;
mod sources;

use bl_text::plain::excerpt;
use bl_types::{Error, Warning, WarningCode, warning};

use self::claims::ClaimReader;
use self::sources::{DraftReferences, parts_of};
use crate::claim::Claim;

const MAX_DRAFT_BYTES: usize = 1 << 20;
/// Each link of a claim repeats the claim's findings.
const MAX_LINKS_OF_A_CLAIM: usize = 200;
const MAX_WARNING_CHARS: usize = 300;

/// A draft that has citations, and is within the limits.
pub struct CitingText {
    /// The address of each page that it cites.
    pub pages: Vec<String>,
    /// Its size, with which the work of checking a page grows.
    pub bytes: usize,
    pub(crate) claims: Vec<Claim>,
    pub(crate) warnings: Vec<Warning>,
}

impl CitingText {
    pub fn read(draft: &str) -> Result<Self, Error> {
        if draft.len() > MAX_DRAFT_BYTES {
            return Err(Error::request(format!("the draft is larger than {MAX_DRAFT_BYTES} bytes; check it in parts")));
        }
        let parsed = markdown::parse(draft.trim_start_matches('\u{feff}'));
        let parts = parts_of(&parsed.paragraphs);
        let references = DraftReferences::of(&parts, parsed.definitions);
        let mut reader = ClaimReader::new(&parts, &references);
        let mut claims = reader.claims()?;
        let warnings = Vec::from_iter(unknown_references(&claims));
        claims.retain(|claim| !claim.links.is_empty());
        if claims.is_empty() {
            return Err(Error::request("the draft has no citation: no link to a web page stands outside its code"));
        }
        if let Some(link) = claims.iter().find_map(|claim| claim.links.get(MAX_LINKS_OF_A_CLAIM)) {
            let line = link.line;
            return Err(Error::request(format!("one sentence has over {MAX_LINKS_OF_A_CLAIM} links, at line {line}")));
        }
        Ok(Self { pages: reader.pages.addresses, bytes: draft.len(), claims, warnings })
    }
}

fn unknown_references(claims: &[Claim]) -> Option<Warning> {
    let unknown = claims.iter().flat_map(|claim| &claim.unknown_references).take(MAX_WARNING_CHARS);
    let named: Vec<_> = unknown.map(|(line, label)| format!("[{label}] on line {line}")).collect();
    let message = format!("these references have no address, and were not checked: {}", named.join(", "));
    (!named.is_empty()).then(|| warning(WarningCode::ReferenceNotFound, None, excerpt(&message, MAX_WARNING_CHARS)))
}
