//! Chooses a proxy for each URL from the usual environment variables, or else from the system's settings.
//!
//! The HTTP client's own reader goes direct when it cannot read a value, sends loopback through the proxy, and
//! knows no ports in `NO_PROXY`.

use std::net::IpAddr;

use bl_types::Error;
use ipnet::IpNet;
use url::{Host, Url};

use crate::system_proxy::SystemProxy;

const SCHEMES: [&str; 6] = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];

/// It may hold a password, so it has no `Debug`.
#[derive(Default)]
pub struct Proxies {
    pub http: Option<ChosenProxy>,
    pub https: Option<ChosenProxy>,
    pub exceptions: Vec<String>,
    pub system_exceptions: Vec<String>,
}

pub struct ChosenProxy {
    pub url: Url,
    /// The variable that named it, or `system`.
    pub from: &'static str,
}

impl Proxies {
    /// `variable` gives an environment variable's value, if it is set and not empty. A proxy that is `given` beats
    /// those in variables, and `NO_PROXY` holds for it too.
    pub fn new<'a>(given: Option<&str>, variable: impl Fn(&str) -> Option<&'a str>) -> Result<Self, Error> {
        let mut proxies = Self::from_variables(given, variable)?;
        if proxies.http.is_none() && proxies.https.is_none() && !proxies.exceptions.iter().any(|entry| entry == "*") {
            let unread = |error| Error::system(format!("the system's proxy cannot be read ({error}); set NO_PROXY=*"));
            proxies.use_system(SystemProxy::read().map_err(unread)?)?;
        }
        Ok(proxies)
    }

    fn use_system(&mut self, system: SystemProxy) -> Result<(), Error> {
        let chosen = |address: String| Ok(ChosenProxy { url: parse("the system's proxy", &address)?, from: "system" });
        self.http = system.http.map(chosen).transpose()?;
        self.https = system.https.map(chosen).transpose()?;
        self.system_exceptions = system.exceptions;
        Ok(())
    }

    fn from_variables<'a>(given: Option<&str>, variable: impl Fn(&str) -> Option<&'a str>) -> Result<Self, Error> {
        let either_case = |name: &str| variable(name).or_else(|| variable(&name.to_ascii_lowercase()));
        let proxy = |own_variable: &'static str| {
            let candidates = [
                ("the proxy", given),
                (own_variable, either_case(own_variable)),
                ("ALL_PROXY", either_case("ALL_PROXY")),
            ];
            for (name, value) in candidates {
                if let Some(value) = value {
                    return Ok(Some(ChosenProxy { url: parse(name, value)?, from: name }));
                }
            }
            Ok::<_, Error>(None)
        };
        let exceptions = either_case("NO_PROXY").unwrap_or_default().split([',', ' ']);
        Ok(Self {
            http: proxy("HTTP_PROXY")?,
            https: proxy("HTTPS_PROXY")?,
            exceptions: exceptions.filter(|entry| !entry.is_empty()).map(str::to_ascii_lowercase).collect(),
            system_exceptions: Vec::new(),
        })
    }

    pub fn for_url(&self, url: &Url) -> Option<&Url> {
        let mut exceptions = self.exceptions.iter().chain(&self.system_exceptions);
        if is_loopback(url) || exceptions.any(|entry| matches_exception(entry, url)) {
            return None;
        }
        let proxy = if url.scheme() == "https" { &self.https } else { &self.http };
        proxy.as_ref().map(|proxy| &proxy.url)
    }
}

fn parse(name: &str, value: &str) -> Result<Url, Error> {
    let value = value.trim();
    let url = match value.split_once("://") {
        // GNOME and some proxy clients export this spelling.
        Some(("socks", rest)) => Url::parse(&format!("socks5h://{rest}")),
        Some(_) => Url::parse(value),
        None => Url::parse(&format!("http://{value}")),
    };
    if let Ok(url) = url
        && url.has_host()
        && SCHEMES.contains(&url.scheme())
        && url.as_str().parse::<hyper::Uri>().is_ok()
    {
        return Ok(url);
    }
    // The value is not repeated, as it may hold a password.
    let schemes = SCHEMES.join(", ");
    Err(Error::config(format!(
        "{name} must be an address such as http://127.0.0.1:7890, with one of the schemes {schemes}"
    )))
}

