//! What an element's tag and names say of the text in it.

use bl_text::html::tag::{Tag, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Unknown,
    List,
    /// `<main>` or `<article>`.
    Main,
    /// It is named as an article's body is.
    Body,
    /// The page's banner, or the head of an article within it.
    Header,
    Comments,
    /// A caption, a byline, a row of buttons or the like, within the text or beside it.
    Trimming,
    /// A menu or a side column if it is made of links, but else a box within the text, or a restaurant's dishes.
    MenuOrBox,
    /// A footer, an advert or the like, by its names alone.
    NamedAsFrame,
    /// The same, by its tag or its `role`.
    Frame,
}

/// These count at the start of a longer word too, as in `sidebarleft`.
#[rustfmt::skip]
const FRAME_STEMS: [&str; 19] = [
    "advert", "breadcrumb", "consent", "cookie", "copyright", "footer", "login", "modal", "navbar", "navigation",
    "newsletter", "popup", "promo", "recommend", "related", "sidebar", "signup", "subscri", "sponsor",
];
const FRAME_WORDS: [&str; 10] =
    ["nav", "navbox", "ad", "ads", "foot", "aside", "popular", "trending", "gdpr", "masthead"];
const MENU_STEMS: [&str; 4] = ["menu", "pagination", "pager", "topbar"];
const TRIMMING_STEMS: [&str; 7] = ["byline", "caption", "sharing", "social", "toolbar", "credit", "disclaimer"];
#[rustfmt::skip]
const TRIMMING_WORDS: [&str; 11] =
    ["author", "authors", "share", "shares", "sharedaddy", "meta", "tags", "bio", "btn", "actions", "avatar"];
#[rustfmt::skip]
const NOTE_WORDS: [&str; 11] =
    ["note", "footnote", "admonition", "callout", "warning", "caution", "danger", "tip", "important", "alert", "notice"];
const COMMENT_STEMS: [&str; 3] = ["comment", "disqus", "respond"];
const TEXT_WORDS: [&str; 7] = ["article", "post", "entry", "story", "markdown", "rich", "news"];
const BODY_WORDS: [&str; 3] = ["body", "content", "text"];

pub fn role(tag: &Tag<'_>) -> Role {
    match (tag.name, tag.role) {
        ("html" | "body", _) => return Role::Unknown,
        ("main", _) | (_, "main") => return Role::Main,
        // Manuals put their notes and warnings in `<aside>`.
        ("aside", _) if tag.role.contains("note") || tag.has_word(&NOTE_WORDS) => return Role::Unknown,
        ("aside", _) if tag.class.is_empty() && is_between_paragraphs(tag) => return Role::MenuOrBox,
        // Books call a box within their text so.
        ("div" | "aside", _) if tag.class == "sidebar" => return Role::MenuOrBox,
        ("nav" | "footer" | "aside", _) => return Role::Frame,
        (_, "navigation" | "contentinfo" | "complementary" | "banner" | "dialog" | "menu" | "search") => {
            return Role::Frame;
        }
        ("figcaption", _) => return if is_under_a_photo(tag) { Role::Trimming } else { Role::Unknown },
        // A heading's id is made of its own words.
        ("h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "dt", _) => return Role::Unknown,
        _ => {}
    }
    if tag.attr("itemprop") == Some("articleBody") {
        return Role::Body;
    }
    let id = if is_made_of_its_heading(tag) { "" } else { tag.id };
    let roles = tag.classes().chain([id]).map(role_of_name);
    match roles.max_by_key(|role| *role as u8).unwrap_or(Role::Unknown) {
        Role::Comments if tag.name == "article" => Role::Comments,
        _ if tag.name == "article" => Role::Main,
        Role::NamedAsFrame if wraps_the_main_part(tag) => Role::Unknown,
        Role::Unknown if tag.name == "header" => Role::Header,
        Role::Unknown if matches!(tag.name, "ul" | "ol" | "dl") => Role::List,
        role => role,
    }
}

/// A box such as "Note" or "Warning", whose heading is over the box alone.
pub fn is_a_note(tag: &Tag<'_>) -> bool {
    matches!(tag.name, "div" | "aside") && tag.has_class(&NOTE_WORDS)
}

/// As an element called `content-sidebar-wrap` does.
fn wraps_the_main_part(tag: &Tag<'_>) -> bool {
    let is_main = |inner: Tag<'_>| inner.name == "main" || inner.role == "main";
    tag.children().any(|child| is_main(child) || child.children().any(is_main))
}

fn is_between_paragraphs(tag: &Tag<'_>) -> bool {
    [tag.previous_sibling(), tag.next_sibling()].into_iter().flatten().any(|beside| beside.name == "p")
}

/// The text refers to a numbered figure, but a photo's caption says little without the photo.
fn is_under_a_photo(caption: &Tag<'_>) -> bool {
    let start = caption.element.text().map(str::trim).find(|text| !text.is_empty()).unwrap_or_default();
    let after_label = ["Figure", "Fig.", "Table", "图", "表"].iter().find_map(|label| start.strip_prefix(label));
    let is_numbered =
        after_label.is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(char::is_numeric));
    let is_picture = |inner: &Tag<'_>| matches!(inner.name, "img" | "picture" | "video" | "iframe" | "noscript");
    !is_numbered && caption.parent().is_some_and(|figure| figure.find_within(40, is_picture).is_some())
}

