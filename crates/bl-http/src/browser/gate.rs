//! A SOCKS5 proxy on loopback for the length of one read. It holds each connection to the policy and the address guard.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bl_types::{Failure, Outcome};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use url::Url;

use crate::Executor;

const MAX_CONNECTIONS: usize = 100;
const MAX_NAMED_HOSTS: usize = 10;
const MAX_REMEMBERED_HOSTS: usize = 1000;
const NO_AUTHENTICATION: [u8; 2] = [5, 0];
const CONNECTED: [u8; 10] = [5, 0, 0, 1, 0, 0, 0, 0, 0, 0];
const TLS_HANDSHAKE: u8 = 22;

/// Dropping it closes every connection.
pub struct Gate {
    pub port: u16,
    keeper: Arc<Gatekeeper>,
    _listening: JoinSet<()>,
}

struct Gatekeeper {
    executor: Arc<Executor>,
    /// The last failure of each host.
    failures: Mutex<BTreeMap<String, Failure>>,
}

impl Gate {
    pub async fn open(executor: Arc<Executor>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let port = listener.local_addr()?.port();
        let keeper = Arc::new(Gatekeeper { executor, failures: Mutex::default() });
        let mut listening = JoinSet::new();
        listening.spawn(Arc::clone(&keeper).listen(listener));
        Ok(Self { port, keeper, _listening: listening })
    }

    pub fn refusals(&self) -> Option<String> {
        let failures = self.keeper.failures();
        let refused = failures.iter().filter(|(_, failure)| failure.outcome == Outcome::InvalidRequest);
        let hosts = Vec::from_iter(refused.take(MAX_NAMED_HOSTS).map(|(host, _)| host.as_str())).join(", ");
        (!hosts.is_empty()).then(|| format!("the address guard or the policy kept the browser from {hosts}"))
    }

    /// Why the browser got no connection to this address's host.
    pub fn failure_at(&self, address: &Url) -> Option<Failure> {
        self.keeper.failures().get(address.host_str()?).cloned()
    }
}

impl Gatekeeper {
    fn failures(&self) -> MutexGuard<'_, BTreeMap<String, Failure>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// The browser sees a failure here as a connection that was closed.
    async fn serve(self: Arc<Self>, mut browser: TcpStream) -> io::Result<()> {
        let target = read_target(&mut browser).await?;
        match self.executor.tunnel(&target).await {
            Ok(mut site) => copy_bidirectional(&mut browser, &mut site).await.map(drop),
            Err(error) => {
                let mut failures = self.failures();
                if failures.len() < MAX_REMEMBERED_HOSTS {
                    failures.insert(target.host_str().unwrap_or_default().to_owned(), error.into());
                }
                Ok(())
            }
        }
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
    // The scheme decides the proxy and the guard's checks. SOCKS does not name it, but the first byte shows it.
    browser.write_all(&CONNECTED).await?;
    let mut first_byte = [0];
    if browser.peek(&mut first_byte).await? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let scheme = if first_byte == [TLS_HANDSHAKE] { "https" } else { "http" };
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
