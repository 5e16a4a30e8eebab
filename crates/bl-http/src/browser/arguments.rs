//! The browser's command line.

const FIXED: [&str; 20] = [
    "--headless",
    // Any user of the machine could connect to a port.
    "--remote-debugging-pipe",
    "--no-startup-window",
    // A page that is kept for going back to holds the next one's clock still.
    "--disable-back-forward-cache",
    // These leave it no way round the proxy: not to loopback, not by DNS, and not by UDP.
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-crash-reporter",
    "--disable-gpu",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
    "--blink-settings=imagesEnabled=false",
    "--js-flags=--max-old-space-size=512",
];

pub fn for_read(proxy_port: u16, user_agent: &str) -> Vec<String> {
    let mut arguments = Vec::from(FIXED.map(str::to_owned));
    arguments.push(format!("--proxy-server=socks5://127.0.0.1:{proxy_port}"));
    arguments.push(format!("--user-agent={user_agent}"));
    arguments
}
