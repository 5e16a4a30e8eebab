//! A frame shows another page, which is not fetched.

use bl_text::html::tag::Tag;
use bl_text::plain::excerpt;

/// A frame of the site's own, or of a document, is likely to be part of the text. Others are mostly adverts and videos.
pub fn gap_at(tag: &Tag<'_>) -> Option<String> {
    let address = if tag.name == "iframe" { tag.attr("src")? } else { return None };
    let is_the_sites_own = !address.is_empty() && !address.contains(':') && !address.starts_with("//");
    let is_a_dot = matches!(tag.attr("height"), Some("0" | "1"));
    let is_text = (is_the_sites_own || address.ends_with(".pdf")) && !is_a_dot;
    is_text.then(|| format!("it shows another page in a frame: {}", excerpt(address, 200)))
}
