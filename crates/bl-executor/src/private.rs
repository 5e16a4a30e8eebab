//! Whether an address is on the user's own networks, and so must not be told to a third party.

use url::Url;

use crate::guard::Guard;
use crate::proxy;

const PRIVATE_ENDINGS: [&str; 9] =
    ["localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp", "arpa"];

/// What `[fetch] allow` opens is private all the same. A name that does not resolve is not, as it may be a dead site's.
pub async fn is_private(url: &Url) -> bool {
    let guard = Guard { allowed: Vec::new() };
    if let Some(address) = proxy::address(url) {
        return guard.check(address, false).is_err();
    }
    let name = url.host_str().unwrap_or_default().trim_end_matches('.');
    if name.rsplit_once('.').is_none_or(|(_, ending)| PRIVATE_ENDINGS.contains(&ending)) {
        return true;
    }
    tokio::net::lookup_host((name, 0)).await.is_ok_and(|addresses| guard.permitted(addresses.collect()).is_err())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn private_numbers_and_names_are_known_without_asking_dns() {
        for host in ["127.0.0.1", "[fd00::1]", "wiki", "wiki.corp", "printer.local."] {
            assert!(is_private(&format!("http://{host}/").parse().unwrap()).await, "{host}");
        }
        assert!(!is_private(&"http://203.0.113.9/".parse().unwrap()).await);
    }
}