/// Manuals give a section an id such as `cookie-objects` or `method.login`.
fn is_made_of_its_heading(tag: &Tag<'_>) -> bool {
    if tag.id.is_empty() {
        return false;
    }
    if tag.id.contains('.') || tag.has_word(&["sect", "refsect", "chapter"]) {
        return true;
    }
    let is_headed_by_its_id = |section: &Tag<'_>| {
        let is_heading = |child: &Tag<'_>| matches!(child.name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
        let title = section.children().take(4).find(is_heading).and_then(|heading| heading.short_text(400));
        let title = title.unwrap_or_default().to_lowercase();
        words(section.id).next().is_some_and(|word| title.contains(&word.to_lowercase()))
    };
    // A blog's comments and related posts are headed so too, but stand last and alone.
    let is_a_blogs = ["comment", "related", "respond", "newsletter"].iter().any(|word| tag.id.contains(word));
    let is_alike = |next: Tag<'_>| next.name == tag.name && next.class == tag.class && is_headed_by_its_id(&next);
    is_headed_by_its_id(tag) && (!is_a_blogs || tag.next_sibling().is_some_and(is_alike))
}

fn role_of_name(name: &str) -> Role {
    // Blogs name a post after its topics and its state, and utility classes hold anything.
    let is_noise = ["tag-", "category-", "has-", "with-", "no-"].iter().any(|start| name.starts_with(start));
    if is_noise || name.contains([':', '[']) {
        return Role::Unknown;
    }
    // A forum's signature is no part of a post, but a function's is part of its manual.
    if matches!(name, "signature" | "message-signature" | "post-signature" | "user-signature") {
        return Role::Trimming;
    }
    let mut role = Role::Unknown;
    let mut names_a_text = false;
    // What follows `--` only varies the thing that is named, as in `page--with-ads`.
    for word in words(name.split("--").next().unwrap_or_default()) {
        let is_any = |list: &[&str]| list.iter().any(|known| known.eq_ignore_ascii_case(word));
        let starts_as = |list: &[&str]| {
            list.iter().any(|stem| word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
        };
        if starts_as(&FRAME_STEMS) || is_any(&FRAME_WORDS) {
            return Role::NamedAsFrame;
        } else if starts_as(&MENU_STEMS) || is_any(&["hot"]) {
            role = Role::MenuOrBox;
        } else if starts_as(&TRIMMING_STEMS) || is_any(&TRIMMING_WORDS) {
            role = Role::Trimming;
        } else if starts_as(&COMMENT_STEMS) && !is_any(&["commentary"]) && role != Role::Trimming {
            role = Role::Comments;
        } else if role == Role::Unknown && names_a_text && is_any(&BODY_WORDS) {
            role = Role::Body;
        } else if role == Role::Unknown && !names_a_text && is_any(&["header"]) {
            role = Role::Header;
        }
        names_a_text |= is_any(&TEXT_WORDS);
    }
    role
}
