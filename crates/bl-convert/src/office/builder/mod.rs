//! Makes blocks for any format: a [`Line`] gathers runs of text, and the [`Builder`] takes it in its [`Role`].

mod blocks;
mod cells;
mod line;
mod role;

pub use self::blocks::Builder;
pub use self::cells::{Cell, one_line};
pub use self::line::{Line, Look, Shift, tidy};
pub use self::role::Role;
