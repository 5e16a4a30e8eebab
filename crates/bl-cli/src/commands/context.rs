//! What every command starts with.

use bl_engine::{Engine, Setup};

use crate::args::Common;
use crate::console::Console;

pub struct Context<'a> {
    pub engine: Engine,
    pub setup: &'a Setup,
    pub console: &'a Console,
    pub common: &'a Common,
}
