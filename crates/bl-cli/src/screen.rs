//! The terminal that standard output goes to, if it goes to one.

use std::env;
use std::io::{self, IsTerminal};

use term::Term;

const USUAL_WIDTH: usize = 80;
const NARROWEST: usize = 20;

#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    pub has_colour: bool,
    /// Standard error shows here too, so what is said there needs no repeating.
    pub shows_errors: bool,
}

impl Screen {
    pub fn find() -> Option<Self> {
        let width = Self::width()?;
        let refuses_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        // On Windows, asking also turns the console's escape sequences on.
        let has_colour = !refuses_colour && Term::stdout().features().colors_supported();
        Some(Self { width, has_colour, shows_errors: io::stderr().is_terminal() })
    }

    pub fn width() -> Option<usize> {
        if !io::stdout().is_terminal() {
            return None;
        }
        let columns = Term::stdout().size_checked().map_or(USUAL_WIDTH, |(_, columns)| usize::from(columns));
        Some(columns.max(NARROWEST))
    }
}
