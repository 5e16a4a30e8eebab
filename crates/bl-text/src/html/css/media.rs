//! The screens on which a rule holds.

use cssparser::{Parser, Token};

use super::values::{self, CssUnits};
use crate::html::declarations::CssResult;

/// Text is hidden only if it is so at all these widths. The most usual is first.
pub const SCREEN_WIDTHS: [f32; 5] = [1400.0, 375.0, 800.0, 1100.0, 2560.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Media {
    /// For each of [`SCREEN_WIDTHS`].
    pub screens: [bool; SCREEN_WIDTHS.len()],
    /// False if it also depends on something else, such as a dark theme or a click.
    pub is_sure: bool,
}

impl Media {
    pub const ALWAYS: Self = Self { screens: [true; SCREEN_WIDTHS.len()], is_sure: true };
    pub const AT_TIMES: Self = Self { is_sure: false, ..Self::ALWAYS };
    const NEVER: Self = Self { screens: [false; SCREEN_WIDTHS.len()], is_sure: true };

    /// Of a list such as `print, screen and (min-width: 40em)`.
    pub fn parse(queries: &str) -> Self {
        let each = Parser::new(queries).parse_comma_separated_ignoring_errors(|input| CssResult::Ok(query(input)));
        each.into_iter().fold(Self::NEVER, |either, next| either.not().and(next.not()).not())
    }

    pub fn and(self, other: Self) -> Self {
        let screens = std::array::from_fn(|at| self.screens[at] && other.screens[at]);
        Self { screens, is_sure: self.is_sure && other.is_sure }
    }

    fn not(self) -> Self {
        Self { screens: self.screens.map(|holds| !holds), ..self }
    }

    pub fn never_holds(self) -> bool {
        self.screens == Self::NEVER.screens
    }
}

fn query(input: &mut Parser<'_>) -> Media {
    let mut media = Media::ALWAYS;
    let mut is_negated = false;
    let mut has_alternatives = false;
    while let Ok(token) = input.next() {
        match token {
            Token::Ident(word) => match &*word.to_ascii_lowercase() {
                "all" | "screen" | "only" | "and" => {}
                "not" => is_negated = true,
                "or" => has_alternatives = true,
                _ => media = Media::NEVER,
            },
            Token::ParenthesisBlock => {
                let widths: CssResult<_> = input.parse_nested_block(|inner| Ok(widths(inner)));
                media = media.and(widths.ok().flatten().unwrap_or(Media::AT_TIMES));
            }
            _ => media.is_sure = false,
        }
    }
    if has_alternatives || is_negated && !media.is_sure {
        Media::AT_TIMES
    } else if is_negated {
        media.not()
    } else {
        media
    }
}

/// Of `min-width: 40em` or `width <= 600px`. `None` for any other feature.
fn widths(input: &mut Parser<'_>) -> Option<Media> {
    let feature = input.expect_ident().ok()?.to_ascii_lowercase();
    let is_least = match (&*feature, input.next().ok()?) {
        ("min-width", Token::Colon) | ("width", Token::Delim('>')) => true,
        ("max-width", Token::Colon) | ("width", Token::Delim('<')) => false,
        _ => return None,
    };
    let start = input.position();
    while input.next().is_ok() {}
    let bound = values::pixels(input.slice_from(start).trim_start_matches('='), CssUnits::with_percent(0.0))?;
    Some(Media { screens: SCREEN_WIDTHS.map(|width| (width >= bound) == is_least), is_sure: true })
}
