//! The groups that are no running text, and hold no paragraphs.

use bl_types::Failure;

use super::formula;
use super::head::RtfHead;
use super::lexer::Lexer;
use super::story::{Shared, Story};
use crate::office::fields;
use crate::office::pictures::{object_mark, picture_mark};

/// These have no `\*`, and yet nothing to read: copies for older programs, entries for an index, and separators.
const UNREAD: [&str; 13] = [
    "shprslt",
    "nonshppict",
    "nonesttables",
    "xe",
    "tc",
    "tcn",
    "pn",
    "ftnsep",
    "ftnsepc",
    "aftnsep",
    "aftnsepc",
    "revtbl",
    "filetbl",
];
/// Word allows fewer.
const MAX_NAME_CHARS: usize = 100;
/// So much is read ahead, to see whether the file stores a text for a field.
const SHORT_RESULT_BYTES: usize = 500;

/// Takes the rest of the group, if `word` begins one of these. Tells whether it did.
pub fn read(
    word: &str,
    lexer: &mut Lexer<'_>,
    story: &mut Story<'_>,
    shared: &mut Shared<'_>,
) -> Result<bool, Failure> {
    let mut rest = || Lexer(lexer.rest_of_group());
    let head = &mut shared.head;
    match word {
        "fonttbl" => head.add_fonts(rest()),
        "colortbl" => head.add_colours(rest()),
        "stylesheet" => head.add_styles(rest()),
        "listtable" => head.add_lists(rest()),
        "listoverridetable" => head.add_list_uses(rest()),
        "info" => head.add_properties(rest()),
        "listtext" | "pntext" => story.label = label(&head.text_of(rest())),
        "atnauthor" => story.author = head.text_of(rest()).chars().take(MAX_NAME_CHARS).collect(),
        "bkmkstart" => shared.builder.anchor(head.text_of(rest()).trim()),
        "fldinst" => read_field(lexer, story, shared),
        "sp" => read_setting_of_shape(rest(), story, head),
        "objclass" if !story.state.is_gone() => {
            story.add_mark(&object_mark(&head.text_of(rest()), shared.builder).as_str().into())
        }
        "moMath" if !story.state.is_gone() => story.line.push_formula(&formula::to_tex(rest(), head)?),
        _ if UNREAD.contains(&word) => _ = rest(),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Empty for a bullet, and `None` if it shows nothing.
fn label(written: &str) -> Option<String> {
    let written = written.trim();
    // A bullet may be a letter in a font of signs, but then has no point or bracket.
    let is_one_letter = written.chars().count() == 1
        && !written.contains(|c: char| c.is_numeric() || c > '\u{3000}' && c.is_alphabetic());
    let is_bullet = is_one_letter || !written.contains(char::is_alphanumeric);
    (!written.is_empty()).then(|| if is_bullet { String::new() } else { written.to_owned() })
}

fn read_field(lexer: &mut Lexer<'_>, story: &mut Story<'_>, shared: &mut Shared<'_>) {
    let group = Lexer(lexer.rest_of_group());
    let instruction = shared.head.text_of(group.clone());
    if let Some((link, field)) = fields::link_of(&instruction).zip(story.outer.last_mut()) {
        field.link = Some(link.into());
    }
    let mut result = Lexer(lexer.0.get(1..lexer.0.len().min(SHORT_RESULT_BYTES)).unwrap_or_default());
    if !story.state.is_gone() && shared.head.text_of(Lexer(result.rest_of_group())).trim().is_empty() {
        let shown = choice(group, &shared.head).or_else(|| fields::drawn_by(&instruction, shared.builder));
        story.add_words(&shown.unwrap_or_default(), shared);
    }
}

/// What a form's tick box or menu shows.
fn choice(mut field: Lexer<'_>, head: &RtfHead) -> Option<String> {
    const TICK_BOX: i32 = 1;
    const MENU: i32 = 2;
    const IS_AT_DEFAULT: i32 = 25;
    let chosen = field.value_of("ffres").filter(|chosen| *chosen != IS_AT_DEFAULT);
    let chosen = chosen.or(field.value_of("ffdefres")).unwrap_or_default();
    match field.value_of("fftype")? {
        TICK_BOX => Some(if chosen == 0 { "☐" } else { "☒" }.into()),
        MENU => {
            for _ in 0..=chosen {
                field.pass_word("ffl")?;
            }
            Some(head.text_of(Lexer(field.rest_of_group())))
        }
        _ => None,
    }
}

/// Such as `{\sn fHidden}{\sv 1}`.
fn read_setting_of_shape(setting: Lexer<'_>, story: &mut Story<'_>, head: &RtfHead) {
    let text = |name| setting.clone().groups_named(name).next().map(|group| head.text_of(group)).unwrap_or_default();
    match text("sn").trim() {
        "gtextUNICODE" => story.add_mark(&text("sv").as_str().into()),
        "wzDescription" if story.state.is_data => story.add_mark(&picture_mark(&text("sv")).unwrap_or_default()),
        "fHidden" if text("sv").trim() == "1" => {
            story.outer.iter_mut().rev().take(1).for_each(|shape| shape.is_hidden_shape = true)
        }
        _ => {}
    }
}
