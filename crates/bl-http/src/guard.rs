//! Keeps addresses that came from a model or from the web off the user's own networks.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use std::{error, fmt};

use bl_types::TransportError;
use ipnet::IpNet;
use tokio::net::lookup_host;
use tokio::time::timeout;
use url::Url;

use crate::proxy;

const PRIVATE_ENDINGS: [&str; 9] =
    ["localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp", "arpa"];

/// A question about a host's name or number.
pub type HostCheck = Arc<dyn Fn(&str) -> bool + Send + Sync>;

pub struct Guard {
    /// The private ranges that `[fetch] allow` opens.
    pub open_ranges: Vec<IpNet>,
    /// Whether `[fetch] allow` opens this name, wherever it leads.
    pub is_open_name: HostCheck,
    pub policy_allows: HostCheck,
}

#[derive(Debug)]
pub(crate) enum Refused {
    Address(IpAddr),
    Name(String),
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(address) => write!(f, "{address} is a private or local address")?,
            Self::Name(name) => write!(f, "{name} is a private or local name")?,
        }
        f.write_str(", which only [fetch] allow can open")
    }
}

impl error::Error for Refused {}

impl From<Refused> for TransportError {
    fn from(refused: Refused) -> Self {
        Self::RefusedAddress(refused.to_string())
    }
}

/// It opens nothing private, and has no policy.
impl Default for Guard {
    fn default() -> Self {
        Self { open_ranges: Vec::new(), is_open_name: Arc::new(|_| false), policy_allows: Arc::new(|_| true) }
    }
}

impl Guard {
    /// The checks before connecting. With no proxy, a name is checked later, by [`Self::permitted`].
    pub(crate) async fn admit(&self, url: &Url, proxy: Option<&Url>, dns_time: Duration) -> Result<(), TransportError> {
        let host = url.host_str().unwrap_or_default();
        if !(self.policy_allows)(host) {
            return Err(TransportError::Denied(format!("[policy] does not allow {host}")));
        }
        if let Some(address) = proxy::address(url) {
            return Ok(self.check(address, false)?);
        }
        let Some(proxy) = proxy else { return Ok(()) };
        if (self.is_open_name)(host) {
            return Ok(());
        }
        if can_only_be_private(host) {
            return Err(Refused::Name(host.to_owned()).into());
        }
        // Where only the proxy can resolve names, ours gives no answer, which proves nothing.
        if url.scheme() == "http"
            && matches!(proxy.scheme(), "http" | "https")
            && let Ok(Ok(answers)) = timeout(dns_time, lookup_host((host, 0))).await
        {
            self.check_all(&Vec::from_iter(answers))?;
        }
        Ok(())
    }

    /// Whether it is on the user's own networks. What `[fetch] allow` opens is private all the same. A name that
    /// does not resolve is not, as it may be a dead site's.
    pub(crate) async fn is_private(&self, url: &Url) -> bool {
        let strictest = Self::default();
        if let Some(address) = proxy::address(url) {
            return strictest.check(address, false).is_err();
        }
        let name = url.host_str().unwrap_or_default();
        if can_only_be_private(name) || (self.is_open_name)(name) {
            return true;
        }
        lookup_host((name, 0)).await.is_ok_and(|answers| strictest.check_all(&Vec::from_iter(answers)).is_err())
    }

    /// Those of a name's addresses that may be connected to. A proxy in fake-IP mode adds a private IPv6 address to
    /// its answer, so one that is refused does not condemn the others.
    pub(crate) fn permitted(&self, name: &str, mut addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, Refused> {
        if (self.is_open_name)(name) {
            return Ok(addresses);
        }
        if can_only_be_private(name) && addresses.iter().any(|address| is_fake(address.ip())) {
            return Err(Refused::Name(name.to_owned()));
        }
        let first = addresses.first().map(|address| self.check(address.ip(), true));
        addresses.retain(|address| self.check(address.ip(), true).is_ok());
        match first {
            Some(Err(refused)) if addresses.is_empty() => Err(refused),
            _ => Ok(addresses),
        }
    }

    /// For when another program chooses among a name's addresses.
    fn check_all(&self, addresses: &[SocketAddr]) -> Result<(), Refused> {
        let is_fake_answer = addresses.iter().any(|address| is_fake(address.ip()));
        for address in addresses.iter().filter(|address| address.is_ipv4() || !is_fake_answer) {
            self.check(address.ip(), true)?;
        }
        Ok(())
    }

    /// `by_name` is false for an address written in the URL.
    fn check(&self, address: IpAddr, by_name: bool) -> Result<(), Refused> {
        let address = match address {
            IpAddr::V6(v6) => embedded_v4(v6).map_or(address, IpAddr::V4),
            IpAddr::V4(_) => address,
        };
        let is_public = match address {
            _ if is_fake(address) => by_name,
            IpAddr::V4(v4) => !matches!(
                v4.octets(),
                [0 | 10 | 127 | 224.., ..]
                    | [100, 64..=127, ..]
                    | [169, 254, ..]
                    | [172, 16..=31, ..]
                    | [192, 168, ..]
                    | [192, 0, 0, _]
            ),
            // Global unicast, but for Teredo's tunnels.
            IpAddr::V6(v6) => {
                matches!(v6.segments(), [0x2000..=0x3fff, ..]) && !matches!(v6.segments(), [0x2001, 0, ..])
            }
        };
        if is_public || self.open_ranges.iter().any(|range| range.contains(&address)) {
            Ok(())
        } else {
            Err(Refused::Address(address))
        }
    }
}

/// `name` is in lower case, as a URL has it.
fn can_only_be_private(name: &str) -> bool {
    name.trim_matches('.').rsplit_once('.').is_none_or(|(_, ending)| PRIVATE_ENDINGS.contains(&ending))
}

/// Proxies in fake-IP mode answer every name from this range.
fn is_fake(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(v4) if matches!(v4.octets(), [198, 18 | 19, ..]))
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn embedded_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guard() -> Guard {
        let is_open_name = Arc::new(|name: &str| matches!(name, "open.corp" | "open.test"));
        Guard { open_ranges: vec!["10.1.0.0/16".parse().unwrap()], is_open_name, ..Guard::default() }
    }

