//! Finds the notice above a list that says that it is not the results.

use bl_text::html::tag::words;
use bl_text::terms::Terms;

use super::controls;
use super::echo::{Echo, has_count};
use super::lead_in::{self, LeadLine, Voice};
use super::meaning::{self, Gist, MAX_LABEL_WORDS, Notice};
use super::wording::{GROUPS, LOGIN_LABELS, ONGOING, OTHER_LISTS, PARTIES, PLANS, ROW_PARTS, THINGS};
use super::words::Words;
use crate::infer::flat::{FlatPage, TextNode};
use crate::infer::lines::weight;

/// A longer line is prose.
const MAX_NOTICE_WEIGHT: usize = 400;
/// A shorter line is a label, and a longer one that has the query's words may be an answer to it.
const MIN_SENTENCE_WEIGHT: usize = 16;
const MIN_ANSWER_WEIGHT: usize = 80;
const MIN_STATEMENT_WORDS: usize = 3;
/// How many elements may wrap a notice, and one that is a whole sentence.
const MAX_NOTICE_DEPTH: usize = 4;
const MAX_SENTENCE_DEPTH: usize = 6;
/// With more lines than this above its rows a page is busy, and a stray sentence proves nothing.
const MAX_QUIET_LINES: usize = 8;

/// Words in a class or an id, written together.
#[rustfmt::skip]
const NOTICE_NAMES: [&str; 10] = [
    "noresult", "nomatch", "nohits", "notfound", "zeroresult", "emptystate", "emptyresult", "resultsempty", "resultempty",
    "searchempty",
];

pub struct Notices<'a> {
    pub page: &'a FlatPage<'a>,
    /// The element with which the rows begin.
    pub start: usize,
    pub lines: &'a [LeadLine<'a>],
    pub echo: &'a Echo<'a>,
    pub title: &'a str,
    pub query: &'a str,
    pub terms: &'a Terms,
}

type Spoken<'a> = (&'a LeadLine<'a>, Gist);

impl<'a> Notices<'a> {
    /// The notice, and its text.
    pub fn find(&self) -> Option<(Notice, &'a str)> {
        let mut spoken: Vec<Spoken<'a>> = Vec::new();
        for line in self.lines.iter().filter(|line| self.may_be_notice(line)) {
            spoken.push((line, self.meaning(line)));
        }
        self.by_words(&spoken)
            .or_else(|| self.password_form(&spoken))
            .or_else(|| self.in_control(&spoken))
            .or_else(|| self.other_heading(&spoken))
            .or_else(|| self.by_place(&spoken))
    }

    fn beside_query(&self, text: &str) -> Words {
        let words = Words::of(text);
        self.echo.beside(&words).unwrap_or(words)
    }

    fn may_be_notice(&self, line: &LeadLine<'_>) -> bool {
        let weight = weight(line.text);
        let is_menu_entry = self.page.parts[line.part].is_furniture && weight < MIN_SENTENCE_WEIGHT;
        matches!(line.voice, Voice::Page | Voice::Margin) && weight <= MAX_NOTICE_WEIGHT && !is_menu_entry
    }

    fn meaning(&self, line: &LeadLine<'_>) -> Gist {
        if line.is_heading && line.voice == Voice::Page && LOGIN_LABELS.include(&Words::of(line.text)) {
            let is_the_query = self.echo.beside(&Words::of(line.text)).is_some();
            return if is_the_query { Gist::Aside } else { Gist::Notice(Notice::Login) };
        }
        match meaning::of_line(line.text, self.echo) {
            Gist::Notice(notice) if self.is_answer(line, notice) => Gist::Aside,
            Gist::Notice(Notice::Login) if is_greeting(line) => Gist::Aside,
            meaning => meaning,
        }
    }

    /// A box may explain the very error that was searched for.
    fn is_answer(&self, line: &LeadLine<'_>, notice: Notice) -> bool {
        let is_on_topic = self.terms.found_in(line.text) == self.terms.all() && !self.echo.is_quoted_in(line.text);
        let is_asked_about = || meaning::notice_in(&Words::of(self.query)).is_some();
        is_on_topic && weight(line.text) >= MIN_ANSWER_WEIGHT && (notice != Notice::None || is_asked_about())
    }

