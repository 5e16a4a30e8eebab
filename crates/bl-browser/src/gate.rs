//! A SOCKS5 proxy on loopback for the length of one read. It holds each connection to the policy and the address guard.

use std::collections::BTreeSet;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bl_executor::Executor;
use bl_wire::TransportError;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use url::Url;

const MAX_CONNECTIONS: usize = 100;
const MAX_NAMED_HOSTS: usize = 10;
const NO_AUTHENTICATION: [u8; 2] = [5, 0];
const CONNECTED: [u8; 10] = [5, 0, 0, 1, 0, 0, 0, 0, 0, 0];
const NOT_CONNECTED: [u8; 10] = [5, 2, 0, 1, 0, 0, 0, 0, 0, 0];

/// Whether the policy allows a host.
pub type HostCheck = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// Dropping it closes every connection.
pub struct Gate {
    pub port: u16,
    keeper: Arc<Gatekeeper>,
    _listening: JoinSet<()>,
}

struct Gatekeeper {
    executor: Arc<Executor>,
    is_allowed: HostCheck,
    log: Mutex<GateLog>,
}

#[derive(Default)]
struct GateLog {
    refused_hosts: BTreeSet<String>,
    last_failure: Option<String>,
}

impl Gate {
    pub async fn open(executor: Arc<Executor>, is_allowed: HostCheck) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let port = listener.local_addr()?.port();
        let keeper = Arc::new(Gatekeeper { executor, is_allowed, log: Mutex::default() });
        let mut listening = JoinSet::new();
        listening.spawn(Arc::clone(&keeper).listen(listener));
        Ok(Self { port, keeper, _listening: listening })
    }

    pub fn refusals(&self) -> Option<String> {
        let hosts = Vec::from_iter(self.keeper.log().refused_hosts.clone()).join(", ");
        (!hosts.is_empty()).then(|| format!("the address guard or the policy kept the browser from {hosts}"))
    }

    pub fn last_failure(&self) -> Option<String> {
        self.keeper.log().last_failure.clone()
    }
}

impl Gatekeeper {
    fn log(&self) -> MutexGuard<'_, GateLog> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn listen(self: Arc<Self>, listener: TcpListener) {
        let mut connections = JoinSet::new();
        while let Ok((browser, _)) = listener.accept().await {
            if connections.len() >= MAX_CONNECTIONS {
                connections.join_next().await;
            }
            connections.spawn(Arc::clone(&self).serve(browser));
        }
    }

    /// The browser sees an error here as a connection that failed.
    async fn serve(self: Arc<Self>, mut browser: TcpStream) -> io::Result<()> {
        let target = read_target(&mut browser).await?;
        let host = target.host_str().unwrap_or_default();
        let opened = if (self.is_allowed)(host) { Some(self.executor.tunnel(&target).await) } else { None };
        match opened {
            Some(Ok(mut site)) => {
                browser.write_all(&CONNECTED).await?;
                return copy_bidirectional(&mut browser, &mut site).await.map(drop);
            }
            None | Some(Err(TransportError::RefusedAddress(_))) => {
                let mut log = self.log();
                if log.refused_hosts.len() < MAX_NAMED_HOSTS {
                    log.refused_hosts.insert(host.to_owned());
                }
            }
            Some(Err(error)) => self.log().last_failure = Some(format!("{host}: {error}")),
        }
        browser.write_all(&NOT_CONNECTED).await
    }
}

async fn read_target(browser: &mut TcpStream) -> io::Result<Url> {
    let [_version] = read_bytes(browser).await?;
    let _methods = read_counted(browser).await?;
    browser.write_all(&NO_AUTHENTICATION).await?;
    let host = match read_bytes(browser).await? {
        [5, 1, _, 1] => Ipv4Addr::from(read_bytes::<4>(browser).await?).to_string(),
        [5, 1, _, 3] => String::from_utf8_lossy(&read_counted(browser).await?).into_owned(),
        [5, 1, _, 4] => Ipv6Addr::from(read_bytes::<16>(browser).await?).to_string(),
        _ => return Err(io::ErrorKind::Unsupported.into()),
    };
    let host = if host.contains(':') { format!("[{host}]") } else { host };
    let port = browser.read_u16().await?;
    let scheme = if port == 80 { "http" } else { "https" };
    Url::parse(&format!("{scheme}://{host}:{port}/")).map_err(io::Error::other)
}

async fn read_bytes<const COUNT: usize>(browser: &mut TcpStream) -> io::Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    browser.read_exact(&mut bytes).await?;
    Ok(bytes)
}

/// Bytes that follow their count.
async fn read_counted(browser: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; usize::from(browser.read_u8().await?)];
    browser.read_exact(&mut bytes).await?;
    Ok(bytes)
}
