//! Rich Text Format.

mod characters;
mod formula;
mod groups;
mod head;
mod lexer;
mod state;
mod story;

use bl_document::Block;
use bl_types::Failure;
use memchr::{memmem, memrchr};

use self::head::RtfHead;
use self::lexer::{Lexer, RtfToken};
use self::state::GroupState;
use self::story::{Attached, Shared, Story};
use super::binary::code_page;
use super::builder::{Builder, one_line};
use super::package::too_large;
use super::properties::Stated;

const MAX_GROUP_DEPTH: usize = 1000;
/// Such as a comment in a text box in a header. Each level reads all that it holds again.
const MAX_STORY_DEPTH: usize = 6;
/// Signs of a page's colour, and of a shape that text may stand on.
const BACKDROPS: [&str; 3] = ["\\background", "\\shpinst", "\\dpcount"];
/// A group after `\*` is passed over, unless it has a reader or is one of these, which only wrap others.
const WRAPPERS: [&str; 8] = ["shpinst", "shppict", "picprop", "do", "ud", "nesttableprops", "moMathPara", "fldrslt"];
const MARGINS: [&str; 8] = ["header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf"];

/// The file from its first brace on. `None` if it is no RTF.
pub fn markup_of(bytes: &[u8]) -> Option<&[u8]> {
    let markup = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    markup.starts_with(b"{\\rtf").then_some(markup)
}

pub fn read(markup: &[u8], builder: &mut Builder) -> Result<Stated, Failure> {
    let has_backdrop = BACKDROPS.iter().any(|sign| memmem::find(markup, sign.as_bytes()).is_some());
    let mut shared = Shared { head: RtfHead::default(), builder, notes: Vec::new(), has_backdrop };
    add_story(Lexer(markup), Story::default(), &mut shared)?;
    for (number, blocks) in (1..).zip(shared.notes) {
        shared.builder.note(number, blocks);
    }
    Ok(shared.head.stated)
}

fn add_story<'a>(mut lexer: Lexer<'a>, mut story: Story<'a>, shared: &mut Shared<'_>) -> Result<(), Failure> {
    let after_last_word = lexer.0.len() - memrchr(b'\\', lexer.0).unwrap_or_default();
    let mut is_optional = false;
    while let Some(token) = lexer.next() {
        if story.state.is_data && matches!(token, RtfToken::Bytes(_) | RtfToken::Byte(_)) {
            continue;
        }
        let encoding = || shared.head.encoding(story.state.font(&shared.head));
        if story.characters.add(token, encoding, story.state.fallback.unwrap_or(1)) {
            continue;
        }
        story.end_run(shared);
        match token {
            RtfToken::Open if story.outer.len() == MAX_GROUP_DEPTH => {
                return Err(too_large(&format!("its groups are nested over {MAX_GROUP_DEPTH} deep")));
            }
            RtfToken::Open => story.outer.push(story.state.clone()),
            // What follows the file's last brace is padding, unless it is more RTF.
            RtfToken::Close if story.depth == 0 && story.outer.len() <= 1 => {
                story.outer.clear();
                if lexer.0.len() < after_last_word {
                    break;
                }
            }
            RtfToken::Close => story.state = story.outer.pop().unwrap_or_default(),
            RtfToken::Word(word, number) => {
                let is_read = groups::read(word, &mut lexer, &mut story, shared)?
                    || read_inner_story(word, &mut lexer, &mut story, shared)?;
                if !is_read && is_optional && !WRAPPERS.contains(&word) {
                    lexer.rest_of_group();
                } else if !is_read {
                    apply(word, number, &mut lexer, &mut story, shared)?;
                }
            }
            _ => {}
        }
        is_optional = token == RtfToken::Sign(b'*');
    }
    story.end_run(shared);
    if !story.outer.is_empty() {
        shared.builder.gap("the file is cut short");
    }
    end_paragraph(story.state.paragraph.table_depth, &mut story, shared)?;
    story.tables.enter(0, shared.builder);
    Ok(())
}

