//! Hooks into the client's resolver and connector, which time them and hold them to the connect limit.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;
use std::{error, fmt};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tower::Service;

use crate::guard::Guard;
use crate::trace::Trace;

type BoxError = Box<dyn error::Error + Send + Sync>;

tokio::task_local! {
    // One client serves all requests and its hooks take no arguments, so each finds its request here.
    static ATTEMPT: Attempt;
}

#[derive(Clone)]
pub(crate) struct Attempt {
    pub trace: Trace,
    pub connect_limit: Duration,
    /// With the host that it guards. The proxy, which the user chose, may be anywhere.
    pub guarded: Option<(Arc<Guard>, String)>,
}

impl Attempt {
    pub fn scope<F: Future>(self, future: F) -> impl Future<Output = F::Output> {
        ATTEMPT.scope(self, future)
    }
}

#[derive(Debug)]
pub(crate) struct ConnectTimeout(pub Duration);

impl fmt::Display for ConnectTimeout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no connection within {:?}", self.0)
    }
}

impl error::Error for ConnectTimeout {}

pub(crate) struct TimedResolver;

impl Resolve for TimedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let Attempt { trace, guarded, .. } = ATTEMPT.try_with(Attempt::clone)?;
            trace.resolving();
            let mut addresses: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            trace.resolved();
            // These very addresses are the ones connected to, so a second answer from DNS cannot slip past.
            if let Some((guard, host)) = guarded
                && host == name.as_str()
            {
                addresses = guard.permitted(&host, addresses)?;
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

#[derive(Clone)]
pub(crate) struct TimedConnect<S>(pub S);

impl<S, Target> Service<Target> for TimedConnect<S>
where
    S: Service<Target, Error = BoxError>,
    S::Future: Send + 'static,
{
    type Response = S::Response;
    type Error = BoxError;
    type Future = Pin<Box<dyn Future<Output = Result<S::Response, BoxError>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), BoxError>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, target: Target) -> Self::Future {
        let attempt = ATTEMPT.try_with(Attempt::clone);
        let connecting = self.0.call(target);
        Box::pin(async move {
            let attempt = attempt?;
            let trace = attempt.trace.clone();
            let limit = attempt.connect_limit;
            trace.connecting();
            let connection = tokio::time::timeout(limit, attempt.scope(connecting)).await;
            let connection = connection.map_err(|_| ConnectTimeout(limit))??;
            trace.connected();
            Ok(connection)
        })
    }
}
