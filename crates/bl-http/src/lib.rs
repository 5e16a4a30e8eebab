//! Sends one HTTP request within its limits, and returns the raw reply or a transport error.
//!
//! This is the only crate with an HTTP client. It knows no source, leaves redirects and retries to its caller, and never
//! looks at what a source or a page says.

mod body;
pub mod browser;
mod certificate_error;
mod chain;
mod client;
mod connect;
mod error;
mod guard;
mod issuers;
mod proxy;
mod room;
mod system_proxy;
mod tls;
mod trace;
mod tunnel;

use std::path::PathBuf;
use std::sync::Arc;

use bl_types::{Error, HttpRequest, MAX_BODY_BYTES, RawReply, TransportError};
use tokio::net::TcpStream;
use url::Url;

pub use client::TimeLimits;
pub use guard::Guard;
pub use proxy::Proxies;
pub use room::{BodyMemory, PageRoom};
pub use trace::Trace;

use crate::body::BodyLimit;
use crate::client::{Pool, Unanswered};
use crate::tls::Roots;

/// The servers behind one name may each have a certificate of their own.
const MAX_CHAINS_TO_MEND: usize = 3;

/// Creating one costs nothing: the client and the roots are made on first use.
pub struct Executor {
    pool: Arc<Pool>,
    /// For addresses that came from the web, such as those in a certificate.
    guarded_pool: Arc<Pool>,
    guard: Arc<Guard>,
}

impl Executor {
    /// Its requests may go anywhere. `roots_file` replaces the system's certificate authorities.
    pub fn new(proxies: Arc<Proxies>, roots_file: Option<PathBuf>, guard: Guard) -> Result<Self, Error> {
        let roots = Arc::new(Roots::new(roots_file)?);
        let guard = Arc::new(guard);
        // There are two pools, as a connection that is already open is not checked again.
        let pool = Arc::new(Pool::new(Arc::clone(&proxies), Arc::clone(&roots), None));
        let guarded_pool = Arc::new(Pool::new(proxies, roots, Some(Arc::clone(&guard))));
        Ok(Self { pool, guarded_pool, guard })
    }

    /// An executor whose every request passes the guard.
    pub fn guarded(&self) -> Self {
        let pool = Arc::clone(&self.guarded_pool);
        Self { guarded_pool: Arc::clone(&pool), pool, guard: Arc::clone(&self.guard) }
    }

    /// `trace` can be read while the request runs, and after it is cancelled. A page's reply is held in its `room`.
    pub async fn send(
        &self,
        request: &HttpRequest,
        limits: TimeLimits,
        room: Option<&PageRoom>,
        trace: &Trace,
    ) -> Result<RawReply, TransportError> {
        let size = room.map_or(BodyLimit::Bytes(MAX_BODY_BYTES), BodyLimit::Room);
        let mut mended = 0;
        loop {
            match self.pool.send(request, limits, size, trace).await {
                Ok(reply) => return Ok(reply),
                // The handshake failed, so the server has not seen the request.
                Err(Unanswered { short_chain: Some(chain), .. }) if mended < MAX_CHAINS_TO_MEND => {
                    let place = error::place(&request.url, self.pool.proxies.for_url(&request.url));
                    // Boxed, so that it takes no room in the requests that never need it.
                    Box::pin(issuers::mend(*chain, &self.guarded_pool, limits, &place)).await?;
                    mended += 1;
                }
                Err(unanswered) => return Err(unanswered.error),
            }
        }
    }

    /// A bare connection to the host and the port of `target`. It is always guarded.
    pub async fn tunnel(&self, target: &Url) -> Result<TcpStream, TransportError> {
        tunnel::open(target, &self.guard, &self.pool.proxies).await
    }

    /// Whether an address is on the user's own networks, and so must not be told to a third party.
    pub async fn is_private(&self, url: &Url) -> bool {
        self.guard.is_private(url).await
    }
}
