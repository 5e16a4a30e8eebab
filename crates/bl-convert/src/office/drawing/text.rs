//! The text of a shape or a cell.

use bl_document::{Inline, Style};

use crate::office::builder::{Builder, Line, Role, RunLook, Shift, is_monospaced};
use crate::office::lists::{Counters, LEVELS, Level, Levels};
use crate::office::math;
use crate::office::numerals::Numerals;
use crate::office::package::{Element, PartSource};
use crate::office::symbols::SymbolFont;

const BULLET_SETTINGS: [&str; 4] = ["buNone", "buChar", "buBlip", "buAutoNum"];
/// In hundredths of a point.
const MAX_UNREADABLE_SIZE: u32 = 100;

/// `inherited` are the lists of styles, nearest first, that say which levels have bullets.
pub fn add(body: &Element, inherited: &[&Element], source: &PartSource<'_, '_>, builder: &mut Builder) {
    builder.end_list();
    let mut counters = Counters::default();
    let mut levels = Levels::default();
    for paragraph in body.children_named("p") {
        let text = text_of(paragraph, source);
        if text.text().trim().is_empty() || is_slide_number(paragraph) {
            continue;
        }
        let own = paragraph.child("pPr");
        let depth = own.and_then(|own| own.number("lvl")).unwrap_or(0).min(LEVELS - 1);
        let name = format!("lvl{}pPr", depth + 1);
        let styles = body.child("lstStyle").into_iter().chain(inherited.iter().copied());
        let bullet = (own.into_iter().chain(styles.filter_map(|styles| styles.child(&name))))
            .find_map(|properties| properties.children().find(|child| BULLET_SETTINGS.contains(&child.name())));
        let level = bullet.map(|bullet| level_of(bullet, depth)).unwrap_or_default();
        // Any other kind of paragraph at this depth ends the count.
        let last = std::mem::replace(&mut levels[depth], level.clone());
        let is_same = (&last.pattern, last.numerals, last.start) == (&level.pattern, level.numerals, level.start);
        let label = counters.next(&levels, depth, (!is_same).then_some(level.start));
        let is_item = bullet.is_some_and(|bullet| bullet.name() != "buNone");
        let role = if is_item { Role::Item { depth, label } } else { Role::Body };
        if is_all_monospaced(paragraph) {
            builder.monospaced_paragraph(role, &text);
        } else {
            builder.paragraph(role, &text);
        }
    }
}

fn is_slide_number(paragraph: &Element) -> bool {
    paragraph.child("r").is_none()
        && paragraph.children_named("fld").any(|field| field.attr("type") == Some("slidenum"))
}

fn is_all_monospaced(paragraph: &Element) -> bool {
    let is_typed =
        |run: &Element| run.at(&["rPr", "latin"]).and_then(|font| font.attr("typeface")).is_some_and(is_monospaced);
    paragraph.children_named("r").all(|run| is_typed(run) || run.text().trim().is_empty())
}

/// All its paragraphs, with a space between them.
pub fn one_line(body: &Element, source: &PartSource<'_, '_>) -> Inline {
    let mut line = Inline::default();
    for paragraph in body.children_named("p") {
        line.append(&text_of(paragraph, source));
        line.push(" ", &Style::PLAIN);
    }
    line.change_text(|text| text.replace('\n', " "));
    line
}

fn text_of(paragraph: &Element, source: &PartSource<'_, '_>) -> Inline {
    let mut line = Line::default();
    for child in paragraph.children() {
        match child.name() {
            "r" | "fld" => add_run(child, source, &mut line),
            "br" => line.push_plain("\n"),
            "m" => child.find_all("oMath").into_iter().for_each(|formula| line.push_formula(&math::to_tex(formula))),
            _ => {}
        }
    }
    line.take()
}

fn add_run(run: &Element, source: &PartSource<'_, '_>, line: &mut Line) {
    let plain = Element::default();
    let properties = run.child("rPr").unwrap_or(&plain);
    let style = Style {
        strong: properties.flag("b") == Some(true),
        emphasis: properties.flag("i") == Some(true),
        struck: matches!(properties.attr("strike"), Some("sngStrike" | "dblStrike")),
        link: properties.child("hlinkClick").and_then(|link| source.link(link)).map(str::to_owned),
        ..Style::PLAIN
    };
    let shift = Shift::of_offset(properties.attr("baseline").unwrap_or_default());
    let font = |name| properties.child(name)?.attr("typeface").and_then(SymbolFont::named);
    let (for_letters, for_signs) = (font("latin"), font("sym"));
    let drawn =
        |c: char| if c < '\u{f000}' { for_letters } else { for_signs.or(for_letters) }.map_or(c, |font| font.draws(c));
    let text: String = run.child("t").unwrap_or(&plain).text().chars().map(drawn).collect();
    // This is how a line break within a run is escaped.
    line.push(&text.replace("_x000B_", "\n"), &RunLook { style, shift, hidden: is_unseen(properties) });
}

/// A speck, or letters with neither a fill nor an edge.
fn is_unseen(properties: &Element) -> bool {
    let is_speck = properties.number("sz").is_some_and(|size: u32| size <= MAX_UNREADABLE_SIZE);
    let opacity = properties.child("solidFill").and_then(|fill| fill.find("alpha")?.attr("val"));
    let is_unfilled = properties.child("noFill").is_some() || matches!(opacity, Some("0" | "0%"));
    let has_edge = properties.child("ln").is_some_and(|edge| edge.child("noFill").is_none());
    is_speck || is_unfilled && !has_edge && properties.child("effectLst").is_none_or(|all| all.nodes().is_empty())
}

/// A numbering's name is its numerals and then its punctuation, as in `romanUcParenR`.
fn level_of(bullet: &Element, depth: usize) -> Level {
    const NUMERALS: [(&str, Numerals); 6] = [
        ("alphaLc", Numerals::LowerLetters),
        ("alphaUc", Numerals::UpperLetters),
        ("romanLc", Numerals::LowerRoman),
        ("romanUc", Numerals::UpperRoman),
        ("circleNum", Numerals::Circled),
        ("ea1", Numerals::Chinese),
    ];
    let Some(name) = bullet.attr("type") else { return Level::default() };
    let number = format!("%{}", depth + 1);
    let pattern = match name {
        _ if name.ends_with("ParenBoth") => format!("({number})"),
        _ if name.ends_with("ParenR") => number + ")",
        _ if name.ends_with("Period") => number + ".",
        _ => number,
    };
    let numerals = NUMERALS.iter().find(|(start, _)| name.starts_with(start)).map(|(_, numerals)| *numerals);
    let start = bullet.number("startAt").unwrap_or(1);
    Level { numerals: numerals.unwrap_or_default(), start, pattern, ..Level::default() }
}
