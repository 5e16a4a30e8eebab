//! What stands between two chosen units: a mark for the gap, and the labels, header or fence that the second needs.
//!
//! It depends on those two alone, so the cost of one more unit is known exactly.

use bl_document::Shape;
use bl_text::plain::excerpt;

use crate::units::{Form, Units, header_of};

pub const GAP: &str = "…";
const MAX_LABEL_CHARS: usize = 160;
/// Beside the nearest heading.
const MAX_SHOWN_LABELS: usize = 3;

/// `None` is the text's start, or its end.
pub fn joint(text: &Units<'_>, before: Option<usize>, after: Option<usize>) -> String {
    let skipped = before.map_or(0, |unit| unit + 1)..after.unwrap_or(text.units.len());
    if let (Some(before), Some(after)) = (before, after)
        && text.units[before].part == text.units[after].part
        && text.units[before].form == text.units[after].form
    {
        let between = &text.part_text(after)[text.units[before].bytes.end..text.units[after].bytes.start];
        return match text.units[after].form {
            _ if skipped.is_empty() => between.to_owned(),
            Form::Row => format!("\n| {GAP} |\n"),
            Form::Code => format!("\n{GAP}\n"),
            _ => format!(" {GAP} "),
        };
    }
    let labels =
        after.filter(|_| !skipped.is_empty()).map(|after| labels_needed(text, before, after)).unwrap_or_default();
    let mut lines = Vec::new();
    let mut next_unit = skipped.start;
    for label in labels {
        if label != next_unit {
            lines.push(GAP.to_owned());
        }
        lines.push(excerpt(text.text(label), MAX_LABEL_CHARS));
        next_unit = label + 1;
    }
    if next_unit != skipped.end {
        lines.push(GAP.to_owned());
    }
    let is_plain =
        text.written.parts.first().is_some_and(|part| part.shape == Shape::Verbatim) && text.written.parts.len() == 1;
    if is_plain {
        return lines.concat();
    }

    let mut joint = before.map(|unit| closing(text, unit)).unwrap_or_default();
    if lines.is_empty() && before.is_some() && after.is_some() && !joint.ends_with("\n\n") {
        let is_item = |unit: Option<usize>| unit.is_some_and(|unit| text.part(unit).shape == Shape::Item);
        joint.push_str(
            if is_item(before) && is_item(after) || before.is_some_and(|unit| text.units[unit].is_label()) {
                ""
            } else {
                "\n"
            },
        );
    }
    for line in lines {
        joint.extend([&line, "\n"]);
    }
    match after {
        Some(after) => joint + &opening(text, after),
        None => joint.trim_end().to_owned(),
    }
}

/// All its headings, and its nearest other labels. Outermost first.
fn shown_labels(text: &Units<'_>, unit: usize) -> Vec<usize> {
    let is_heading = |label: &usize| text.units[*label].form == Form::Heading;
    let mut labels: Vec<_> =
        text.labels_above(unit).take_while(|label| !is_heading(label)).take(MAX_SHOWN_LABELS).collect();
    labels.extend(text.labels_above(unit).filter(is_heading));
    labels.reverse();
    labels
}

fn labels_needed(text: &Units<'_>, before: Option<usize>, after: usize) -> Vec<usize> {
    let mut own = shown_labels(text, after);
    let Some(before) = before else {
        // Nothing has come before, so the nearest heading cannot be taken for a part of another.
        let nearest = [&own[..], &[after]].concat().iter().rposition(|label| text.units[*label].form == Form::Heading);
        return own.split_off(nearest.unwrap_or(0));
    };
    let mut in_force = shown_labels(text, before);
    in_force.extend(text.units[before].is_label().then_some(before));
    let shared = own.iter().zip(&in_force).take_while(|(own, other)| own == other).count();
    // Its own label is given again, where it would seem to stand under a deeper one.
    let seems_deeper = shared == own.len() && in_force.len() > shared && !text.units[after].is_label();
    own.split_off(if seems_deeper { shared.saturating_sub(1) } else { shared })
}

pub fn opening(text: &Units<'_>, unit: usize) -> String {
    let part = text.part_text(unit);
    let gap = |mark: &str| if text.is_first_of_its_part(unit) { String::new() } else { format!("{mark}\n") };
    match text.units[unit].form {
        Form::Code => part.split_inclusive('\n').next().unwrap_or_default().to_owned() + &gap(GAP),
        Form::Row => header_of(part).to_owned() + &gap(&format!("| {GAP} |")),
        _ => String::new(),
    }
}

/// It ends the line. A table also needs a blank line, or the next would be one of its rows.
pub fn closing(text: &Units<'_>, unit: usize) -> String {
    match text.units[unit].form {
        Form::Code => format!("\n{}\n", text.part_text(unit).rsplit('\n').next().unwrap_or_default()),
        Form::Row => "\n\n".into(),
        _ => "\n".into(),
    }
}
