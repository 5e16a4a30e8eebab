//! Glyphs to words, in the order in which they are drawn.

mod fractions;
mod letters;
mod links;
mod scripts;
mod spaces;
mod word;

use std::rc::Rc;

use url::Url;

pub use self::links::LinkFinder;
use self::spaces::SpaceEvidence;
pub use self::word::{ScriptLevel, Word, area_of, plain_text};
use super::drawing::fonts::Fonts;
use super::drawing::marks::{FILLED_IN, FLATTENED, Glyph, Ink};
use super::rules::Parallels;
use super::signs::{is_bullet_sign, is_wide};

/// Drawing a letter twice makes it look this much heavier.
const THICKENING: f32 = 1.6;

/// `glyphs` all run from left to right. `bars` may be those of fractions.
pub fn of(mut glyphs: Vec<Glyph>, fonts: &Fonts, links: &LinkFinder, bars: &Parallels) -> Vec<Word> {
    letters::join_accents(&mut glyphs);
    fractions::flatten(&mut glyphs, bars);
    letters::shrink_initials(&mut glyphs);
    let spaces_are_drawn = glyphs.iter().filter(|glyph| glyph.letter == ' ').count() > glyphs.len() / 200;
    let mut reader = WordReader { fonts, links, spaces_are_drawn, words: Vec::new(), text: String::new() };
    let mut rest = &glyphs[..];
    while let Some(start) = rest.iter().position(|glyph| glyph.letter != ' ') {
        let (run, after) = rest[start..].split_at(run_length(&rest[start..]));
        reader.add_run(run);
        rest = after;
    }
    reader.words
}

/// How many of the glyphs go on along the line of the first. Distances are shares of the size.
fn run_length(glyphs: &[Glyph]) -> usize {
    /// An exponent is no further from its line.
    const NEAR_SHIFT: f32 = 0.64;
    /// After a wide gap, only text on the same line goes on with it.
    const FAR_SHIFT: f32 = 0.3;
    /// An index may start again under an exponent.
    const SCRIPT_RETURN: f32 = 3.0;
    const RETURN: f32 = 0.1;
    let (mut base, mut last) = (&glyphs[0], &glyphs[0]);
    for (at, glyph) in glyphs.iter().enumerate().skip(1).filter(|(_, glyph)| glyph.letter != ' ' && glyph.width > 0.0) {
        let is_far = spaces::gap(last, glyph) > 1.0;
        let is_small = glyph.size < scripts::SIZES.end * base.size;
        let most_shift =
            if is_far { FAR_SHIFT * glyph.size.min(base.size) } else { NEAR_SHIFT * glyph.size.max(base.size) };
        let most_return = base.size * if is_small { SCRIPT_RETURN } else { RETURN };
        let is_other_source = (glyph.step == FILLED_IN) != (last.step == FILLED_IN);
        if (glyph.origin.1 - base.origin.1).abs() > most_shift
            || last.origin.0 - glyph.origin.0 > most_return
            || is_other_source
        {
            return at;
        }
        if is_far || !is_small {
            base = glyph;
        }
        last = glyph;
    }
    glyphs.len()
}

struct WordReader<'a> {
    fonts: &'a Fonts,
    links: &'a LinkFinder,
    spaces_are_drawn: bool,
    words: Vec<Word>,
    /// That of the last word, until it ends.
    text: String,
}

impl WordReader<'_> {
    fn add_run(&mut self, run: &[Glyph]) {
        let start = self.words.len();
        let mut last: Option<&Glyph> = None;
        let mut space = None;
        for stretch in run.chunk_by(|a, b| a.font == b.font && a.size == b.size) {
            let tracking = spaces::tracking(stretch, self.spaces_are_drawn);
            for (at, glyph) in stretch.iter().enumerate() {
                if glyph.letter == ' ' {
                    space = space.or(Some(glyph));
                    continue;
                }
                let link = self.links.at(glyph.middle_when_upright());
                if let Some(last) = last {
                    let gap = spaces::gap(last, glyph);
                    let is_drawn = space.is_some_and(|space| spaces::takes_room(last, space, glyph));
                    let evidence = SpaceEvidence { is_drawn, others_are_drawn: self.spaces_are_drawn, tracking };
                    let has_space = spaces::stands_between(last.letter, glyph.letter, gap, evidence);
                    let is_apart = has_space || gap > spaces::LEAST_SPACE + tracking;
                    if is_apart || self.changes_style(last, glyph, link) || self.ends_before(&stretch[at..]) {
                        self.end_word();
                        self.start_word(glyph, start, !has_space, link);
                    }
                } else {
                    self.start_word(glyph, start, false, link);
                }
                self.text.push(glyph.letter);
                if let Some(word) = self.words.last_mut() {
                    word.right = word.right.max(glyph.origin.0 + glyph.width);
                }
                // An accent with no width of its own stands over the letter before it.
                if glyph.width > 0.0 || last.is_none_or(|last| glyph.origin.0 > last.origin.0 + last.width) {
                    last = Some(glyph);
                }
                space = None;
            }
        }
        self.end_word();
        // The text behind a scan has sizes and places that are only roughly right.
        if run[0].ink != Ink::Clear {
            scripts::mark(&mut self.words[start..]);
        }
    }

    fn changes_style(&self, last: &Glyph, glyph: &Glyph, link: Option<&Rc<Url>>) -> bool {
        const LEAST_CHANGE: f32 = 0.06;
        let change = (last.size - glyph.size).abs().max((last.origin.1 - glyph.origin.1).abs());
        change > LEAST_CHANGE * last.size
            || last.font != glyph.font && self.is_monospaced(last) != self.is_monospaced(glyph)
            || self.words.last().is_some_and(|word| word.link.as_ref() != link)
    }

    /// Bullets, dot leaders and Chinese sentences are words of their own, although no space parts them.
    fn ends_before(&self, rest: &[Glyph]) -> bool {
        const LEADER: &str = "....";
        let next = rest[0].letter;
        let Some(last) = self.text.chars().next_back() else { return false };
        if next == '.' {
            return last != '.'
                && rest.get(..LEADER.len()).is_some_and(|dots| dots.iter().all(|dot| dot.letter == '.'));
        }
        if last.is_ascii() {
            return self.text.ends_with(LEADER);
        }
        let is_alone = self.text.len() == last.len_utf8();
        is_alone && is_bullet_sign(last)
            || matches!(last, '。' | '！' | '？') && (next.is_alphanumeric() || !is_wide(next))
    }

    fn is_monospaced(&self, glyph: &Glyph) -> bool {
        glyph.ink != Ink::Clear && self.fonts.get(glyph.font).is_monospaced()
    }

    fn start_word(&mut self, glyph: &Glyph, run: usize, is_attached: bool, link: Option<&Rc<Url>>) {
        self.words.push(Word {
            text: Box::default(),
            left: glyph.origin.0,
            right: glyph.origin.0,
            baseline: glyph.origin.1,
            size: glyph.size,
            weight: self.fonts.get(glyph.font).weight() * if glyph.is_thickened { THICKENING } else { 1.0 },
            order: self.words.len() as u32,
            run: run as u32,
            is_attached,
            is_monospaced: self.is_monospaced(glyph),
            is_struck: false,
            is_filled_in: glyph.step == FILLED_IN,
            is_in_a_fraction: glyph.step == FLATTENED,
            script: ScriptLevel::OnTheLine,
            link: link.cloned(),
        });
    }

    fn end_word(&mut self) {
        if let Some(word) = self.words.last_mut() {
            word.text = self.text.as_str().into();
        }
        self.text.clear();
    }
}
