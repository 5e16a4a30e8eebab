//! The proxy that is set in Windows's or macOS's own settings. A script (PAC) is not run.

/// Addresses are as a variable would give them.
#[derive(Debug, Default, PartialEq)]
pub struct SystemProxy {
    pub http: Option<String>,
    pub https: Option<String>,
    /// As in `NO_PROXY`, and `<local>` for every name with no dot.
    pub exceptions: Vec<String>,
}

impl SystemProxy {
    /// A key that is missing is how Windows says that a setting was never made.
    #[cfg(windows)]
    pub fn read() -> std::io::Result<Self> {
        let path = r"Software\Microsoft\Windows\CurrentVersion\Internet Settings";
        let Ok(key) = windows_registry::CURRENT_USER.open(path) else { return Ok(Self::default()) };
        if key.get_u32("ProxyEnable").unwrap_or_default() == 0 {
            return Ok(Self::default());
        }
        let text = |name| key.get_string(name).unwrap_or_default();
        Ok(Self::of_windows(&text("ProxyServer"), &text("ProxyOverride")))
    }

    #[cfg(target_os = "macos")]
    pub fn read() -> std::io::Result<Self> {
        let output = std::process::Command::new("/usr/sbin/scutil").arg("--proxy").output()?;
        Ok(Self::of_macos(&String::from_utf8_lossy(&output.stdout)))
    }

    #[cfg(not(any(windows, target_os = "macos")))]
    pub fn read() -> std::io::Result<Self> {
        Ok(Self::default())
    }

    /// `servers` is one address, or a list such as `http=a:1;https=b:2;socks=c:3`.
    #[cfg(any(windows, test))]
    fn of_windows(servers: &str, exceptions: &str) -> Self {
        let entries = || servers.split([';', ' ']).filter(|entry| !entry.is_empty());
        let named = |scheme: &str| entries().find_map(|entry| entry.strip_prefix(scheme)?.strip_prefix('='));
        let for_all = entries().find(|entry| !entry.contains('='));
        let socks = named("socks").map(|address| format!("socks5h://{}", address.trim_start_matches("socks://")));
        let proxy = |scheme| named(scheme).or(for_all).map(str::to_owned).or_else(|| socks.clone());
        let exceptions = exceptions.split([';', ' ']).filter(|entry| !entry.is_empty());
        Self { http: proxy("http"), https: proxy("https"), exceptions: exceptions.map(exception).collect() }
    }

    /// `listing` is what `scutil --proxy` prints.
    #[cfg(any(target_os = "macos", test))]
    fn of_macos(listing: &str) -> Self {
        // Single interfaces' own settings follow the common ones.
        let lines = listing.lines().map(str::trim).take_while(|line| !line.starts_with("__"));
        let pairs: Vec<_> = lines.filter_map(|line| line.split_once(" : ")).collect();
        let value = |name: &str| pairs.iter().find(|(known, _)| *known == name).map(|(_, value)| *value);
        let proxy = |kind: &str, scheme: &str| {
            value(&format!("{kind}Enable")).filter(|is_on| *is_on == "1")?;
            Some(format!("{scheme}://{}:{}", value(&format!("{kind}Proxy"))?, value(&format!("{kind}Port"))?))
        };
        // The exceptions are its only list.
        let items = pairs.iter().filter(|(name, _)| name.parse::<u32>().is_ok());
        let mut exceptions: Vec<_> = items.map(|(_, entry)| exception(entry)).collect();
        if value("ExcludeSimpleHostnames") == Some("1") {
            exceptions.push("<local>".into());
        }
        let socks = || proxy("SOCKS", "socks5h");
        Self { http: proxy("HTTP", "http").or_else(socks), https: proxy("HTTPS", "http").or_else(socks), exceptions }
    }
}

/// Writes out the ranges that these systems shorten, as `192.168.*` or `169.254/16`.
#[cfg(any(windows, target_os = "macos", test))]
fn exception(entry: &str) -> String {
    let (start, bits) = entry.split_once('/').unwrap_or((entry, ""));
    let mut octets: Vec<_> = start.trim_end_matches(".*").split('.').collect();
    if octets.len() >= 4 || octets.iter().any(|octet| octet.parse::<u8>().is_err()) {
        return entry.to_ascii_lowercase();
    }
    let bits = if bits.is_empty() { (8 * octets.len()).to_string() } else { bits.to_owned() };
    octets.resize(4, "0");
    format!("{}/{bits}", octets.join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gives_one_address_or_one_for_each_scheme() {
        let one = SystemProxy::of_windows("p.test:1", "*.Corp.test;192.168.*;10.*.*.*;<local>");
        assert_eq!([one.http.unwrap(), one.https.unwrap()], ["p.test:1", "p.test:1"]);
        assert_eq!(one.exceptions, ["*.corp.test", "192.168.0.0/16", "10.0.0.0/8", "<local>"]);
        let each = SystemProxy::of_windows("https=s.test:2;socks=k.test:3", "");
        assert_eq!([each.http.unwrap(), each.https.unwrap()], ["socks5h://k.test:3", "s.test:2"]);
        assert_eq!(SystemProxy::of_windows("", ""), SystemProxy::default());
    }

    #[test]
    fn macos_gives_only_what_is_turned_on() {
        let listing = "<dictionary> {\n  ExceptionsList : <array> {\n    0 : *.local\n    1 : 169.254/16\n  }\n  \
            ExcludeSimpleHostnames : 1\n  HTTPEnable : 0\n  HTTPPort : 1\n  HTTPProxy : off.test\n  \
            HTTPSEnable : 1\n  HTTPSPort : 2\n  HTTPSProxy : on.test\n  \
            __SCOPED__ : <dictionary> {\n    SOCKSEnable : 1\n    SOCKSPort : 3\n    SOCKSProxy : other.test\n  }\n}";
        let proxy = SystemProxy::of_macos(listing);
        assert_eq!((proxy.http, proxy.https), (None, Some("http://on.test:2".into())));
        assert_eq!(proxy.exceptions, ["*.local", "169.254.0.0/16", "<local>"]);
    }
}
