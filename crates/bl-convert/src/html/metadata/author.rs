//! Who wrote the page, by its metadata or else its byline.

use bl_text::plain::{from_markup, one_line};
use bl_text::terms::{has_any_phrase, is_unspaced};
use serde_json::Value;

use super::byline::Byline;
use super::ownership::is_of_another_text;
use super::page::{ReadPage, letters};
use super::site_name::SiteNames;
use crate::html::survey::one_or_many;

const MAX_AUTHORS: usize = 20;
const MAX_NAME_BYTES: usize = 120;
const MAX_NAME_WORDS: usize = 8;
const MAX_LABEL_BYTES: usize = 20;
const MAX_NAME_DIGITS: usize = 4;
const MAX_ELEMENTS: usize = 30;

const META_NAMES: [&str; 6] = ["author", "article:author", "parsely-author", "sailthru.author", "dc.creator", "byl"];
/// The longer of two that overlap comes first.
#[rustfmt::skip]
const LABELS: [&str; 31] = [
    "written by:", "written by", "posted by", "words by", "story by", "text by", "authored by", "recipe by",
    "interview by", "started by", "thread starter", "topic author", "by:", "by", "authors:", "author:", "von", "autor:",
    "par", "por", "door", "автор:", "作者：", "作者:", "作者|", "作者丨", "文/", "文｜", "记者：", "著者：", "撰文：",
];
/// What comes after the names in a byline.
const AFTER_NAMES: [&str; 8] = ["on", "in", "at", "published", "updated", "posted", "last", "reviewed"];
/// Words that join names or lie within one.
const IN_NAMES: [&str; 12] = ["and", "&", "und", "et", "y", "e", "de", "da", "van", "von", "der", "la"];

pub fn of(page: &ReadPage<'_>, byline: &Byline) -> Option<String> {
    let mut stated = vec![in_linked_data(page), of_a_paper(page)];
    stated.extend(META_NAMES.map(|name| joined(page.survey.stated.metas(name))));
    stated.extend([in_microdata(page, byline), marked_in(page, byline), labelled_in(byline)]);
    // Templates give the site itself or an account as the author of everything, which a person's name beats.
    let site = SiteNames::of(page);
    let is_an_account = |name: &str| name.is_ascii() && !name.contains(' ');
    stated.into_iter().flatten().min_by_key(|names| (site.is_much_like(names), is_an_account(names)))
}

/// Journals write "Berg, Ann", which cannot be told from two names once they are joined.
fn of_a_paper(page: &ReadPage<'_>) -> Option<String> {
    let in_order =
        |name: &str| name.split_once(", ").map_or(name.to_owned(), |(last, first)| format!("{first} {last}"));
    let names: Vec<_> = page.survey.stated.metas("citation_author").take(MAX_AUTHORS).map(in_order).collect();
    joined(names.iter().map(String::as_str))
}

fn in_linked_data(page: &ReadPage<'_>) -> Option<String> {
    page.own_data.iter().find_map(|thing| {
        joined(one_or_many(&thing["author"]).iter().take(MAX_AUTHORS).filter_map(|author| name_of(author, page)))
    })
}

/// An author may be a name, a person, or a reference to one.
fn name_of<'a>(author: &'a Value, page: &ReadPage<'a>) -> Option<&'a str> {
    let referred_to = || {
        let id = author["@id"].as_str()?;
        page.survey.linked_data.iter().find(|thing| thing["@id"] == id)?["name"].as_str()
    };
    author.as_str().or(author["name"].as_str()).or_else(referred_to)
}

fn in_microdata(page: &ReadPage<'_>, byline: &Byline) -> Option<String> {
    let mut authors = page.survey.stated.with_property("author").take(MAX_ELEMENTS);
    let author = authors.find(|author| !is_of_another_text(author, &byline.headline))?;
    let name = author.find_within(20, |inner| inner.attr("itemprop") == Some("name")).unwrap_or(author);
    name.attr("content").map(str::to_owned).or_else(|| name.short_text(MAX_NAME_BYTES)).and_then(|name| cleaned(&name))
}

