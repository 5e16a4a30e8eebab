//! What one line above the rows says, by its words.

use super::echo::{Echo, has_count, is_count};
use super::wording::{
    ASIDES, BLOCK, CORRECTIONS, DENIED, FAULT, FAULT_LABELS, FOUND, INVITATIONS, LIMIT, LOGIN, NONE, PARKED, REGRETS,
    RESULTS, SEARCH,
};
use super::words::Words;

/// "Not" stands this near to what it denies.
const DENIAL_REACH_WORDS: usize = 7;
/// A count stands this near to the word for results.
const COUNT_REACH_WORDS: usize = 4;

/// A longer line says more than that results follow.
pub const MAX_LABEL_WORDS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    None,
    Fault,
    Block,
    Limit,
    Login,
    Parked,
    /// A heading such as "Popular".
    OtherList,
    /// It stands where a notice does, in words that we do not know.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gist {
    Notice(Notice),
    /// "About 120 results".
    Count,
    /// "Search results".
    Results,
    /// A correction, a question, a hint or an offer.
    Aside,
    Unknown,
}

pub fn of_line(text: &str, echo: &Echo<'_>) -> Gist {
    let said = own_words(&without_questions(text, echo), echo);
    if let Some(notice) = notice_in(&said) {
        return Gist::Notice(notice);
    }
    let names_results = RESULTS.are_in(&said) || echo.is_named_as_a_search(text) && !echo.is_amid(text);
    let invites = INVITATIONS.places_in(&said).any(|place| place.start == 0);
    if number_of_results(&said).is_some() {
        Gist::Count
    } else if (names_results || invites) && said.length() <= MAX_LABEL_WORDS {
        Gist::Results
    } else if said.0.is_empty() || ASIDES.are_in(&said) || CORRECTIONS.are_in(&Words::of(text)) {
        Gist::Aside
    } else {
        Gist::Unknown
    }
}

/// "Can't find it?" is asked above real results too. A question mark in the query ends no question.
fn without_questions(text: &str, echo: &Echo<'_>) -> String {
    let is_question = |sentence: &&str| sentence.ends_with(['?', '？']) && echo.beside(&Words::of(sentence)).is_none();
    text.split_inclusive(['.', '!', '?', '。', '！', '？']).filter(|sentence| !is_question(sentence)).collect()
}

/// Without the query and its correction, which may be about errors or "no results" themselves.
fn own_words(text: &str, echo: &Echo<'_>) -> Words {
    let mut words = Words::of(text);
    let correction = CORRECTIONS.places_in(&words).next();
    if let Some(place) = correction {
        words.0.truncate(place.start);
    }
    let is_about_a_search = |rest: &Words| {
        rest.0.is_empty() || SEARCH.are_in(rest) || RESULTS.are_in(rest) || has_count(rest) || echo.is_quoted_in(text)
    };
    echo.beside(&words).filter(is_about_a_search).unwrap_or(words)
}

pub fn notice_in(words: &Words) -> Option<Notice> {
    let label = Words(words.0.iter().filter(|word| !is_status(word)).cloned().collect());
    let number = number_of_results(words);
    // "12 results, not counting old posts" denies none.
    let counts_zero = words.0.iter().any(|word| word == "0") && !has_count(words) && words.0.len() > 1;
    let says_none = NONE.are_in(words)
        || counts_zero && !ASIDES.are_in(words)
        || number == Some(false)
        || number.is_none() && denies_results(words);
    let signs = [
        (Notice::Parked, PARKED.are_in(words)),
        (Notice::Limit, LIMIT.are_in(words)),
        (Notice::Login, LOGIN.are_in(words) && !ASIDES.are_in(words)),
        (Notice::Block, BLOCK.are_in(words)),
        // An outage "cannot show results" too, and a page for none says "try again".
        (Notice::Fault, FAULT.places_in(words).count() > usize::from(says_none) * 2 || FAULT_LABELS.include(&label)),
        (Notice::None, says_none),
        (Notice::Unknown, REGRETS.are_in(words)),
    ];
    signs.into_iter().find(|(_, is_shown)| *is_shown).map(|(notice, _)| notice)
}

pub fn is_status(word: &str) -> bool {
    word.parse().is_ok_and(|status: u16| (400..600).contains(&status))
}

fn denies_results(words: &Words) -> bool {
    DENIED.iter().any(|(denials, things)| {
        denials.places_in(words).any(|denial| {
            let after = Words(words.0[denial.end..].iter().take(DENIAL_REACH_WORDS).cloned().collect());
            things.are_in(&after)
        })
    })
}

/// If the words count results, whether they count any.
fn number_of_results(words: &Words) -> Option<bool> {
    let place = RESULTS.places_in(words).chain(FOUND.places_in(words)).find_map(|place| {
        let before = place.start.saturating_sub(COUNT_REACH_WORDS)..place.start;
        let after = place.end..words.0.len().min(place.end + 2);
        let is_number = |at: &usize| words.0[*at] == "0" || is_count(&words.0[*at]);
        // In "1 to 0 of 0 results" the nearest number counts.
        before.rev().find(is_number).or(after.into_iter().find(is_number))
    })?;
    let is_denied = denies_results(&Words(words.0[..place].to_vec()));
    Some(words.0[place] != "0" && !is_denied)
}
