//! Asks the extractors for the main text.
//!
//! Only their choice is used. What they write has lost indentation, table cells and link targets.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dom_smoothie::{Config, Readability};
use html_escape::{encode_double_quoted_attribute_to_string, encode_text, encode_text_to_string};
use scraper::ElementRef;
use trafilatura::{HtmlDateMode, Options, TrafilaturaError};

use crate::metadata::Metadata;
use crate::outline::{Outline, Part};

/// The page with only what the extractors look at, which is a fraction of its bytes.
pub fn lean_markup(outline: &Outline<'_>, metadata: &Metadata) -> String {
    let mut markup = String::from("<!doctype html><title>");
    encode_text_to_string(metadata.title.as_deref().unwrap_or_default(), &mut markup);
    markup.push_str("</title>");
    if metadata.is_forum {
        markup.push_str(r#"<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>"#);
    }
    for part in &outline.parts {
        match part {
            Part::Open(element) => push_start_tag(&mut markup, *element),
            Part::Close(element) if element.value().name() == "br" => {}
            Part::Close(element) => markup.extend(["</", element.value().name(), ">"]),
            Part::Text { text, .. } => markup.push_str(&encode_text(text)),
        }
    }
    markup
}

fn push_start_tag(markup: &mut String, element: ElementRef<'_>) {
    markup.extend(["<", element.value().name()]);
    for (name, value) in element.value().attrs() {
        let value = match name {
            "class" | "id" | "role" | "itemprop" => value,
            "href" => "/",
            _ => continue,
        };
        markup.extend([" ", name, "=\""]);
        encode_double_quoted_attribute_to_string(value, markup);
        markup.push('"');
    }
    markup.push('>');
}

pub fn readability(markup: &str) -> Option<String> {
    let config = Config { disable_json_ld: true, ..Config::default() };
    unless_it_panics(|| {
        let mut readability = Readability::new(markup, None, Some(config)).ok()?;
        let article = readability.parse().ok()?;
        Some(article.text_content.to_string())
    })
}

/// Told no `language`, it may load the stop words of every language, which is slow.
pub fn trafilatura(markup: &str, language: Option<&str>) -> Option<String> {
    let mut options = Options::default();
    options.exclude_comments = true;
    options.html_date_mode = HtmlDateMode::Disabled;
    options.enable_fallback = true;
    options.target_language = language.map(str::to_owned);
    unless_it_panics(|| match trafilatura::extract(markup, &options) {
        // Many pages keep the language of their template.
        Err(TrafilaturaError::LanguageMismatch { .. }) if language.is_some() => self::trafilatura(markup, None),
        extracted => Some(extracted.ok()?.content_text),
    })
}

fn unless_it_panics(extract: impl FnOnce() -> Option<String>) -> Option<String> {
    catch_unwind(AssertUnwindSafe(extract)).ok().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_that_declares_the_wrong_language_is_still_read() {
        let text = "The pilots read the times of high and low water each morning, before they put out to sea again.";
        let markup = format!("<article>{}</article>", format!("<p>{text}</p>").repeat(4));
        for language in ["en", "fr", "zh", "x-"] {
            assert!(trafilatura(&markup, Some(language)).unwrap().starts_with(text), "{language}");
        }
    }
}
