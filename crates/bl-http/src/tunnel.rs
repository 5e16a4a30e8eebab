//! A bare connection for a browser, under the same guard and through the same proxy as any page.

use std::error::Error;
use std::net::SocketAddr;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bl_types::TransportError;
use hyper::Uri;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV4, SocksV5, Tunnel};
use percent_encoding::percent_decode_str;
use tokio::net::{TcpStream, lookup_host};
use tower::Service;
use url::Url;

use crate::guard::Guard;
use crate::proxy::{self, Proxies};

/// A browser's connection has no limits of its own to take this from.
const DNS_TIME: Duration = Duration::from_secs(3);

/// Only the scheme, the host and the port of `target` count.
pub async fn open(target: &Url, guard: &Guard, proxies: &Proxies) -> Result<TcpStream, TransportError> {
    let host = target.host_str().unwrap_or_default();
    let port = target.port_or_known_default().unwrap_or_default();
    let failed = |error: &dyn Error| TransportError::Connection(format!("could not connect to {host}: {error}"));
    let proxy = proxies.for_url(target);
    guard.admit(target, proxy, DNS_TIME).await?;
    if let Some(proxy) = proxy
        && !matches!(proxy.scheme(), "socks4" | "socks5")
    {
        return through(proxy, &format!("https://{host}:{port}")).await.map_err(|error| failed(&*error));
    }
    let addresses = match proxy::address(target) {
        Some(address) => vec![SocketAddr::new(address, port)],
        None => {
            let found = lookup_host((host, port)).await.map_err(|error| failed(&error))?;
            guard.permitted(host, found.collect())?
        }
    };
    let Some(proxy) = proxy else { return TcpStream::connect(&*addresses).await.map_err(|error| failed(&error)) };
    // These two kinds of proxy leave names to us, and the older knows only IPv4.
    let address = addresses.iter().find(|address| address.is_ipv4()).or(addresses.first());
    let address = address.ok_or_else(|| TransportError::Connection(format!("DNS failed for {host}: no address")))?;
    through(proxy, &format!("https://{address}")).await.map_err(|error| failed(&*error))
}

async fn through(proxy: &Url, target: &str) -> Result<TcpStream, Box<dyn Error + Send + Sync>> {
    let target: Uri = target.parse()?;
    let port = proxy.port_or_known_default().unwrap_or(1080);
    let address: Uri = format!("http://{}:{port}", proxy.host_str().unwrap_or_default()).parse()?;
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let user = decoded(proxy.username());
    let password = decoded(proxy.password().unwrap_or_default());
    let connector = HttpConnector::new();
    let stream = match proxy.scheme() {
        "http" => {
            let mut tunnel = Tunnel::new(address, connector);
            if !user.is_empty() {
                tunnel = tunnel
                    .with_auth(format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}"))).parse()?);
            }
            tunnel.call(target).await?
        }
        "socks5" | "socks5h" if user.is_empty() => SocksV5::new(address, connector).call(target).await?,
        "socks5" | "socks5h" => SocksV5::new(address, connector).with_auth(user, password).call(target).await?,
        "socks4" | "socks4a" => SocksV4::new(address, connector).call(target).await?,
        scheme => return Err(format!("the browser cannot use a proxy of the scheme {scheme}").into()),
    };
    Ok(stream.into_inner())
}
