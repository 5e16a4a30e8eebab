//! Language, region, time and site filters, in no source's spelling.

use std::fmt;

use bl_text::links::is_within;
use jiff::{SignedDuration, Timestamp};
use url::{Host, Url};

use crate::values::{Expected, add_once};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Lang,
    Region,
    Since,
    Site,
    ExcludeSite,
}

impl Filter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lang => "lang",
            Self::Region => "region",
            Self::Since => "since",
            Self::Site => "site",
            Self::ExcludeSite => "exclude_site",
        }
    }

    /// Whether rows that fail it are removed, so that a source without it may be left with none.
    pub fn removes_rows(self) -> bool {
        matches!(self, Self::Since | Self::Site | Self::ExcludeSite)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lang {
    /// Lower case: `zh`.
    pub code: String,
    /// Upper case: `TW`.
    pub country: Option<String>,
    pub traditional_chinese: bool,
}

impl Lang {
    pub fn parse(text: &str) -> Result<Self, Expected> {
        let lower = text.to_ascii_lowercase();
        let parts: Vec<_> = lower.split(['-', '_']).collect();
        let (code, script, country) = match parts[..] {
            [code] => (code, None, None),
            [code, script] if script.len() == 4 => (code, Some(script), None),
            [code, country] => (code, None, Some(country)),
            [code, script, country] => (code, Some(script), Some(country)),
            _ => ("", None, None),
        };
        let is_valid = (letters(code, 2) || letters(code, 3))
            && script.is_none_or(|script| letters(script, 4))
            && country.is_none_or(|country| letters(country, 2));
        if !is_valid {
            return Err(Expected::Value("a language code such as zh, zh-CN or en".into()));
        }
        let traditional = script.map_or(matches!(country, Some("tw" | "hk" | "mo")), |script| script == "hant");
        let country = country.map(str::to_ascii_uppercase);
        Ok(Self { code: code.to_owned(), country, traditional_chinese: code == "zh" && traditional })
    }

    pub fn is_chinese(&self) -> bool {
        self.code == "zh"
    }

    /// A tag that reads back as the same value.
    pub(crate) fn exact_tag(&self) -> String {
        let mut tag = self.code.clone();
        if self.is_chinese() {
            tag += if self.traditional_chinese { "-Hant" } else { "-Hans" };
        }
        if let Some(country) = &self.country {
            tag += &format!("-{country}");
        }
        tag
    }

    /// `en`, `pt-BR`; Chinese always has a country, as that is how most sources tell its scripts apart.
    pub fn tag(&self) -> String {
        match (&self.country, self.is_chinese(), self.traditional_chinese) {
            (Some(country), ..) => format!("{}-{country}", self.code),
            (None, true, true) => "zh-TW".into(),
            (None, true, false) => "zh-CN".into(),
            (None, false, _) => self.code.clone(),
        }
    }
}

fn letters(text: &str, count: usize) -> bool {
    text.len() == count && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// A country's two letters, in upper case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(String);

impl Region {
    /// Takes a locale such as `de-DE` for its country.
    pub fn parse(text: &str) -> Result<Self, Expected> {
        let code = if letters(text, 2) {
            Some(text.to_ascii_uppercase())
        } else {
            Lang::parse(text).ok().and_then(|locale| locale.country)
        };
        match code {
            Some(code) if code == "UK" => Ok(Self("GB".into())),
            Some(code) => Ok(Self(code)),
            None => Err(Expected::Value("a two-letter country code such as us or CN".into())),
        }
    }

    pub fn upper(&self) -> &str {
        &self.0
    }

    pub fn lower(&self) -> String {
        self.0.to_ascii_lowercase()
    }
}

/// How recent a page must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Since {
    /// From the last 24 hours.
    Day,
    /// From the last 7 days.
    Week,
    /// From the last 31 days.
    Month,
    /// From the last 366 days.
    Year,
}

/// A [`Since`] as sources use it. It is a type of its own so that these methods are not public API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period(pub Since);

impl Period {
    pub const NAMES: [&str; 4] = ["day", "week", "month", "year"];

    /// Picks from a source's spellings of day, week, month and year.
    pub fn pick<T: Copy>(self, spellings: [T; 4]) -> T {
        spellings[self.0 as usize]
    }

    pub fn name(self) -> &'static str {
        self.pick(Self::NAMES)
    }

    /// The longest month and year, so that we never remove what a source's own filter let through.
    pub fn start(self, now: Timestamp) -> Timestamp {
        now.checked_sub(SignedDuration::from_hours(24 * self.pick([1, 7, 31, 366]))).unwrap_or(Timestamp::MIN)
    }
}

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
        host.map(Self).ok_or_else(|| Expected::Value("a domain such as example.com, with no path".into()))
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

#[derive(Clone, Debug, Default)]
pub struct Sites {
    /// Empty allows every site.
    pub include: Vec<Domain>,
    pub exclude: Vec<Domain>,
}

impl Sites {
    pub fn allow(&self, host: &str) -> bool {
        let covers = |domain: &Domain| domain.covers(host);
        (self.include.is_empty() || self.include.iter().any(covers)) && !self.exclude.iter().any(covers)
    }

    /// What both this filter and a source held to `held` allow; `None` if that is nothing.
    pub fn narrowed_to(&self, held: &[Domain]) -> Option<Self> {
        if held.is_empty() {
            return Some(self.clone());
        }
        let is_held = |site: &&Domain| held.iter().any(|domain| domain.covers(site.as_str()));
        let mut include = Vec::new();
        for site in held.iter().filter(|site| self.allow(site.as_str())).chain(self.include.iter().filter(is_held)) {
            add_once(&mut include, site.clone());
        }
        if include.is_empty() { None } else { Some(Self { include, exclude: self.exclude.clone() }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn domains(names: &[&str]) -> Vec<Domain> {
        names.iter().map(|name| Domain::parse(name).unwrap()).collect()
    }

    #[test]
    fn languages_in_any_spelling() {
        for (text, tag, traditional) in
            [("zh", "zh-CN", false), ("zh_TW", "zh-TW", true), ("ZH-hant", "zh-TW", true), ("EN", "en", false)]
        {
            let lang = Lang::parse(text).unwrap();
            assert_eq!((lang.tag().as_str(), lang.traditional_chinese), (tag, traditional));
        }
        for text in ["", "chinese", "zh-", "中文", "a-b-c-d"] {
            assert!(Lang::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn regions_in_any_spelling() {
        for (text, code) in [("us", "US"), ("de-DE", "DE"), ("uk", "GB")] {
            assert_eq!(Region::parse(text).unwrap().upper(), code);
        }
        assert!(Region::parse("usa").is_err());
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
        assert_eq!(hosts.map(|host| sites.allow(host)), [true, true, false, false, false]);
    }

    #[test]
    fn a_held_source_gets_what_both_filters_allow() {
        let sites = Sites { include: domains(&["a.test", "x.b.test", "c.test"]), exclude: vec![] };
        let narrowed = sites.narrowed_to(&domains(&["docs.a.test", "b.test"])).unwrap();
        assert_eq!(narrowed.include, domains(&["docs.a.test", "x.b.test"]));
        assert!(sites.narrowed_to(&domains(&["d.test"])).is_none());
    }
}
