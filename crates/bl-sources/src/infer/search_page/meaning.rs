//! What one line above the rows says, by its words.

use super::echo::{Echo, has_count, is_count};
use super::wording::{
    ADVICE, ASIDES, BLOCK, CONDITIONS, CORRECTIONS, DENIED, FAULT, FAULT_LABELS, FOUND, FURNITURE, FURTHER,
    INVITATIONS, LIMIT, LINKS, LOGIN, LOGIN_LABELS, NONE, OBSTACLES, OTHER_LISTS, PARKED, POINTERS, PURPOSES, REGRETS,
    RESULTS, SEARCH, VERBS,
};
use super::words::Words;

/// "Not" stands this near to what it denies.
const DENIAL_REACH_WORDS: usize = 7;
/// A count stands this near to the word for results.
const COUNT_REACH_WORDS: usize = 4;

/// As in "Harbour Library results".
const MAX_WORDS_BEFORE_RESULTS: usize = 2;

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
    let (stated, supposed) = stated_and_supposed(text, echo);
    let said = own_words(&stated, echo);
    // "Not what you wanted? Try another search" is said above real results too.
    let answers_a_doubt = is_negative(&Words::of(&supposed));
    if let Some(notice) = notice_in(&said) {
        Gist::Notice(notice)
    } else if ADVICE.are_in(&said) && !answers_a_doubt {
        Gist::Notice(Notice::None)
    } else if number_of_results(&said).is_some() {
        Gist::Count
    } else if is_negative(&said) {
        Gist::Unknown
    } else if heads_results(text, &said, echo) {
        Gist::Results
    } else if said.0.is_empty() || answers_a_doubt || opens_with_an_aside(&stated) {
        Gist::Aside
    } else {
        Gist::Unknown
    }
}

/// Parts what a text states from its questions and its "if". A question mark in the query ends no question.
fn stated_and_supposed(text: &str, echo: &Echo<'_>) -> (String, String) {
    let mut stated = String::new();
    let mut supposed = String::new();
    for sentence in text.split_inclusive(['.', '!', '?', '。', '！', '？']) {
        let words = Words::of(sentence);
        let has_query = echo.beside(&words).is_some();
        let end = if sentence.ends_with(['?', '？']) && !(has_query && echo.is_a_question()) {
            sentence.len()
        } else if CONDITIONS.open(&words) && !has_query {
            sentence.find([',', '，']).unwrap_or(0)
        } else {
            0
        };
        supposed += &sentence[..end];
        stated += &sentence[end..];
    }
    (stated, supposed)
}

fn heads_results(text: &str, said: &Words, echo: &Echo<'_>) -> bool {
    let has_query = echo.beside(&Words::of(text)).is_some();
    if OTHER_LISTS.are_in(said) && !has_query {
        return false;
    }
    if POINTERS.open(said) {
        return has_query || RESULTS.are_in(said);
    }
    let names_results = RESULTS.are_in(said) || echo.is_named_as_a_search(text) && !echo.is_amid(text);
    said.length() <= MAX_LABEL_WORDS && (INVITATIONS.open(said) || names_results && is_a_name(said, has_query))
}

/// "Top results in Books" names the results. "Log in for results" and "Results are late" say something of them.
fn is_a_name(said: &Words, has_query: bool) -> bool {
    let places: Vec<_> = RESULTS.places_in(said).chain(SEARCH.places_in(said)).collect();
    let Some(start) = places.iter().map(|place| place.start).min() else { return false };
    let end = places.iter().map(|place| place.end).max().unwrap_or(start);
    let before = Words(said.0[..start].to_vec());
    let after = Words(said.0[end..].to_vec());
    // In a language that we know little of, the one word that leads to the query is a link.
    let ends_well = after.0.is_empty() || LINKS.open(&after) || has_query && after.length() == 1;
    before.length() <= MAX_WORDS_BEFORE_RESULTS && !LINKS.are_in(&before) && ends_well && !VERBS.are_in(said)
}

/// A tip does not excuse the sentence before it.
fn opens_with_an_aside(text: &str) -> bool {
    let first = text.split(". ").next().and_then(|rest| rest.split(['!', '。', '！']).next());
    let words = Words::of(first.unwrap_or(text));
    ASIDES.are_in(&words) || CORRECTIONS.are_in(&words)
}

pub fn is_negative(words: &Words) -> bool {
    OBSTACLES.are_in(words) || DENIED.iter().any(|(denials, _)| denials.are_in(words))
}

pub fn is_about_the_search(words: &Words) -> bool {
    SEARCH.are_in(words) || RESULTS.are_in(words)
}

/// The notice that a link, a button or a picture gives. Most are no notice, so it must be plain.
pub fn of_control(text: &str, echo: &Echo<'_>) -> Option<Notice> {
    let said = own_words(&stated_and_supposed(text, echo).0, echo);
    let is_plain = is_about_the_search(&said) || NONE.are_in(&said) || OBSTACLES.are_in(&said);
    // "Report a problem with search" reports none.
    let is_stated = |notice: &Notice| *notice != Notice::Fault || VERBS.are_in(&said) || SEARCH.open(&said);
    notice_in(&said).filter(|notice| is_plain && is_stated(notice))
}

/// Without the query and its correction, which may be about errors or "no results" themselves.
fn own_words(text: &str, echo: &Echo<'_>) -> Words {
    let mut words = Words::of(text);
    let correction = CORRECTIONS.places_in(&words).next();
    if let Some(place) = correction {
        words.0.truncate(place.start);
    }
    let is_beside_a_query =
        |rest: &Words| rest.0.is_empty() || is_about_the_search(rest) || has_count(rest) || echo.is_quoted_in(text);
    echo.beside(&words).filter(is_beside_a_query).unwrap_or(words)
}

pub fn notice_in(words: &Words) -> Option<Notice> {
    let label = Words(words.0.iter().filter(|word| !is_status(word)).cloned().collect());
    let number = number_of_results(words);
    // "12 results, not counting old posts" denies none.
    let counts_zero = words.0.iter().any(|word| word == "0") && !has_count(words) && words.0.len() > 1;
    let is_aside = ASIDES.are_in(words) || FURNITURE.are_in(words);
    let asks_for_login = LOGIN.are_in(words) || LOGIN_LABELS.open(words) && RESULTS.are_in(words);
    let says_none = NONE.are_in(words)
        || counts_zero && !is_aside
        || number == Some(false)
        || number.is_none() && denies_results(words);
    let may_mean_none = says_none || ADVICE.are_in(words);
    let signs = [
        (Notice::Parked, PARKED.are_in(words)),
        (Notice::Limit, LIMIT.are_in(words)),
        (Notice::Login, asks_for_login && !is_aside),
        (Notice::Block, BLOCK.are_in(words)),
        // An outage "cannot show results" too, and a page for none says "try again".
        (
            Notice::Fault,
            FAULT.places_in(words).count() > usize::from(may_mean_none) * 2 || FAULT_LABELS.include(&label),
        ),
        (Notice::None, says_none),
        (Notice::Unknown, REGRETS.are_in(words) || holds_results_back(words)),
    ];
    signs.into_iter().find(|(_, is_shown)| *is_shown).map(|(notice, _)| notice)
}

/// "Do this to see results", whatever this is.
fn holds_results_back(words: &Words) -> bool {
    let Some(purpose) = PURPOSES.places_in(words).find(|place| place.start > 0) else { return false };
    let after = Words(words.0[purpose.end..].iter().take(DENIAL_REACH_WORDS).cloned().collect());
    RESULTS.are_in(&after) && !FURTHER.are_in(&after) && !has_count(words)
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
