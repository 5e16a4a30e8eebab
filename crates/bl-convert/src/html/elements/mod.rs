//! One file for each kind of element that would lose its meaning as plain text.

pub mod code;
pub mod formula;
pub mod frames;
pub mod marks;
pub mod mathml;
pub mod streamed;
pub mod tabs;
