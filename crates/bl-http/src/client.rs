//! A pool of connections, and one exchange over it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bl_types::{HttpRequest, Phase, RawReply, TransportError};
use tokio::time::{Instant, sleep_until, timeout_at};

use crate::body::{self, BodyLimit};
use crate::chain::Chain;
use crate::connect::{Attempt, TimedConnect, TimedResolver};
use crate::error;
use crate::guard::Guard;
use crate::proxy::Proxies;
use crate::tls::Roots;
use crate::trace::Trace;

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

pub(crate) struct Pool {
    pub proxies: Arc<Proxies>,
    pub roots: Arc<Roots>,
    guard: Option<Arc<Guard>>,
    client: OnceLock<Result<reqwest::Client, TransportError>>,
}

pub(crate) struct Unanswered {
    pub error: TransportError,
    /// The server's certificates, if their missing issuers are all that is known to be wrong.
    pub short_chain: Option<Box<Chain>>,
}

impl From<TransportError> for Unanswered {
    fn from(error: TransportError) -> Self {
        Self { error, short_chain: None }
    }
}

impl Pool {
    pub fn new(proxies: Arc<Proxies>, roots: Arc<Roots>, guard: Option<Arc<Guard>>) -> Self {
        Self { proxies, roots, guard, client: OnceLock::new() }
    }

    pub async fn send(
        &self,
        request: &HttpRequest,
        limits: TimeLimits,
        size: BodyLimit<'_>,
        trace: &Trace,
    ) -> Result<RawReply, Unanswered> {
        let started = Instant::now();
        if let Some(guard) = &self.guard {
            let dns_time = limits.connect.min(limits.deadline.saturating_duration_since(started) / 2);
            guard.admit(&request.url, self.proxies.for_url(&request.url), dns_time).await?;
        }
        trace.begin();
        let guarded = self.guard.clone().zip(request.url.host_str().map(str::to_owned));
        let attempt = Attempt { trace: trace.clone(), connect_limit: limits.connect, guarded };
        let exchange = attempt.scope(async {
            let response = self.response(request, limits.read, trace).await?;
            Ok(body::read_reply(response, limits.read, size, trace).await?)
        });
        match timeout_at(limits.deadline, exchange).await {
            Ok(result) => result,
            Err(_) => Err(TransportError::Timeout { phase: trace.phase(), after: started.elapsed() }.into()),
        }
    }

    /// Up to the end of its headers.
    async fn response(
        &self,
        request: &HttpRequest,
        read: Duration,
        trace: &Trace,
    ) -> Result<reqwest::Response, Unanswered> {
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
            sent = builder.send() => sent.map_err(|cause| Unanswered {
                short_chain: error::short_chain(&cause).map(Box::new),
                error: error::before_reply(cause, request, self.proxies.for_url(&request.url), trace.phase()),
            }),
            () = silence_once_connected(trace, read) => {
                Err(TransportError::Timeout { phase: Phase::FirstByte, after: read }.into())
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
