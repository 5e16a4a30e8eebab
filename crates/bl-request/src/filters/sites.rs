//! Domains, and the parts of sites that a search is held to.

use std::fmt;

use bl_text::links::{Link, is_within, unquoted};
use percent_encoding::percent_decode_str;
use url::{Host, Url};

use crate::values::{Expected, add_once};

/// A host name in lower-case ASCII, standing for itself and all below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain(String);

impl Domain {
    /// Takes a pasted address too. One with a path is refused, as the filter would be wider than was asked.
    pub fn parse(text: &str) -> Result<Self, Expected> {
        let bare = text.split_once("://").map_or(text, |(_, rest)| rest).trim_start_matches(['*', '.']);
        let url =
            Url::parse(&format!("https://{bare}")).ok().filter(|url| url.path() == "/" && url.username().is_empty());
        let is_label =
            |label: &str| !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
        let host = match url.as_ref().and_then(Url::host) {
            Some(Host::Domain(name)) => {
                Some(name.trim_end_matches('.').to_owned()).filter(|name| name.split('.').all(is_label))
            }
            address => address.map(|address| address.to_string()),
        };
        host.map(Self).ok_or_else(|| Expected("a domain such as example.com, with no path".into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn covers(&self, host: &str) -> bool {
        is_within(host, &self.0)
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A domain, or what is under one path there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub domain: Domain,
    /// Empty, or as `/3/library`: decoded and in lower case, as models do not keep to a path's case.
    path: String,
}

impl Site {
    /// Takes a pasted address too.
    pub fn parse(text: &str) -> Result<Self, Expected> {
        let expected = || Expected("a domain such as example.com, or one with a path, example.com/docs".into());
        let (host, path) = split_address(unquoted(text));
        let path = plain_path(path.trim_end_matches('*'));
        if path.contains(|c: char| c.is_control() || c == '*') {
            return Err(expected());
        }
        Ok(Self { domain: Domain::parse(host).map_err(|_| expected())?, path })
    }

    pub fn has_path(&self) -> bool {
        !self.path.is_empty()
    }

    fn covers(&self, host: &str, path: &str) -> bool {
        let rest = path.strip_prefix(&self.path);
        self.domain.covers(host) && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.domain, self.path)
    }
}

/// Its host and its path.
fn split_address(address: &str) -> (&str, &str) {
    let address = address.split(['?', '#']).next().unwrap_or_default();
    let bare = address.split_once("://").map_or(address, |(_, rest)| rest);
    bare.split_at(bare.find('/').unwrap_or(bare.len()))
}

fn plain_path(path: &str) -> String {
    percent_decode_str(path.trim_end_matches('/')).decode_utf8_lossy().to_lowercase()
}

#[derive(Clone, Debug, Default)]
pub struct Sites {
    /// Empty allows every site.
    pub include: Vec<Site>,
    pub exclude: Vec<Site>,
}

impl Sites {
    pub fn allow(&self, link: &Link) -> bool {
        let is_unset = self.include.is_empty() && self.exclude.is_empty();
        is_unset || self.allow_at(&link.host, &plain_path(split_address(&link.url).1))
    }

    pub fn allow_site(&self, site: &Site) -> bool {
        self.allow_at(site.domain.as_str(), &site.path)
    }

    fn allow_at(&self, host: &str, path: &str) -> bool {
        let covers = |site: &Site| site.covers(host, path);
        (self.include.is_empty() || self.include.iter().any(covers)) && !self.exclude.iter().any(covers)
    }

    /// What both this filter and a source held to `held` allow; `None` if that is nothing.
    pub fn narrowed_to(&self, held: &[Site]) -> Option<Self> {
        if held.is_empty() {
            return Some(self.clone());
        }
        let is_held = |site: &&Site| held.iter().any(|held| held.covers(site.domain.as_str(), &site.path));
        let mut include = Vec::new();
        for site in held.iter().filter(|site| self.allow_site(site)).chain(self.include.iter().filter(is_held)) {
            add_once(&mut include, site.clone());
        }
        if include.is_empty() { None } else { Some(Self { include, exclude: self.exclude.clone() }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn domains(names: &[&str]) -> Vec<Site> {
        names.iter().map(|name| Site::parse(name).unwrap()).collect()
    }

    fn allows(sites: &Sites, address: &str) -> bool {
        sites.allow(&bl_text::links::clean(&format!("https://{address}")).unwrap())
    }

    #[test]
    fn paths_match_on_segment_boundaries() {
        let sites = Sites { include: domains(&["https://a.test/3/库/*"]), exclude: domains(&["a.test/3/库/Old"]) };
        for address in ["a.test/3/库", "www.a.test/3/%E5%BA%93/os?x=1", "a.test/3/库/older"] {
            assert!(allows(&sites, address), "{address}");
        }
        for address in ["a.test", "a.test/3/库x", "b.test/3/库", "a.test/3/库/old/1", "a.test/?p=/3/库"] {
            assert!(!allows(&sites, address), "{address}");
        }
        assert!(Site::parse("a.test/*/docs").is_err());
    }

    #[test]
    fn a_pasted_address_is_its_domain() {
        for text in ["a.test", "https://A.test/", "*.a.test", "a.test.", "http://a.test:8080"] {
            assert_eq!(Domain::parse(text).unwrap().as_str(), "a.test");
        }
        assert_eq!(Domain::parse("例子.test").unwrap().as_str(), "xn--fsqu00a.test");
        for text in ["", "a b.test", "a.test/docs", "a..test", "(a.test)", "me@a.test"] {
            assert!(Domain::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sites_match_on_label_boundaries() {
        let sites = Sites { include: domains(&["a.test"]), exclude: domains(&["old.a.test"]) };
        let hosts = ["a.test", "docs.a.test", "nota.test", "a.test.b.test", "x.old.a.test"];
        assert_eq!(hosts.map(|host| allows(&sites, host)), [true, true, false, false, false]);
    }

    #[test]
    fn a_held_source_gets_what_both_filters_allow() {
        let sites = Sites { include: domains(&["a.test", "x.b.test", "c.test"]), exclude: vec![] };
        let narrowed = sites.narrowed_to(&domains(&["docs.a.test", "b.test"])).unwrap();
        assert_eq!(narrowed.include, domains(&["docs.a.test", "x.b.test"]));
        assert!(sites.narrowed_to(&domains(&["d.test"])).is_none());
    }
}
