//! An address within a repository.

use url::Url;

use crate::ask;
use crate::posts::path_on;
use crate::reader::Ask;

/// The site's own pages, which look like an owner's name.
#[rustfmt::skip]
const NO_OWNERS: [&str; 20] = [
    "about", "advisories", "apps", "collections", "customer-stories", "enterprise", "events", "features", "login",
    "marketplace", "orgs", "readme", "resources", "security", "settings", "solutions", "sponsors", "topics", "trending",
    "users",
];

pub struct InRepository<'a> {
    /// As `owner/name`.
    pub repository: String,
    pub rest: Vec<&'a str>,
}

impl<'a> InRepository<'a> {
    pub fn of(address: &'a Url) -> Option<Self> {
        let path = path_on(address, &["github.com"])?;
        let [owner, name, rest @ ..] = &path[..] else { return None };
        let repository = format!("{owner}/{}", name.trim_end_matches(".git"));
        (!NO_OWNERS.contains(owner)).then(|| Self { repository, rest: rest.to_vec() })
    }

    /// `path` follows the repository's own in the API.
    pub fn call(&self, path: &str, key: Option<&str>) -> Option<Ask> {
        let ask = ask::get(&format!("https://api.github.com/repos/{}{path}", self.repository), &[])?;
        Some(ask.header("Accept", "application/vnd.github+json").bearer(key))
    }
}
