//! The browser's command line.

use std::time::Duration;

use url::Url;

const FIXED: [&str; 19] = [
    "--headless",
    "--dump-dom",
    // The page's timers run ahead by this many milliseconds, but wait for its requests.
    "--virtual-time-budget=10000",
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

pub fn for_page(url: &Url, proxy_port: u16, user_agent: &str, loading_time: Duration) -> Vec<String> {
    let mut arguments = Vec::from(FIXED.map(str::to_owned));
    arguments.push(format!("--proxy-server=socks5://127.0.0.1:{proxy_port}"));
    arguments.push(format!("--user-agent={user_agent}"));
    arguments.push(format!("--timeout={}", loading_time.as_millis()));
    // Any user of the machine can read a command line.
    arguments.push(format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..]));
    arguments
}
