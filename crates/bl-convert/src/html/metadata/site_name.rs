//! Takes the site's name off a title.

use std::ops::Range;

use bl_document::{Block, Inline};
use bl_text::links::site_of;
use bl_text::terms::is_unspaced;
use url::{Position, Url};

use super::page::{ReadPage, is_of_type, letters};

const MAX_NAMES: usize = 12;
/// After a dash, more letters than these are rather a subtitle than a name.
const MAX_NAME_LETTERS: usize = 28;
/// What a site's name may have beside its domain's, as "The" and "Blog".
const MAX_EXTRA_LETTERS: usize = 12;

/// The names that a site goes by, as their letters.
#[derive(Default)]
pub struct SiteNames {
    stated: Vec<String>,
    /// Each of its domains, without the suffix.
    domains: Vec<String>,
}

/// A piece of a title between separators.
struct TitlePiece {
    bytes: Range<usize>,
    /// Whether the separator before it is one that a headline may have too.
    follows_a_dash: bool,
}

impl SiteNames {
    pub fn at(addresses: &[Url]) -> Self {
        let hosts = addresses.iter().filter_map(Url::domain);
        let domains = hosts.filter_map(|host| site_of(host).split('.').next()).map(letters);
        Self { domains: domains.filter(|name| !name.is_empty()).collect(), ..Self::default() }
    }

    pub fn of(page: &ReadPage<'_>) -> Self {
        let in_meta_tags = ["og:site_name", "application-name"].into_iter().filter_map(|name| page.survey.meta(name));
        let sites = page.survey.linked_data.iter().filter(|thing| is_of_type(thing, &["WebSite", "Organization"]));
        let publishers = page.own_data.iter().map(|thing| &thing["publisher"]);
        let in_data = sites.chain(publishers).filter_map(|site| site["name"].as_str());
        let stated = in_meta_tags.chain(in_data).map(letters).filter(|name| !name.is_empty());
        Self { stated: stated.take(MAX_NAMES).collect(), ..Self::at(&page.addresses) }
    }

    pub fn has(&self, text: &str) -> bool {
        let text = letters(text);
        self.stated.contains(&text) || self.domains.contains(&text)
    }

    /// A logo is often a heading. It is a picture or the name, or leads to the front page.
    pub fn is_shown_in(&self, block: &Block) -> bool {
        let is_front_page =
            |href: &str| href == "/" || Url::parse(href).is_ok_and(|url| &url[Position::BeforePath..] == "/");
        let is_a_logo = |text: &Inline| text.spans().all(|span| span.style.link.as_deref().is_some_and(is_front_page));
        let text = block.prose();
        text.trim().is_empty() || self.has(&text) || block.inline().is_some_and(is_a_logo)
    }

    pub fn is_much_like(&self, text: &str) -> bool {
        let text = letters(text);
        let is_like = |name: &String| {
            name.len() >= 3 && text.len() <= name.len() + MAX_EXTRA_LETTERS && text.contains(name.as_str())
        };
        self.stated.iter().chain(&self.domains).any(is_like)
    }

    /// The headline within `title`, which is on one line.
    pub fn cut_from<'a>(&self, title: &'a str) -> &'a str {
        let mut pieces = pieces(title);
        let text = |piece: &TitlePiece| &title[piece.bytes.clone()];
        let mut has_cut_the_name = false;
        if let [first, .., last] = &pieces[..] {
            let ends_in_it = self.has(text(last)) || !self.has(text(first)) && self.is_much_like(text(last));
            has_cut_the_name = ends_in_it || self.has(text(first));
            if ends_in_it {
                pieces.pop();
            } else if has_cut_the_name {
                pieces.remove(0);
            }
        }
        // What follows a bar names a section or the site, whatever it is.
        if let Some(bar) = pieces.iter().skip(1).position(|piece| !piece.follows_a_dash) {
            pieces.truncate(bar + 1);
            has_cut_the_name = true;
        }
        if let [_, .., last] = &pieces[..]
            && !has_cut_the_name
        {
            let before = &title[..last.bytes.start];
            // Chinese also joins two names by a dash with no spaces.
            let is_set_apart = before.ends_with(' ') || before.len() > last.bytes.len();
            if is_set_apart && letters(text(last)).chars().count() <= MAX_NAME_LETTERS {
                pieces.pop();
            }
        }
        match (pieces.first(), pieces.last()) {
            (Some(first), Some(last)) => &title[first.bytes.start..last.bytes.end],
            _ => title,
        }
    }
}

