//! The data of Nuxt's pages.

use bl_document::Piece;
use bl_text::css;
use bl_text::html::HtmlPage;
use serde_json::{Deserializer, Value};

use super::prose::{self, Texts};

/// Version 3 has one flat list, in which a field's value is an index into the list.
pub fn pieces(page: &HtmlPage) -> Vec<Piece> {
    let mut texts = Texts::default();
    for data in prose::json_in(page, css!("script#__NUXT_DATA__")) {
        let Value::Array(mut values) = data else { continue };
        for at in 0..values.len() {
            let Some(fields) = values[at].as_object().cloned() else { continue };
            // Objects of one kind have as many fields, and the same first one.
            let kind = format!("{} {:.40}", fields.len(), fields.keys().next().map_or("", String::as_str));
            for (name, index) in fields.iter().filter(|(name, _)| is_article_field(name)) {
                // It is taken, so that a text which many fields share counts once.
                if let Some(Value::String(text)) = index.as_u64().and_then(|index| values.get_mut(index as usize)) {
                    texts.add(&format!("{kind} {name}"), &std::mem::take(text));
                }
            }
        }
    }
    texts.article()
}

/// Version 2 has code, of which only the strings can be read.
pub fn pieces_of_version_2(page: &HtmlPage) -> Vec<Piece> {
    let mut texts = Texts::default();
    for script in page.root().select(css!("script")) {
        let code: String = script.text().collect();
        let Some((_, mut rest)) = code.split_once("__NUXT__=").or_else(|| code.split_once("__NUXT__ =")) else {
            continue;
        };
        let mut field = String::new();
        while let Some(start) = rest.find('"') {
            let mut strings = Deserializer::from_str(&rest[start..]).into_iter::<String>();
            let Some(Ok(text)) = strings.next() else { break };
            let before = rest[..start].trim_end().strip_suffix(':').map(last_word);
            // A field's name may be a string too.
            let name = before.map(|name| if name.is_empty() { field.as_str() } else { name });
            match name {
                Some(name) if is_article_field(name) => texts.add(name, &text),
                // A text that is used twice is passed to the code as an argument.
                None if text.contains("</p>") => texts.add("argument", &text),
                _ => {}
            }
            field = text;
            rest = &rest[start + strings.byte_offset()..];
        }
    }
    texts.article()
}

fn is_article_field(name: &str) -> bool {
    prose::is_text_field(name) && !prose::is_other_matter(name)
}

fn last_word(code: &str) -> &str {
    code.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}