pub(crate) fn address(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.to_canonical()),
        Host::Domain(_) => None,
    }
}

fn is_loopback(url: &Url) -> bool {
    address(url).is_some_and(|address| address.is_loopback()) || is_within(url, "localhost")
}

fn is_within(url: &Url, domain: &str) -> bool {
    let before = url.host_str().and_then(|host| host.trim_end_matches('.').strip_suffix(domain));
    before.is_some_and(|before| before.is_empty() || before.ends_with('.') && url.domain().is_some())
}

fn matches_exception(entry: &str, url: &Url) -> bool {
    if entry == "<local>" {
        return url.domain().is_some_and(|name| !name.contains('.'));
    }
    if let Ok(network) = entry.parse::<IpNet>().or_else(|_| entry.parse::<IpAddr>().map(IpNet::from)) {
        return address(url).is_some_and(|address| network.contains(&address));
    }
    let (host, port) = split_port(entry);
    let is_host = host == "*" || is_within(url, host.trim_start_matches(['*', '.']));
    is_host && (port.is_none() || port == url.port_or_known_default())
}

fn split_port(entry: &str) -> (&str, Option<u16>) {
    if let Some((host, port)) = entry.rsplit_once(':')
        && let Ok(port) = port.parse()
    {
        return (host, Some(port));
    }
    (entry, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(env: &[(&'static str, &'static str)]) -> Result<Proxies, Error> {
        Proxies::new(None, |name| env.iter().find(|(known, _)| *known == name).map(|(_, value)| *value))
    }

    fn chosen(env: &[(&'static str, &'static str)], url: &str) -> Option<String> {
        read(env).unwrap().for_url(&url.parse().unwrap()).map(Url::to_string)
    }

    #[test]
    fn the_schemes_own_variable_beats_all_proxy_in_either_case() {
        let env = [("https_proxy", "one.test:1"), ("ALL_PROXY", "socks://two.test:2")];
        assert_eq!(chosen(&env, "https://a.test/").unwrap(), "http://one.test:1/");
        assert_eq!(chosen(&env, "http://a.test/").unwrap(), "socks5h://two.test:2");
    }

    #[test]
    fn loopback_goes_direct() {
        for url in ["http://127.0.0.9/", "http://localhost:8/", "http://[::1]/", "http://x.localhost/"] {
            assert_eq!(chosen(&[("ALL_PROXY", "p.test:1")], url), None, "{url}");
        }
    }

    #[test]
    fn no_proxy_takes_spaces_suffixes_ports_ranges_and_a_star() {
        for (list, url, direct) in [
            ("x.test, A.test", "https://docs.a.test/", true),
            (".a.test", "https://a.test/", true),
            ("*.a.test", "https://b.a.test/", true),
            ("a.test", "https://nota.test/", false),
            ("a.test:8443", "https://a.test:8443/", true),
            ("a.test:8443", "https://a.test/", false),
            ("a.test:443", "https://a.test/", true),
            ("192.0.2.0/24", "http://192.0.2.7/", true),
            ("192.0.2.7:80", "http://192.0.2.7/", true),
            ("2.7", "http://192.0.2.7/", false),
            ("2001:db8::1", "http://[2001:db8::1]/", true),
            ("*", "http://192.0.2.7/", true),
            ("<local>", "http://wiki/", true),
            ("<local>", "http://wiki.test/", false),
        ] {
            let proxy = chosen(&[("ALL_PROXY", "p.test:1"), ("NO_PROXY", list)], url);
            assert_eq!(proxy.is_none(), direct, "{list} for {url}");
        }
    }

    #[test]
    fn an_unreadable_proxy_is_refused_without_its_password() {
        let message = read(&[("HTTPS_PROXY", "ftp://me:hunter2@p.test")]).err().unwrap().message;
        assert!(message.starts_with("HTTPS_PROXY") && !message.contains("hunter2"), "{message}");
    }
}
