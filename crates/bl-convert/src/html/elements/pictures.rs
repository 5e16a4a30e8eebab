//! Which pictures are content, and where they are.

use bl_text::css;
use bl_text::html::HtmlPage;
use bl_text::html::tag::{Tag, words};
use bl_text::plain::excerpt;

const MAX_ALT_CHARS: usize = 300;
const MAX_ADDRESS_BYTES: usize = 2000;
/// In pixels. A picture with a side under the first is an icon or a rule, and with both under the second an avatar.
const THIN: f32 = 40.0;
const SMALL: f32 = 100.0;
const LARGE: f32 = 200.0;
/// An alt text of this size describes something, whatever the file is called.
const DESCRIPTION_BYTES: usize = 30;
/// An icon is named so by its file, or a folder just above it.
const NAMING_SEGMENTS: usize = 3;
/// How far above a picture its figure or its paragraph is looked for.
pub const MAX_WRAPPERS: usize = 6;

#[rustfmt::skip]
const ORNAMENT_WORDS: [&str; 26] = [
    "icon", "icons", "favicon", "logo", "logos", "avatar", "avatars", "gravatar", "emoji", "smiley", "smilie", "badge",
    "smilies", "badges", "buttons", "statusicon",
    "spacer", "spinner", "loader", "divider", "separator", "bullet", "arrow", "decoration", "decorative", "ornament",
];
const PLACEHOLDER_WORDS: [&str; 6] = ["blank", "placeholder", "pixel", "transparent", "loading", "clear"];

pub struct PagePicture {
    /// As the page wrote it. `None` for one that is in the markup itself.
    pub address: Option<String>,
    pub alt: String,
}

pub fn is_image(tag: &Tag<'_>) -> bool {
    matches!(tag.name, "img" | "amp-img")
}

/// `None` for an icon or a decoration.
pub fn of(tag: &Tag<'_>) -> Option<PagePicture> {
    let picture = unless_small(tag)?;
    let is_an_ornament = |word: &str| ORNAMENT_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let path = picture.address.as_deref().and_then(|address| address.split('?').next()).unwrap_or_default();
    let file_and_folders = path.rsplit('/').take(NAMING_SEGMENTS).flat_map(words);
    let ends_of_alt = [words(&picture.alt).next(), words(&picture.alt).last()];
    let is_icon_by_its_alt = ends_of_alt[0].is_some_and(is_an_ornament) && !is_large(tag);
    let is_described = picture.alt.len() >= DESCRIPTION_BYTES && !is_icon_by_its_alt;
    let is_called_one = file_and_folders.chain(ends_of_alt.into_iter().flatten()).any(is_an_ornament);
    let is_classed_as_one = tag.has_word(&ORNAMENT_WORDS)
        || tag.parent().is_some_and(|parent| parent.has_word(&["logo", "avatar", "icon"]));
    let fills_a_column =
        matches!(sides(tag), [Some(width), Some(height)] if width >= 3.0 * LARGE && height >= 2.0 * LARGE);
    if !fills_a_column && (is_classed_as_one || is_called_one && !is_described) {
        return None;
    }
    // An empty `alt` marks a decoration, but editors leave it empty on a text's own pictures too.
    let is_in = |name| tag.ancestors().take(MAX_WRAPPERS).any(|outer| outer.name == name);
    let is_content = match tag.attr("alt") {
        _ if matches!(tag.role, "presentation" | "none") => is_in("figure"),
        Some(_) if picture.alt.is_empty() => is_in("figure") || is_large(tag) && is_in("p"),
        Some(_) => true,
        None => is_large(tag) || is_in("figure") || is_in("p"),
    };
    is_content.then_some(picture)
}

pub fn unless_small(tag: &Tag<'_>) -> Option<PagePicture> {
    if !is_image(tag) {
        return None;
    }
    let sides = sides(tag);
    let is_small = sides.iter().flatten().any(|side| *side < THIN)
        || sides.iter().all(|side| side.is_some_and(|side| side <= SMALL));
    if is_small {
        return None;
    }
    let picture =
        PagePicture { address: address(tag), alt: excerpt(tag.attr("alt").unwrap_or_default(), MAX_ALT_CHARS) };
    (picture.address.is_some() || !picture.alt.is_empty()).then_some(picture)
}

/// Its width and height in pixels, as far as it declares them.
fn sides(tag: &Tag<'_>) -> [Option<f32>; 2] {
    ["width", "height"].map(|side| tag.style(side).or(tag.attr(side))?.trim().trim_end_matches("px").parse().ok())
}

pub fn is_large(tag: &Tag<'_>) -> bool {
    sides(tag).into_iter().flatten().any(|side| side >= LARGE)
}

/// Such a picture is veiled until it has come.
pub fn is_lazy(tag: &Tag<'_>) -> bool {
    is_image(tag) && (tag.attr("loading").is_some() || lazy_address(tag).is_some())
}

/// Where a script would find it comes first, as `src` is then a stand-in.
pub fn address(tag: &Tag<'_>) -> Option<String> {
    let is_a_stand_in = |address: &&str| PLACEHOLDER_WORDS.contains(&file_name(address));
    let own = || tag.attr("src").map(str::trim).filter(is_an_address).filter(|address| !is_a_stand_in(address));
    let source = || tag.previous_sibling().filter(|before| before.name == "source");
    let found = lazy_address(tag).or_else(own).or_else(|| in_set(tag)).or_else(|| in_set(&source()?));
    found.map(str::to_owned).or_else(|| without_scripts(tag))
}

fn is_an_address(address: &&str) -> bool {
    let is_elsewhere = !["data:", "blob:", "about:", "#", "{"].iter().any(|start| address.starts_with(start));
    (1..=MAX_ADDRESS_BYTES).contains(&address.len()) && is_elsewhere
}

fn lazy_address<'a>(tag: &Tag<'a>) -> Option<&'a str> {
    let is_for_a_script = |key: &str| {
        let is_a_source = key.ends_with("src") && (key.starts_with("data-") || key.contains("lazy"));
        is_a_source || matches!(key, "data-original" | "data-lazy" | "data-lazyload" | "data-echo" | "zoomfile")
    };
    let lazy = tag.element.value().attrs().filter(|(key, _)| is_for_a_script(key));
    lazy.map(|(_, address)| address.trim()).filter(is_an_address).find(|address| address.contains(['/', '.']))
}

/// The first of its `srcset`, lazy or not.
fn in_set<'a>(tag: &Tag<'a>) -> Option<&'a str> {
    let sets = tag.element.value().attrs().filter(|(key, _)| key.ends_with("srcset"));
    sets.filter_map(|(_, set)| Some(set.split_ascii_whitespace().next()?.trim_end_matches(','))).find(is_an_address)
}

/// That of the copy in the `<noscript>` after it.
fn without_scripts(tag: &Tag<'_>) -> Option<String> {
    let markup = tag.next_sibling().filter(|next| next.name == "noscript")?.raw_text();
    let copy = HtmlPage::parse(&markup).ok()?;
    copy.find(css!("img"))?.attr("src").filter(is_an_address).map(str::to_owned)
}

/// Without its folders and its ending.
pub fn file_name(address: &str) -> &str {
    let path = address.split(['?', '#']).next().unwrap_or_default();
    let file = path.rsplit('/').next().unwrap_or_default();
    file.rsplit_once('.').map_or(file, |(name, _)| name)
}
