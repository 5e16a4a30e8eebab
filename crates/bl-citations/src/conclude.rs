//! Gives each citation its verdict from the findings of all its claim's pages, and the draft its outcome.

use bl_document::wording::Presence;
use bl_request::fetch::shown;
use bl_text::credentials::masked;
use bl_text::plain::excerpt;
use bl_types::{
    Citation, CitationVerdict, Envelope, ErrorInfo, ExitCodes, Outcome, Page, PageCause, VerifyReport, Warning, advice,
    blank_citation, error_info, verify_report,
};

use crate::check::PageFindings;
use crate::claim::{CitedLink, Claim};
use crate::read::CitingText;

const MAX_SHOWN_CHARS: usize = 600;
const MAX_SHOWN_LITERALS: usize = 50;

/// What came of reading one of the draft's pages.
pub struct CitedPage {
    /// It has an error unless it was read and checked.
    pub page: Page,
    /// Names a part of it that could not be read.
    pub gap: Option<String>,
    pub findings: PageFindings,
    pub warnings: Vec<Warning>,
}

impl CitedPage {
    fn is_dead(&self) -> bool {
        self.page.cause == Some(PageCause::NotFound)
    }

    /// Why it may hold what was not found on it.
    fn failure(&self) -> Option<(Outcome, ErrorInfo)> {
        match (&self.page.error, &self.gap) {
            (Some(error), _) => Some((self.page.outcome, error.clone())),
            (_, Some(gap)) => {
                Some((Outcome::BadResponse, error_info(format!("a part was not read: {gap}"), false, None)))
            }
            _ => None,
        }
    }
}

/// The nearest wordings have at most `budget` characters together.
pub fn conclude(draft: &CitingText, pages: &[CitedPage], budget: usize, exit_codes: ExitCodes) -> VerifyReport {
    let mut citations = Vec::new();
    let mut first_unread = None;
    for (number, claim) in draft.claims.iter().enumerate() {
        let judged = JudgedClaim::of(claim, number, pages);
        for link in &claim.links {
            let (citation, unread) = judged.citation(link, &pages[link.page]);
            if first_unread.is_none() {
                first_unread = unread.map(|(outcome, error)| (outcome, error, citations.len()));
            }
            citations.push(citation);
        }
    }
    keep_nearest_within(budget, &mut citations);

    let mut envelope = match (bad_citations(&citations), first_unread) {
        (Some(message), _) => Envelope {
            advice: advice(Outcome::BadCitation).map(str::to_owned),
            error: Some(error_info(message, false, None)),
            ..Envelope::new(Outcome::BadCitation, exit_codes)
        },
        (None, Some((outcome, mut error, at))) => {
            error.message = format!("the citation on line {} is unread: {}", citations[at].line, error.message);
            let advice = "An unread citation is neither confirmed nor refuted; retry, cite another page, or say so.";
            Envelope { advice: Some(advice.into()), error: Some(error), ..Envelope::new(outcome, exit_codes) }
        }
        (None, None) => Envelope::new(Outcome::Results, exit_codes),
    };
    let unread = citations.iter().filter(|citation| citation.verdict == CitationVerdict::Unread).count();
    envelope.partial = 0 < unread && unread < citations.len();
    envelope.warnings = draft.warnings.iter().chain(pages.iter().flat_map(|page| &page.warnings)).cloned().collect();
    verify_report(envelope, citations)
}

/// What all the pages of one claim have of it.
struct JudgedClaim<'a> {
    claim: &'a Claim,
    number: usize,
    shown_text: String,
    absent: Vec<String>,
    doubtful: Vec<String>,
    /// The first of them that may hold what is absent.
    unread: Option<&'a CitedPage>,
}

