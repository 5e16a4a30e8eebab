//! Office's equations (OMML) as TeX.

mod signs;

use self::signs::{accent, escaped, function};
use super::package::Element;

/// The TeX of an element's content, such as an `oMath`'s.
pub fn to_tex(element: &Element) -> String {
    element.children().map(node).collect()
}

fn node(element: &Element) -> String {
    let arg = |name| element.child(name).map(to_tex).unwrap_or_default();
    let setting = |name| element.child(&format!("{}Pr", element.name()))?.value_of(name);
    let each = |parent: &Element, name| parent.children_named(name).map(to_tex).collect::<Vec<_>>();
    match element.name() {
        "r" => run(element),
        "f" => match setting("type") {
            Some("noBar") => format!("{{{} \\atop {}}}", arg("num"), arg("den")),
            Some("lin" | "skw") => format!("{}/{}", grouped(&arg("num")), grouped(&arg("den"))),
            _ => format!("\\frac{{{}}}{{{}}}", arg("num"), arg("den")),
        },
        "sSup" | "sSub" | "sSubSup" => grouped(&arg("e")) + &scripts(&arg("sub"), &arg("sup")),
        "sPre" => format!("{{}}{}{}", scripts(&arg("sub"), &arg("sup")), grouped(&arg("e"))),
        "rad" => match &*arg("deg") {
            "" => format!("\\sqrt{{{}}}", arg("e")),
            degree => format!("\\sqrt[{degree}]{{{}}}", arg("e")),
        },
        "d" => {
            let [open, close] = [setting("begChr").unwrap_or("("), setting("endChr").unwrap_or(")")].map(bracket);
            format!("\\left{open}{}\\right{close}", each(element, "e").join(&escaped(setting("sepChr").unwrap_or("|"))))
        }
        "nary" => {
            let operator = escaped(setting("chr").unwrap_or("∫"));
            format!("{}{}{{{}}}", operator.trim_end(), scripts(&arg("sub"), &arg("sup")), arg("e"))
        }
        "func" => format!("{}{{{}}}", arg("fName").trim_end(), arg("e")),
        "acc" => marked(setting("chr").unwrap_or("\u{302}"), "overset", &arg("e")),
        "groupChr" => {
            let place = if setting("pos") == Some("top") { "overset" } else { "underset" };
            marked(setting("chr").unwrap_or("⏟"), place, &arg("e"))
        }
        "bar" if setting("pos") == Some("top") => format!("\\overline{{{}}}", arg("e")),
        "bar" => format!("\\underline{{{}}}", arg("e")),
        "borderBox" => format!("\\boxed{{{}}}", arg("e")),
        "limLow" => grouped(&arg("e")) + &scripts(&arg("lim"), ""),
        "limUpp" => format!("\\overset{{{}}}{{{}}}", arg("lim"), arg("e")),
        "m" => {
            let rows: Vec<_> = element.children_named("mr").map(|row| each(row, "e").join(" & ")).collect();
            format!("\\begin{{matrix}}{}\\end{{matrix}}", rows.join(" \\\\ "))
        }
        // Here an ampersand is the point at which the lines align.
        "eqArr" => {
            format!("\\begin{{aligned}}{}\\end{{aligned}}", each(element, "e").join(" \\\\ ").replace("\\&", "&"))
        }
        "phant" if matches!(setting("show"), Some("0" | "off" | "false")) => String::new(),
        "del" | "moveFrom" => String::new(),
        _ => to_tex(element),
    }
}

fn run(element: &Element) -> String {
    let text: String = element.find_all("t").into_iter().map(Element::text).collect();
    // It has one list of properties as mathematics, and one as text.
    let property = |name| element.children_named("rPr").find_map(|properties| properties.child(name));
    let is_on = |name| property(name).is_some_and(|property| property.flag("val") != Some(false));
    let value = |name| property(name).and_then(|property| property.attr("val"));
    if is_on("vanish") || text.is_empty() {
        return String::new();
    }
    if let Some(command) = function(&text) {
        return command;
    }
    if is_on("nor") {
        return format!("\\text{{{}}}", signs::escaped_text(&text));
    }
    let font = match (value("scr"), value("sty")) {
        (Some("script"), _) => "mathcal",
        (Some("fraktur"), _) => "mathfrak",
        (Some("double-struck"), _) => "mathbb",
        (_, Some("b")) if text.contains(char::is_alphabetic) => "mathbf",
        (_, Some("p")) if text.contains(|c: char| c.is_ascii_alphabetic()) => "mathrm",
        _ => return escaped(&text),
    };
    format!("\\{font}{{{}}}", escaped(&text))
}

fn scripts(below: &str, above: &str) -> String {
    let given = [('_', below), ('^', above)].into_iter().filter(|(_, script)| !script.trim().is_empty());
    given.map(|(mark, script)| format!("{mark}{{{}}}", script.trim())).collect()
}

/// One sign or one command needs no braces.
fn grouped(tex: &str) -> String {
    let is_command = tex.trim_end().strip_prefix('\\').is_some_and(|name| name.chars().all(char::is_alphabetic));
    if is_command || tex.chars().count() == 1 { tex.to_owned() } else { format!("{{{tex}}}") }
}

fn bracket(sign: &str) -> String {
    if sign.is_empty() { ".".into() } else { escaped(sign) }
}

fn marked(sign: &str, place: &str, base: &str) -> String {
    match accent(sign) {
        Some(command) => format!("\\{command}{{{base}}}"),
        None => format!("\\{place}{{{}}}{{{base}}}", escaped(sign)),
    }
}
