//! Keeps addresses that came from a model or from the web off the user's own networks.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::{error, fmt};

use ipnet::IpNet;

pub(crate) struct Guard {
    pub allowed: Vec<IpNet>,
}

#[derive(Debug)]
pub(crate) struct Refused(IpAddr);

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is a private or local address, which only [fetch] allow can open", self.0)
    }
}

impl error::Error for Refused {}

impl Guard {
    /// Those of a name's addresses that may be connected to. A proxy in fake-IP mode adds a private IPv6 address to
    /// its answer, so one that is refused does not condemn the others.
    pub fn permitted(&self, mut addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, Refused> {
        let first = addresses.first().map(|address| self.check(address.ip(), true));
        addresses.retain(|address| self.check(address.ip(), true).is_ok());
        match first {
            Some(Err(refused)) if addresses.is_empty() => Err(refused),
            _ => Ok(addresses),
        }
    }

    /// `by_name` is false for an address written in the URL.
    pub fn check(&self, address: IpAddr, by_name: bool) -> Result<(), Refused> {
        let address = match address {
            IpAddr::V6(v6) => embedded_v4(v6).map_or(address, IpAddr::V4),
            IpAddr::V4(_) => address,
        };
        let is_public = match address {
            // Proxies in fake-IP mode answer every name from this range.
            IpAddr::V4(v4) if matches!(v4.octets(), [198, 18 | 19, ..]) => by_name,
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
        if is_public || self.allowed.iter().any(|range| range.contains(&address)) {
            Ok(())
        } else {
            Err(Refused(address))
        }
    }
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

    fn passes(address: &str, by_name: bool) -> bool {
        Guard { allowed: vec!["10.1.0.0/16".parse().unwrap()] }.check(address.parse().unwrap(), by_name).is_ok()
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
        let permitted = |answers: &[&str]| {
            let answers = answers.iter().map(|answer| answer.parse().unwrap()).collect();
            Guard { allowed: Vec::new() }.permitted(answers).ok().map(|kept| format!("{kept:?}"))
        };
        assert_eq!(permitted(&["[fdfe:dcba:9876::5]:0", "198.18.0.5:0"]).unwrap(), "[198.18.0.5:0]");
        assert_eq!(permitted(&["203.0.113.9:0", "10.0.0.1:0"]).unwrap(), "[203.0.113.9:0]");
        assert_eq!(permitted(&["[fdfe:dcba:9876::5]:0", "10.0.0.1:0"]), None);
    }

    #[test]
    fn a_fake_ip_passes_only_as_the_answer_for_a_name() {
        assert!(passes("198.19.0.7", true) && !passes("198.19.0.7", false));
    }
}