fn apply(
    word: &str,
    number: Option<i32>,
    lexer: &mut Lexer<'_>,
    story: &mut Story<'_>,
    shared: &mut Shared<'_>,
) -> Result<(), Failure> {
    const MACINTOSH: u16 = 10_000;
    let table_depth = story.state.paragraph.table_depth;
    match word {
        "par" | "sect" => end_paragraph(table_depth, story, shared)?,
        "cell" | "nestcell" => {
            end_paragraph(if word == "cell" { 1 } else { table_depth.max(2) }, story, shared)?;
            story.tables.end_cell(shared.builder);
        }
        "row" => story.tables.end_row(1, &story.edges, shared.builder),
        "nestrow" => story.tables.end_row(table_depth.max(2), &story.edges, shared.builder),
        "trowd" => story.edges = vec![0],
        "trleft" => story.edges.iter_mut().take(1).for_each(|left| *left = number.unwrap_or_default()),
        "cellx" => story.edges.extend(number),
        "ansicpg" => shared.head.code_page = number.and_then(|page| page.try_into().ok()).map(code_page),
        "mac" => shared.head.code_page = Some(code_page(MACINTOSH)),
        "deff" => shared.head.default_font = number.unwrap_or_default(),
        "pict" => story.state.is_data = true,
        // Its first group is a copy of the second, without Unicode.
        "upr" => lexer.pass_group(),
        _ => story.state.apply(word, number, &shared.head),
    }
    Ok(())
}

fn end_paragraph(table_depth: usize, story: &mut Story<'_>, shared: &mut Shared<'_>) -> Result<(), Failure> {
    story.add_paragraph(table_depth, shared);
    for attached in std::mem::take(&mut story.attached) {
        match attached {
            Attached::TextBox(text, state) => add_story(text, inner(story, state)?, shared)?,
            Attached::Comment { author, text } => shared.builder.comment(&author, &text),
        }
    }
    Ok(())
}

/// Takes the rest of the group, if `word` begins one with paragraphs of its own. Tells whether it did.
fn read_inner_story<'a>(
    word: &str,
    lexer: &mut Lexer<'a>,
    story: &mut Story<'a>,
    shared: &mut Shared<'_>,
) -> Result<bool, Failure> {
    if !matches!(word, "footnote" | "annotation" | "shptxt" | "dptxbxtext") && !MARGINS.contains(&word) {
        return Ok(false);
    }
    let text = Lexer(lexer.rest_of_group());
    let state = GroupState { fallback: story.state.fallback, ..GroupState::default() };
    match word {
        // Word hides the mark of a comment.
        "annotation" => {
            let text = one_line(&blocks_of(text, inner(story, state)?, shared)?);
            story.attached.push(Attached::Comment { author: std::mem::take(&mut story.author), text });
        }
        _ if story.state.is_gone() => {}
        "footnote" => {
            let blocks = blocks_of(text, inner(story, state)?, shared)?;
            shared.notes.push(blocks);
            story.line.push_note_mark(shared.notes.len());
        }
        "shptxt" | "dptxbxtext" => story.attached.push(Attached::TextBox(text, state)),
        _ => {
            let blocks = blocks_of(text, inner(story, state)?, shared)?;
            shared.builder.margin(blocks);
        }
    }
    Ok(true)
}

fn inner<'a>(outer: &Story<'_>, state: GroupState) -> Result<Story<'a>, Failure> {
    if outer.depth == MAX_STORY_DEPTH {
        return Err(too_large(&format!("its notes and text boxes are nested over {MAX_STORY_DEPTH} deep")));
    }
    Ok(Story { state, depth: outer.depth + 1, ..Story::default() })
}

fn blocks_of<'a>(text: Lexer<'a>, story: Story<'a>, shared: &mut Shared<'_>) -> Result<Vec<Block>, Failure> {
    let outer = shared.builder.begin_nested();
    add_story(text, story, shared)?;
    Ok(shared.builder.end_nested(outer))
}
