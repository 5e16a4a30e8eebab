//! Constructed replies, and what must be read from them.

mod documents;
mod judge;
mod lab;
mod remote;
mod sites;
mod text;
mod walls;
