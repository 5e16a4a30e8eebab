//! RTF's equations, which are Office's with a group in place of each element: `{\mf{\mnum…}}` for `<f><num>…`.

use bl_types::Failure;
use quick_xml::escape::escape;

use super::head::RtfHead;
use super::lexer::{Lexer, RtfToken};
use crate::office::math;
use crate::office::package::{Element, too_large};

/// Each level reads all that it holds again.
const MAX_DEPTH: usize = 60;

pub fn to_tex(formula: Lexer<'_>, head: &RtfHead) -> Result<String, Failure> {
    let mut xml = String::from("<oMath>");
    add_elements(formula, head, 0, &mut xml)?;
    Ok(math::to_tex(&Element::parse(&(xml + "</oMath>"))?))
}

fn add_elements(parent: Lexer<'_>, head: &RtfHead, depth: usize, xml: &mut String) -> Result<(), Failure> {
    if depth == MAX_DEPTH {
        return Err(too_large(&format!("a formula is nested over {MAX_DEPTH} deep")));
    }
    for mut group in parent.groups() {
        let whole = group.clone();
        let name = match group.find(|token| *token != RtfToken::Sign(b'*')) {
            Some(RtfToken::Word(word, _)) => word.strip_prefix('m').filter(|name| !name.is_empty()),
            _ => None,
        };
        match name {
            // It only sets a font, or holds a picture of the formula.
            None => add_elements(whole, head, depth + 1, xml)?,
            Some("mathPict") => {}
            Some("r") => *xml += &format!("<r><t>{}</t></r>", escape(head.text_of(group))),
            Some(name) if group.clone().groups().next().is_none() => {
                *xml += &format!("<{name} val=\"{}\"/>", escape(head.text_of(group).trim()));
            }
            Some(name) => {
                *xml += &format!("<{name}>");
                add_elements(group, head, depth + 1, xml)?;
                *xml += &format!("</{name}>");
            }
        }
    }
    Ok(())
}