/// As in `| Quayside`.
pub fn is_only_a_name(title: &str) -> bool {
    let rest = title.strip_prefix(['|', '-', '–', '_']).unwrap_or_default();
    rest.starts_with(|c| c == ' ' || is_unspaced(c)) && pieces(rest).len() == 1
}

/// The texts between the separators of a title.
pub fn pieces_of(title: &str) -> impl Iterator<Item = &str> {
    pieces(title).into_iter().map(|piece| &title[piece.bytes])
}

fn pieces(title: &str) -> Vec<TitlePiece> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut follows_a_dash = false;
    let mut add = |bytes: Range<usize>, follows_a_dash| {
        let text = &title[bytes.clone()];
        let start = bytes.end - text.trim_start().len();
        if text.contains(char::is_alphanumeric) {
            pieces.push(TitlePiece { bytes: start..start + text.trim().len(), follows_a_dash });
        }
    };
    for (at, separator) in title.match_indices(['|', '｜', '_', '-', '－', '–', '—', '·', '•', '»', '«', ':'])
    {
        let end = at + separator.len();
        if is_between_pieces(&title[..at], separator, &title[end..]) {
            add(start..at, follows_a_dash);
            start = end;
            follows_a_dash = matches!(separator, "-" | "－" | "–" | "—");
        }
    }
    add(start..title.len(), follows_a_dash);
    pieces
}

fn is_between_pieces(before: &str, separator: &str, after: &str) -> bool {
    let is_spaced = before.ends_with(' ') && after.starts_with(' ');
    let is_in_chinese = before.ends_with(is_unspaced) || after.starts_with(is_unspaced);
    match separator {
        "|" | "｜" => true,
        "_" | "-" | "－" => is_spaced || is_in_chinese,
        // Only a doubled one, as French puts a space before its colon.
        ":" => before.ends_with(" :") && after.starts_with(' ') || before.ends_with(' ') && after.starts_with(": "),
        // French also puts spaces within its quotation marks.
        "«" => is_spaced && !after.contains('»'),
        "»" => is_spaced && !before.contains('«'),
        _ => is_spaced,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sites_name_goes_and_a_subtitle_stays() {
        let names = SiteNames::at(&["https://www.quayside.co.uk/a".parse().unwrap()]);
        for (title, headline) in [
            ("Ferry: a new timetable - Quayside", "Ferry: a new timetable"),
            ("Quayside – The ferry is back", "The ferry is back"),
            ("Tides - a guide | News | The Harbour Times", "Tides - a guide"),
            ("Tides - a guide - The Quayside Blog", "Tides - a guide"),
            (
                "Tides - what every owner of a small boat must know",
                "Tides - what every owner of a small boat must know",
            ),
            ("Re-rigging a max_load crane :: Harbour", "Re-rigging a max_load crane"),
            ("Le bac « Marie » revient", "Le bac « Marie » revient"),
            ("渡轮恢复运行_新闻频道_港湾网", "渡轮恢复运行"),
            ("渡轮恢复运行——票价不变-港湾网", "渡轮恢复运行——票价不变"),
            ("港城-海岛渡轮恢复运行", "港城-海岛渡轮恢复运行"),
            ("Quayside", "Quayside"),
            ("| -", "| -"),
        ] {
            assert_eq!(names.cut_from(title), headline);
        }
    }
}