impl<'a> JudgedClaim<'a> {
    fn of(claim: &'a Claim, number: usize, pages: &'a [CitedPage]) -> Self {
        let own_pages = || claim.links.iter().map(|link| &pages[link.page]);
        let mut best = vec![Presence::Absent; claim.literals.len()];
        for presences in own_pages().filter_map(|page| page.findings.presences.get(&number)) {
            for (best, presence) in best.iter_mut().zip(presences) {
                *best = (*presence).max(*best);
            }
        }
        let with = |wanted: Presence| {
            let literals = claim.literals.iter().zip(&best).filter(|(_, presence)| **presence == wanted);
            literals.take(MAX_SHOWN_LITERALS).map(|(literal, _)| shown_text(literal.text())).collect()
        };
        Self {
            claim,
            number,
            shown_text: shown_text(&claim.text),
            absent: with(Presence::Absent),
            doubtful: with(Presence::Doubtful),
            unread: own_pages().find(|page| !page.is_dead() && page.failure().is_some()),
        }
    }

    /// With the failure that leaves it unread, if one does.
    fn citation(&self, link: &CitedLink, own: &CitedPage) -> (Citation, Option<(Outcome, ErrorInfo)>) {
        let mut citation = blank_citation(link.line, shown(&link.url), self.shown_text.clone());
        let unread = if own.page.error.is_some() { Some(own) } else { self.unread.filter(|_| !self.absent.is_empty()) };
        if let Some(page) = unread
            && let Some((outcome, mut error)) = page.failure()
        {
            if page.page.url != own.page.url {
                error.message = format!("{}, which it also cites: {}", page.page.url, error.message);
            }
            citation.verdict = if own.is_dead() { CitationVerdict::Dead } else { CitationVerdict::Unread };
            citation.reason = Some(excerpt(&error.message, MAX_SHOWN_CHARS));
            return (citation, Some((outcome, error)).filter(|_| !own.is_dead()));
        }
        if !self.absent.is_empty() && self.claim.unknown_references.is_empty() {
            citation.verdict = CitationVerdict::Missing;
            citation.missing.clone_from(&self.absent);
        } else if let Some(doubt) = self.doubt() {
            citation.reason = Some(excerpt(&doubt, MAX_SHOWN_CHARS));
        } else if !self.claim.literals.is_empty() {
            citation.verdict = CitationVerdict::Found;
            return (citation, None);
        }
        citation.nearest = own.findings.nearest.get(&self.number).cloned();
        (citation, None)
    }

    fn doubt(&self) -> Option<String> {
        if let Some(absent) = self.absent.first() {
            return Some(format!("a reference that has no address may be the source of: {absent}"));
        }
        if let Some(doubtful) = self.doubtful.first() {
            return Some(format!("the page does not have this as it is written, but may mean it: {doubtful}"));
        }
        self.claim.has_lone_quotation_mark.then(|| "a quotation mark has no partner".into())
    }
}

fn shown_text(text: &str) -> String {
    // A credential that the cut would halve must be seen whole.
    excerpt(&masked(&excerpt(text, 2 * MAX_SHOWN_CHARS)), MAX_SHOWN_CHARS)
}

/// Those of missing citations come first.
fn keep_nearest_within(mut budget: usize, citations: &mut [Citation]) {
    for verdict in [CitationVerdict::Missing, CitationVerdict::Unchecked] {
        for citation in citations.iter_mut().filter(|citation| citation.verdict == verdict) {
            let chars = citation.nearest.as_ref().map_or(0, |nearest| nearest.text.chars().count());
            match budget.checked_sub(chars) {
                Some(left) => budget = left,
                None => citation.nearest = None,
            }
        }
    }
}

fn bad_citations(citations: &[Citation]) -> Option<String> {
    let is_bad = |citation: &&Citation| matches!(citation.verdict, CitationVerdict::Missing | CitationVerdict::Dead);
    let first = citations.iter().find(is_bad)?;
    let count = citations.iter().filter(is_bad).count();
    Some(format!("missing or dead: {count} of {} citations, the first on line {}", citations.len(), first.line))
}