    fn by_words(&self, spoken: &[Spoken<'a>]) -> Option<(Notice, &'a str)> {
        // A notice that a count of results follows is about some other part of the page.
        let last_count = spoken.iter().rposition(|(_, meaning)| *meaning == Gist::Count);
        let mut found = Vec::new();
        for (place, (line, meaning)) in spoken.iter().enumerate() {
            let Gist::Notice(notice) = *meaning else { continue };
            let is_near = place + MAX_QUIET_LINES >= spoken.len() && line.voice == Voice::Page;
            if notice == Notice::Fault && is_a_plan(line) && are_announced(&spoken[place..]) {
                continue;
            }
            if last_count.is_none_or(|count| count < place) || notice == Notice::None && is_near {
                found.push((notice, line.text));
            }
        }
        // "Oops" and "Try again" stand beside notices of every kind.
        found.into_iter().min_by_key(|(notice, _)| (*notice == Notice::Unknown, *notice == Notice::Fault))
    }

    fn password_form(&self, spoken: &[Spoken<'a>]) -> Option<(Notice, &'a str)> {
        let page = self.page;
        let is_password = |part: &usize| page.attribute(*part, "type").eq_ignore_ascii_case("password");
        let field = (0..self.start).rfind(is_password)?;
        let is_passed = spoken.iter().any(|(line, meaning)| line.part > field && announces_results(*meaning))
            || self.echo.search_box(page).is_some_and(|search_box| (field..self.start).contains(&search_box));
        (!is_passed && !lead_in::is_in_margin(page, field, self.start)).then_some((Notice::Login, ""))
    }

    fn in_control(&self, spoken: &[Spoken<'a>]) -> Option<(Notice, &'a str)> {
        let count = spoken.iter().rfind(|(_, meaning)| *meaning == Gist::Count).map(|(line, _)| line.part);
        let search_box = self.echo.search_box(self.page).filter(|part| *part < self.start);
        let from = count.max(search_box).unwrap_or(0);
        controls::texts(self.page, self.lines, from..self.start).into_iter().find_map(|text| {
            // With words of the query, it is a title or another search.
            let is_on_topic = self.terms.found_in(text) != 0 && !self.echo.is_quoted_in(text);
            meaning::of_control(text, self.echo).filter(|_| !is_on_topic).map(|notice| (notice, text))
        })
    }

    /// The list's own heading, which one line may part from it.
    fn other_heading(&self, spoken: &[Spoken<'a>]) -> Option<(Notice, &'a str)> {
        let has_count = spoken.iter().any(|(_, meaning)| *meaning == Gist::Count);
        for line in self.lines.iter().rev().take(2) {
            let (_, meaning) = spoken.iter().rfind(|(other, _)| std::ptr::eq(*other, line))?;
            if announces_results(*meaning) || line.voice != Voice::Page {
                return None;
            }
            let said = self.beside_query(line.text);
            // A bare "Popular" may be the order of the results.
            let may_head = line.is_heading || !has_count && *meaning == Gist::Unknown && said.0.len() > 1;
            let may_be_a_group = GROUPS.are_in(&said) || self.is_strange_heading(line, &said);
            if may_head && (OTHER_LISTS.are_in(&said) || may_be_a_group && !are_announced(spoken)) {
                return Some((Notice::OtherList, line.text));
            }
        }
        None
    }

    /// It stands right above the rows, and names neither the site, the search nor a thing that searches find.
    fn is_strange_heading(&self, line: &LeadLine<'_>, said: &Words) -> bool {
        let is_last = self.lines.last().is_some_and(|last| std::ptr::eq(last, line));
        let is_subheading = self.page.parts[line.part].heading.is_some_and(|own| self.page.tag(own) != "h1");
        let is_known = meaning::is_about_the_search(said) || THINGS.are_in(said) || has_count(said);
        is_last && is_subheading && !is_known && self.terms.found_in(line.text) == 0 && !self.title.contains(line.text)
    }

    /// Between its search box and its results, a quiet page has nothing to say but that they are results.
    fn by_place(&self, spoken: &[Spoken<'a>]) -> Option<(Notice, &'a str)> {
        let own: Vec<_> = spoken.iter().filter(|(line, _)| line.voice == Voice::Page).collect();
        if own.len() > MAX_QUIET_LINES || spoken.iter().any(|(_, meaning)| *meaning == Gist::Count) {
            return None;
        }
        for (place, (line, meaning)) in own.iter().enumerate().rev() {
            let is_alert = *meaning == Gist::Unknown && self.page.attribute(line.part, "role") == "alert";
            if is_alert || self.is_marked_as_notice(line) {
                return Some((Notice::Unknown, line.text));
            }
            if *meaning == Gist::Results {
                return None;
            }
            let is_heading_next = own[place + 1..].iter().any(|(next, _)| next.is_heading);
            let is_on_topic = self.terms.found_in(line.text) == self.terms.all() && !self.echo.is_quoted_in(line.text);
            let said = self.beside_query(line.text);
            let may_be_answer = is_on_topic && !is_heading_next && !meaning::is_about_the_search(&said);
            let is_under_results = own[..place].iter().any(|(_, above)| *above == Gist::Results);
            let is_harmless = may_be_answer || is_under_results && self.is_remark(line, &said);
            if *meaning == Gist::Unknown && !is_harmless && self.is_statement(line, &said) {
                return Some((Notice::Unknown, line.text));
            }
        }
        None
    }

    /// It speaks calmly of the rows, and not of the search, the site or the reader. It denies nothing.
    fn is_remark(&self, line: &LeadLine<'_>, said: &Words) -> bool {
        let is_about_the_search = meaning::is_about_the_search(said) || self.echo.is_quoted_in(line.text);
        let is_calm = !line.text.contains(['!', '！', '…']) && !meaning::is_negative(said);
        is_calm && ROW_PARTS.are_in(said) && !is_about_the_search && !PARTIES.are_in(said)
    }

    /// It is more than a label, a row of tabs, the site's name, or a count in a language that we do not know.
    fn is_statement(&self, line: &LeadLine<'_>, said: &Words) -> bool {
        if has_count(said) && said.length() <= MAX_LABEL_WORDS {
            return is_only_a_status(said);
        }
        if self.title.contains(line.text) {
            return false;
        }
        let is_near = self.lines.iter().rev().take(MAX_QUIET_LINES).any(|near| std::ptr::eq(near, line));
        let is_long = |piece: &TextNode| Words::of(&self.page.text[piece.text.clone()]).length() >= MIN_STATEMENT_WORDS;
        // Deep in a widget lie an answer's sentences, and texts that a linked style sheet hides.
        let depth = lead_in::around(self.page, line.part, self.start).count();
        let is_of_a_list = line.text.ends_with([':', '：']) || line.text.contains(['|', '·']);
        is_sentence(line.text) && depth <= MAX_SENTENCE_DEPTH
            || is_near && depth <= MAX_NOTICE_DEPTH && !is_of_a_list && line.pieces.iter().any(is_long)
    }

    fn is_marked_as_notice(&self, line: &LeadLine<'_>) -> bool {
        lead_in::around(self.page, line.part, self.start).take(MAX_NOTICE_DEPTH).any(|part| {
            let names = ["class", "id"].into_iter().flat_map(|key| words(self.page.attribute(part, key)));
            let names: Vec<_> = names.map(str::to_ascii_lowercase).collect();
            let together = names.concat();
            names.iter().any(|name| matches!(name.as_str(), "error" | "empty" | "danger" | "outage" | "paywall"))
                || NOTICE_NAMES.iter().any(|name| together.contains(name))
        })
    }
}

fn announces_results(meaning: Gist) -> bool {
    matches!(meaning, Gist::Count | Gist::Results)
}

fn are_announced(spoken: &[Spoken<'_>]) -> bool {
    spoken.iter().any(|(_, meaning)| announces_results(*meaning))
}

fn is_a_plan(line: &LeadLine<'_>) -> bool {
    let words = Words::of(line.text);
    PLANS.are_in(&words) && !ONGOING.are_in(&words)
}

fn is_only_a_status(said: &Words) -> bool {
    matches!(said.0.as_slice(), [word] if meaning::is_status(word))
}

/// A header asks every guest to sign in, often in a row of other offers.
fn is_greeting(line: &LeadLine<'_>) -> bool {
    !is_sentence(line.text) && (line.voice == Voice::Margin || line.text.contains(['|', '·', '/']))
}

fn is_sentence(text: &str) -> bool {
    let has_stop = text.ends_with(['.', '!', '。', '！', '।', '…']) || text.contains(". ") || text.contains('。');
    has_stop && weight(text) >= MIN_SENTENCE_WEIGHT
}
