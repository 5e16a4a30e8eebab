//! What every command starts with.

use bl_engine::{Engine, Setup};
use bl_request::input::Search;
use bl_request::options::{Format, Spec};
use bl_request::verbs::Input;

use crate::args::{Common, SearchFlags};
use crate::console::Console;

pub struct Context<'a> {
    pub engine: Engine,
    pub setup: &'a Setup,
    pub console: &'a Console,
    pub common: &'a Common,
}

impl Context<'_> {
    /// Adds the options whose flags every command has.
    pub fn with_common_flags(&self, mut input: Input) -> Input {
        if let Some(table) = &self.common.exit_codes {
            input.options.set(&Spec::exit_codes, table);
        }
        input.options.shape.has_marks = self.console.format == Format::Brief;
        input
    }

    /// What each of many searches starts from.
    pub fn base_search(&self, flags: &SearchFlags) -> Search {
        Search { input: self.with_common_flags(flags.0.input.clone()) }
    }
}
