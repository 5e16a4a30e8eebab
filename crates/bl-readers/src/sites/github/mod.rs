//! GitHub. Without a token its API allows 60 requests an hour, so the raw host and the page's own data come first.

mod address;
mod file;
mod issue;
mod lists;
mod release;
mod repository;

pub use self::file::GitHubFile;
pub use self::issue::GitHubIssue;
pub use self::release::GitHubRelease;
pub use self::repository::GitHubRepository;
