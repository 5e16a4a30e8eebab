//! A file on this machine that a fetch is to read.

use std::path::{Path, PathBuf};

/// The way by which a file is read, as a page's `via` names it.
pub const FILE_WAY: &str = "file";

/// A file's name, perhaps with a `#fragment` after it. `-` is standard input.
///
/// Only `--file`, Rust's `Fetch::file` and Python's `file=` make one. It is no option and has no form in JSON, so
/// nothing that sets options by name can: no tool, batch, server or configuration.
#[derive(Clone, Debug)]
pub struct LocalFile(PathBuf);

impl LocalFile {
    pub fn named_by_the_user(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn name(&self) -> &Path {
        &self.0
    }

    pub fn is_standard_input(&self) -> bool {
        self.0.to_str().is_some_and(|name| name == "-" || name.starts_with("-#"))
    }
}
