//! Sends one HTTP request within its limits, and returns the raw reply or a transport error.
//!
//! This is the only crate with an HTTP client. It knows no source, follows no redirect, retries nothing and
//! never looks at what a body says.

mod body;
mod connect;
mod error;
mod guard;
mod private;
mod proxy;
mod room;
mod system_proxy;
mod tls;
mod trace;
mod tunnel;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bl_wire::{Error, HttpRequest, Phase, RawReply, TransportError};
use ipnet::IpNet;
use tokio::time::{Instant, sleep_until, timeout_at};

pub use private::is_private;
pub use proxy::Proxies;
pub use room::{BodyMemory, PageRoom};
pub use trace::Trace;

use crate::connect::{Attempt, TimedConnect, TimedResolver};
use crate::guard::Guard;
use crate::tls::Roots;

/// The client's own limit is 100, which a site's cookies and preload links can pass.
const MAX_HEADERS: usize = 500;
const MAX_HEADER_BYTES: u32 = 256 << 10;
/// Every request to a host shares one HTTP/2 connection, so one that has died in silence must be noticed.
const HTTP2_PING: Duration = Duration::from_secs(3);

/// The time that one request may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// DNS, TCP, the proxy's tunnel and TLS together.
    pub connect: Duration,
    /// One silence, before the headers or within the body.
    pub read: Duration,
    pub deadline: Instant,
}

/// A pool of connections. Creating one costs nothing: the client and the roots are made on first use.
pub struct Executor {
    proxies: Arc<Proxies>,
    roots: Arc<Roots>,
    guard: Option<Arc<Guard>>,
    client: OnceLock<Result<reqwest::Client, TransportError>>,
}

impl Executor {
    /// `roots_file` replaces the system's certificate authorities.
    pub fn new(proxies: Arc<Proxies>, roots_file: Option<PathBuf>) -> Result<Self, Error> {
        Ok(Self { proxies, roots: Arc::new(Roots::new(roots_file)?), guard: None, client: OnceLock::new() })
    }

    /// An executor that connects to no private address outside `allowed`. It has a pool of its own, as a
    /// connection that is already open is not checked again.
    pub fn guarded(&self, allowed: Vec<IpNet>) -> Self {
        Self {
            proxies: Arc::clone(&self.proxies),
            roots: Arc::clone(&self.roots),
            guard: Some(Arc::new(Guard { allowed })),
            client: OnceLock::new(),
        }
    }

    /// `trace` can be read while the request runs, and after it is cancelled. A page's reply is held in its `room`.
    pub async fn send(
        &self,
        request: &HttpRequest,
        limits: TimeLimits,
        room: Option<&PageRoom>,
        trace: &Trace,
    ) -> Result<RawReply, TransportError> {
        let started = Instant::now();
        if let Some(guard) = &self.guard
            && let Some(address) = proxy::address(&request.url)
        {
            guard.check(address, false).map_err(|refused| TransportError::RefusedAddress(refused.to_string()))?;
        }
        trace.begin();
        let guarded = self.guard.clone().zip(request.url.host_str().map(str::to_owned));
        let attempt = Attempt { trace: trace.clone(), connect_limit: limits.connect, guarded };
        let exchange = attempt.scope(async {
            let response = self.response(request, limits.read, trace).await?;
            body::read_reply(response, limits.read, room, trace).await
        });
        match timeout_at(limits.deadline, exchange).await {
            Ok(result) => result,
            Err(_) => Err(TransportError::Timeout { phase: trace.phase(), after: started.elapsed() }),
        }
    }

    /// A bare connection to the host and the port of `target`. It is always guarded.
    pub async fn tunnel(&self, target: &url::Url) -> Result<tokio::net::TcpStream, TransportError> {
        let strictest = Guard { allowed: Vec::new() };
        tunnel::open(target, self.guard.as_deref().unwrap_or(&strictest), &self.proxies).await
    }

    /// Up to the end of its headers.
    async fn response(
        &self,
        request: &HttpRequest,
        read: Duration,
        trace: &Trace,
    ) -> Result<reqwest::Response, TransportError> {
        let client = self.client.get_or_init(|| self.build_client()).as_ref().map_err(Clone::clone)?;
        if request.url.scheme() == "https" {
            self.roots.preload();
        }
        let mut builder = match &request.body {
            Some(body) => client.post(request.url.clone()).body(body.clone()),
            None => client.get(request.url.clone()),
        };
        for (name, value) in &request.headers {
            builder = builder.header(name, value);
        }
        if request.header_value("accept-encoding").is_none() {
            builder = builder.header("accept-encoding", body::ACCEPTED_CODINGS);
        }
        tokio::select! {
            biased;
            sent = builder.send() => sent.map_err(|cause| {
                error::before_reply(cause, request, self.proxies.for_url(&request.url), trace.phase())
            }),
            () = silence_once_connected(trace, read) => {
                Err(TransportError::Timeout { phase: Phase::FirstByte, after: read })
            }
        }
    }

    fn build_client(&self) -> Result<reqwest::Client, TransportError> {
        let proxies = Arc::clone(&self.proxies);
        reqwest::Client::builder()
            .tls_backend_preconfigured(self.roots.client_config()?)
            .proxy(reqwest::Proxy::custom(move |url| proxies.for_url(url).cloned()))
            .redirect(reqwest::redirect::Policy::none())
            .http1_max_headers(MAX_HEADERS)
            .http1_allow_obsolete_multiline_headers_in_responses(true)
            .http1_allow_spaces_after_header_name_in_responses(true)
            .http2_max_header_list_size(MAX_HEADER_BYTES)
            .http2_keep_alive_interval(HTTP2_PING)
            .http2_keep_alive_timeout(HTTP2_PING)
            .dns_resolver(TimedResolver)
            .connector_layer(tower::layer::layer_fn(TimedConnect))
            .build()
            .map_err(|cause| TransportError::Unsendable(format!("the HTTP client could not be built: {cause}")))
    }
}

/// Ends once the server has said nothing for `limit`. Time spent connecting has a limit of its own.
async fn silence_once_connected(trace: &Trace, limit: Duration) {
    loop {
        let now = Instant::now();
        let end = trace.waiting_since().unwrap_or(now) + limit;
        if end <= now {
            return;
        }
        sleep_until(end).await;
    }
}
