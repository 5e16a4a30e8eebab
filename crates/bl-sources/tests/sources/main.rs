//! Holds every source to the common rules, and to the constructed replies in `fixtures/`.
#![allow(clippy::disallowed_methods, reason = "only the library must do without I/O")]

mod fixture;
mod hidden;
mod inference;
mod notices;
mod rules;
mod trial;