    fn passes(address: &str, by_name: bool) -> bool {
        guard().check(address.parse().unwrap(), by_name).is_ok()
    }

    fn answers(list: &str) -> Vec<SocketAddr> {
        list.split(' ').map(|address| SocketAddr::new(address.parse().unwrap(), 0)).collect()
    }

    #[test]
    fn private_addresses_are_refused_in_every_spelling() {
        let v4 = "0.0.0.0 10.0.0.1 100.100.100.200 127.0.0.2 169.254.169.254 172.31.0.1 192.168.1.1 224.0.0.1 255.255.255.255";
        let v6 = ":: ::1 fe80::1 fd00::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:c0a8:101:: 2001::1";
        for address in v4.split(' ').chain(v6.split(' ')) {
            assert!(!passes(address, true) && !passes(address, false), "{address}");
        }
    }

    #[test]
    fn public_and_allowed_addresses_pass() {
        for address in
            "203.0.113.9 172.32.0.1 100.128.0.1 2001:db8::1 64:ff9b::cb00:7109 10.1.2.3 ::ffff:10.1.2.3".split(' ')
        {
            assert!(passes(address, false), "{address}");
        }
    }

    #[test]
    fn only_the_permitted_answers_for_a_name_are_used() {
        let permitted = |name, list| guard().permitted(name, answers(list)).ok();
        assert_eq!(permitted("a.test", "fdfe:dcba:9876::5 198.18.0.5"), Some(answers("198.18.0.5")));
        assert_eq!(permitted("a.test", "203.0.113.9 10.0.0.1"), Some(answers("203.0.113.9")));
        assert_eq!(permitted("a.test", "fdfe:dcba:9876::5 10.0.0.1"), None);
        assert_eq!(permitted("wiki.corp", "198.18.0.5"), None);
        assert_eq!(permitted("wiki.corp", "10.1.0.5"), Some(answers("10.1.0.5")));
        assert_eq!(permitted("open.corp", "10.0.0.1"), Some(answers("10.0.0.1")));
    }

    #[test]
    fn a_proxy_is_given_no_name_that_has_a_private_address() {
        for list in ["10.0.0.1", "203.0.113.9 10.0.0.1", "203.0.113.9 fd00::1", "198.18.0.5 10.0.0.1"] {
            assert!(guard().check_all(&answers(list)).is_err(), "{list}");
        }
        for list in ["203.0.113.9", "10.1.0.5", "fdfe:dcba:9876::5 198.18.0.5"] {
            assert!(guard().check_all(&answers(list)).is_ok(), "{list}");
        }
    }

    #[tokio::test]
    async fn private_numbers_and_names_are_known_without_asking_dns() {
        for host in "127.0.0.1 10.1.0.5 [fd00::1] wiki wiki. Wiki.CORP printer.local. a.home.arpa open.test".split(' ')
        {
            assert!(guard().is_private(&format!("http://{host}/").parse().unwrap()).await, "{host}");
        }
        assert!(!guard().is_private(&"http://203.0.113.9/".parse().unwrap()).await);
        assert!(!["corp.test", "a.local.test", "a.milan"].into_iter().any(can_only_be_private));
    }

    #[test]
    fn a_fake_ip_passes_only_as_the_answer_for_a_name() {
        assert!(passes("198.19.0.7", true) && !passes("198.19.0.7", false));
    }
}
