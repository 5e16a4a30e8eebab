//! What a tag does to the text within it.

#[rustfmt::skip]
pub fn is_block(tag: &str) -> bool {
    matches!(
        tag,
        "address" | "article" | "aside" | "blockquote" | "br" | "button" | "caption" | "dd" | "details" | "div" | "dl"
            | "dt" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header"
            | "hr" | "li" | "main" | "nav" | "ol" | "option" | "p" | "pre" | "section" | "summary" | "table" | "td"
            | "th" | "tr" | "ul"
    )
}
