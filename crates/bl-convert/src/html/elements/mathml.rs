//! MathML to TeX, for the pages that keep no source. Symbols stay as the characters that they are.

use bl_text::html::tag::Tag;
use bl_text::html::{StyleSheet, hidden};

pub fn to_tex(tag: &Tag<'_>) -> String {
    if matches!(tag.name, "mi" | "mn" | "mo" | "mtext" | "ms") {
        return symbol(tag);
    }
    let is_hidden = |child: &Tag<'_>| hidden::is_unread(child.element, &StyleSheet::default());
    let parts: Vec<_> =
        tag.children().map(|child| if is_hidden(&child) { String::new() } else { to_tex(&child) }).collect();
    match (tag.name, &parts[..]) {
        ("annotation" | "annotation-xml" | "mphantom", _) => String::new(),
        ("mfrac", [over, under]) if tag.attr("linethickness").is_some_and(|width| width.starts_with('0')) => {
            format!("{{{over} \\atop {under}}}")
        }
        ("mfrac", [over, under]) => format!("\\frac{{{over}}}{{{under}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mroot", [base, degree]) => format!("\\sqrt[{degree}]{{{base}}}"),
        ("msup", [base, up]) => format!("{}^{{{up}}}", grouped(base)),
        ("mover", [base, up]) if let Some(accent) = accent(up) => format!("\\{accent}{{{base}}}"),
        ("munder", [base, down]) if accent(down) == Some("overline") => format!("\\underline{{{base}}}"),
        ("menclose", _) if tag.attr("notation") == Some("top") => format!("\\overline{{{}}}", parts.concat()),
        ("mover", [base, up]) => format!("\\overset{{{up}}}{{{base}}}"),
        ("msub" | "munder", [base, down]) => format!("{}_{{{down}}}", grouped(base)),
        ("msubsup" | "munderover", [base, down, up]) => format!("{}_{{{down}}}^{{{up}}}", grouped(base)),
        ("mmultiscripts", [base, ..]) => with_scripts_on_both_sides(tag, base, &parts[1..]),
        ("mfenced", _) => {
            format!("{}{}{}", tag.attr("open").unwrap_or("("), parts.join(","), tag.attr("close").unwrap_or(")"))
        }
        ("mtable", _) => format!("\\begin{{matrix}}{}\\end{{matrix}}", parts.join(" \\\\ ")),
        ("mtr" | "mlabeledtr", _) => parts.join(" & "),
        ("mspace", _) => " ".into(),
        (_, []) => tag.raw_text(),
        _ => parts.concat(),
    }
}

/// Its children after the base are pairs of an index and an exponent. Those after `mprescripts` go before the base.
fn with_scripts_on_both_sides(tag: &Tag<'_>, base: &str, scripts: &[String]) -> String {
    let divide = tag.children().skip(1).position(|child| child.name == "mprescripts").unwrap_or(scripts.len());
    let written = |scripts: &[String]| -> String {
        let marked = scripts.iter().zip(['_', '^'].iter().cycle()).filter(|(script, _)| !script.is_empty());
        marked.map(|(script, mark)| format!("{mark}{{{script}}}")).collect()
    };
    format!(
        "{{}}{}{}{}",
        written(scripts.get(divide + 1..).unwrap_or_default()),
        grouped(base),
        written(&scripts[..divide])
    )
}

/// The command that draws this sign over a symbol.
fn accent(sign: &str) -> Option<&'static str> {
    match sign {
        "¯" | "‾" | "ˉ" | "―" | "—" | "−" | "-" | "\\_" | "\u{304}" | "\u{305}" | "\u{332}" => {
            Some("overline")
        }
        "^" | "ˆ" | "\u{302}" => Some("hat"),
        "~" | "˜" | "\u{303}" => Some("tilde"),
        "→" | "\u{20d7}" => Some("vec"),
        "˙" | "." | "\u{307}" => Some("dot"),
        "¨" | "\u{308}" => Some("ddot"),
        _ => None,
    }
}

pub fn escaped(symbols: &str) -> String {
    let mut text = String::new();
    // The four characters from U+2061 are operators that are never drawn.
    for c in symbols.trim().chars().filter(|c| !matches!(c, '\u{2061}'..='\u{2064}')) {
        if "{}%#&_$".contains(c) {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

fn symbol(tag: &Tag<'_>) -> String {
    let text = escaped(&tag.raw_text());
    match tag.name {
        "mtext" | "ms" if !text.is_empty() => format!("\\text{{{text}}}"),
        "mi" if text.len() > 1 && text.is_ascii() => format!("\\mathrm{{{text}}}"),
        _ => text,
    }
}

fn grouped(base: &str) -> String {
    if base.chars().count() == 1 { base.to_owned() } else { format!("{{{base}}}") }
}
