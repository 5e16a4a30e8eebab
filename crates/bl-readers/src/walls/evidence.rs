//! What a page shows, in the forms that the tests for walls need.

use bl_document::{Content, Document};
use bl_text::css;
use bl_text::html::{self, HtmlPage};
use bl_text::plain::one_line;
use bl_text::terms::{has_any_phrase, is_han, phrase_places};
use scraper::Selector;

use super::headline;

/// A bare notice weighs less than this.
const NOTICE_WEIGHT: usize = 450;
/// A wall with all its explanations weighs less than this.
const WALL_WEIGHT: usize = 3500;
/// A wall comes to the point within this many characters.
const OPENING_CHARS: usize = 500;

#[rustfmt::skip]
const EXPLAINS: [&str; 15] = [
    "status code", "status codes", "response code", "response codes", "indicates", "means that", "this error appears",
    "this error occurs", "this error happens", "this error is", "is returned when", "the api", "retry-after", "状态码", "表示",
];

pub struct Evidence<'a> {
    pub page: Option<&'a HtmlPage>,
    /// The start of the main text, on one line, and the same as it is compared.
    pub text: String,
    pub lower: String,
    /// Of that start, which is all of a text that could be a wall.
    pub chars: usize,
    /// The same, with a Chinese character counted as the three letters that it says.
    weight: usize,
    /// Its title and its first heading, as they are compared.
    pub headlines: Vec<String>,
    /// It has too little main text to be a page.
    pub is_thin: bool,
    /// False where the user has said that the host's pages may be short.
    pub wants_text: bool,
    /// For a thin page, all that it shows, with and without scripts, unless that is much. Else empty.
    pub page_text: String,
    has_code: bool,
    pub was_sent_to_log_in: bool,
}

impl<'a> Evidence<'a> {
    pub fn of(document: &Document, page: Option<&'a HtmlPage>, min_text: usize) -> Self {
        // Only the start of a long text can matter.
        let mut start = String::new();
        for block in &document.blocks {
            if start.len() > 4 * min_text.max(WALL_WEIGHT) {
                break;
            }
            start.push_str(&block.prose());
            start.push(' ');
        }
        let text = one_line(&start);
        let chars = text.chars().count();
        let is_thin = chars < min_text.max(1);
        Self {
            page,
            lower: comparable(&text),
            chars,
            weight: chars + 2 * text.chars().filter(|c| is_han(*c)).count(),
            headlines: headlines(document, page),
            is_thin,
            wants_text: min_text > 0,
            page_text: page.filter(|_| is_thin).map(page_text).unwrap_or_default(),
            has_code: document.blocks.iter().any(|block| is_a_listing(&block.content)),
            was_sent_to_log_in: false,
            text,
        }
    }

    /// So short that one sign of a wall is enough.
    pub fn is_bare(&self) -> bool {
        self.weight < NOTICE_WEIGHT && !self.is_an_article()
    }

    pub fn may_be_a_wall(&self) -> bool {
        self.weight < WALL_WEIGHT && !self.is_an_article() && !self.explains()
    }

    /// Its own heading counts before its title, which may be only its site's name.
    pub fn is_an_article(&self) -> bool {
        self.has_code || self.headlines.last().is_some_and(|line| headline::is_an_articles(line))
    }

    /// It tells when a notice comes, which a notice does not.
    pub fn explains(&self) -> bool {
        !self.is_thin && self.says_any(&EXPLAINS)
    }

    /// Whether its title or its heading is one of these notices and nothing more.
    pub fn is_headed(&self, notices: &[&str]) -> bool {
        self.headlines.iter().any(|line| headline::is_notice(line, notices))
    }

    /// Those of `phrases` that it opens with, in its own voice and not in quotation marks.
    pub fn says(&self, phrases: &[&'static str]) -> Vec<&'static str> {
        let mut opening: String = self.lower.chars().take(OPENING_CHARS).collect();
        opening.push('\n');
        opening.push_str(&comparable(&self.page_text));
        let is_said = |phrase: &&str| phrase_places(&opening, phrase).any(|at| !is_quoted(&opening[..at]));
        phrases.iter().copied().filter(is_said).collect()
    }

    pub fn says_any(&self, phrases: &[&'static str]) -> bool {
        !self.says(phrases).is_empty()
    }

    /// Whether its main text has one of `phrases` anywhere.
    pub fn mentions(&self, phrases: &[&str]) -> bool {
        has_any_phrase(&self.lower, phrases)
    }

    pub fn has(&self, selector: &Selector) -> bool {
        self.page.is_some_and(|page| page.find(selector).is_some())
    }
}

/// A wall may set one line as code, such as the number of the request.
fn is_a_listing(content: &Content) -> bool {
    matches!(content, Content::Code { language, text } if language.is_some() || text.trim().contains('\n') || text.len() > 80)
}

pub fn comparable(text: &str) -> String {
    one_line(text).to_lowercase().replace('’', "'")
}

/// `before` is the text up to a phrase. JSON has quotation marks around all its words, and quotes nobody.
fn is_quoted(before: &str) -> bool {
    let is_open = |open, close| before.rfind(open) > before.rfind(close);
    let has_odd_marks = before.matches('"').count() % 2 == 1 && !before.starts_with(['{', '[']);
    has_odd_marks || is_open('“', '”') || is_open('「', '」') || before.ends_with(['‘', '\''])
}

fn headlines(document: &Document, page: Option<&HtmlPage>) -> Vec<String> {
    let mut lines = Vec::from_iter(document.about.title.clone());
    if let Some(heading) = page.and_then(|page| page.find(css!("h1"))) {
        lines.push(html::text_of(heading, |_| false));
    }
    if let Some(first) = document.blocks.first().filter(|block| block.heading_level().is_some()) {
        lines.push(first.text().to_owned());
    }
    lines.iter().map(|line| comparable(line)).collect()
}

fn page_text(page: &HtmlPage) -> String {
    let mut text = page.text();
    for notice in page.root().select(css!("noscript")) {
        // Its content is markup that the tree holds as text.
        if let Ok(inner) = HtmlPage::parse(&notice.text().collect::<String>()) {
            text.push('\n');
            text.push_str(&inner.text());
        }
    }
    let text = one_line(&text);
    if text.chars().count() < WALL_WEIGHT { text } else { String::new() }
}