/// A link or an element that is named as the author's, and stands in the byline.
fn marked_in(page: &ReadPage<'_>, byline: &Byline) -> Option<String> {
    let is_in_byline = |name: &String| byline.lines.iter().any(|line| !line.needs_a_label && line.text.contains(name));
    let texts = page.survey.stated.credits.iter().take(MAX_ELEMENTS).filter_map(|tag| tag.short_text(MAX_NAME_BYTES));
    texts.filter(is_in_byline).find_map(|text| {
        let name = after_a_label(&text).unwrap_or(&text);
        // "Photo by" and "Reviewed by" name someone else.
        if has_any_phrase(&name.to_lowercase(), &["by"]) {
            return None;
        }
        leading_names(name).or_else(|| cleaned(name).filter(|name| is_a_handle(name)))
    })
}

fn is_a_handle(name: &str) -> bool {
    !name.contains([' ', '/']) && !has_any_phrase(&name.to_lowercase(), &["by", "author", "authors", "作者"])
}

fn labelled_in(byline: &Byline) -> Option<String> {
    for line in &byline.lines {
        for piece in line.text.split(['|', '·', '•']) {
            // Chinese bylines part their fields by spaces.
            let after_a_date = piece.find(" by ").filter(|at| piece[..*at].ends_with(char::is_numeric));
            let field = piece.find("作者").or(after_a_date).map_or(piece, |at| &piece[at..]);
            let is_labelled_above = line.above.len() < 20 && after_a_label(&line.above) == Some("");
            let Some(rest) = after_a_label(field).or(is_labelled_above.then_some(field)) else { continue };
            // "By March, the lock will be open." is a sentence.
            let is_doubtful =
                line.needs_a_label && !field.contains([':', '：']) || line.text.ends_with(['.', '!', '?']);
            if let Some(names) = leading_names(rest).filter(|_| !is_doubtful) {
                return Some(names);
            }
        }
    }
    None
}

fn after_a_label(text: &str) -> Option<&str> {
    let text = text.trim();
    let lower = text[..text.floor_char_boundary(MAX_LABEL_BYTES)].to_lowercase();
    LABELS.iter().filter(|label| lower.starts_with(**label)).find_map(|label| {
        let rest = text.get(label.len()..)?;
        let is_a_whole_word = !label.ends_with(char::is_alphabetic) || rest.is_empty() || rest.starts_with(' ');
        is_a_whole_word.then(|| rest.trim_start())
    })
}

/// The names with which `text` begins, told by their capitals.
fn leading_names(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    if words.first()?.starts_with(is_unspaced) {
        return cleaned(words[0]).filter(|name| !name.contains([':', '：']));
    }
    let mut count = 0;
    for (at, word) in words.iter().enumerate().take(MAX_NAME_WORDS) {
        // A month, which has a capital too.
        let begins_a_date = words.get(at + 1).is_some_and(|next| next.starts_with(char::is_numeric)) && at != 1;
        let ends_them = AFTER_NAMES.contains(&word.to_lowercase().as_str()) || word.contains([':', '@']);
        if begins_a_date || ends_them || !word.starts_with(char::is_uppercase) && !IN_NAMES.contains(word) {
            break;
        }
        if word.starts_with(char::is_uppercase) {
            count = at + 1;
        }
    }
    cleaned(words[..count].join(" ").trim_end_matches(',')).filter(|name| count > 1 || is_a_handle(name))
}

fn joined<'a>(written: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut names: Vec<String> = Vec::new();
    for name in written.take(MAX_AUTHORS).filter_map(cleaned) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
}

/// `None` for an address, a number, or a template's blank.
fn cleaned(written: &str) -> Option<String> {
    let text = one_line(&from_markup(written));
    // "Van" and "Von" begin names too.
    let has_label = text.contains([':', '：']) || text.to_lowercase().starts_with("by ");
    let name = after_a_label(&text).filter(|_| has_label).unwrap_or(&text);
    let is_blank = matches!(letters(name).as_str(), "null" | "undefined" | "none" | "unknown" | "author");
    // The box around a name has links and figures too.
    let has_figures = name.contains(' ') && name.matches(char::is_numeric).count() > MAX_NAME_DIGITS;
    let is_a_box = has_figures || has_any_phrase(&name.to_lowercase(), &["bio", "profile", "posts", "follow"]);
    let is_no_name = is_a_box
        || ["://", "{{", ".author", "："].iter().any(|mark| name.contains(mark))
        || name.starts_with('/')
        || is_blank;
    (name.contains(char::is_alphabetic) && name.len() <= 2 * MAX_NAME_BYTES && !is_no_name).then(|| name.to_owned())
}
