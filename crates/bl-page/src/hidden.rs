//! What a reader of the page would not see. Style sheets are not read.

use bl_text::html;
use scraper::ElementRef;

const HIDING_CLASSES: [&str; 6] = ["hidden", "hide", "d-none", "sr-only", "visually-hidden", "screen-reader-text"];

/// `page_bytes` is the length of all the page's text, seen or not.
pub fn is_hidden(element: ElementRef<'_>, page_bytes: usize) -> bool {
    match element.value().name() {
        "html" | "body" => return false,
        "head" | "script" | "style" | "noscript" | "template" | "svg" | "iframe" | "select" | "textarea" | "object"
        | "video" | "audio" | "canvas" | "title" | "noframes" | "annotation" | "rp" => return true,
        "dialog" if element.attr("open").is_none() => return true,
        _ => {}
    }
    let style: String = element.attr("style").unwrap_or_default().to_ascii_lowercase().split_whitespace().collect();
    let styled = |wanted: &[&str]| style.split(';').any(|rule| wanted.contains(&rule.trim_end_matches("!important")));
    let is_off_screen = ["left:-999", "top:-999", "text-indent:-999"].iter().any(|rule| style.contains(rule));
    let is_gone = element.attr("hidden").is_some_and(|how| how != "until-found")
        || styled(&["display:none"])
        || is_off_screen
        || has_hiding_class(element)
        || styled(&["font-size:0", "font-size:0px"]) && element.child_elements().next().is_none();
    let is_transparent = styled(&["visibility:hidden", "opacity:0"]) || element.attr("aria-hidden") == Some("true");
    // Pages do this to their whole content until a script has laid it out, or while a pop-up is open.
    is_gone || is_transparent && 2 * html::text_of(element, |_| false).len() < page_bytes
}

/// `hidden md:block` and `d-none d-lg-block` show on a wide screen.
fn has_hiding_class(element: ElementRef<'_>) -> bool {
    let classes = || element.attr("class").unwrap_or_default().split_ascii_whitespace();
    let shows_again = |class: &str| class.contains(':') || class.starts_with("d-") && class != "d-none";
    classes().any(|class| HIDING_CLASSES.contains(&class)) && !classes().any(shows_again)
}
