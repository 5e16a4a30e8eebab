//! What every request goes through: the checks on who it is, its body, the queue, and the log.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use serde_json::json;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout};

use super::bodies::{ReadBody, Unread, discard};
use super::dialect::{Dialect, Ending};
use super::{App, Server};

const LONGEST_QUEUEING: Duration = Duration::from_secs(5);
/// These cost nothing, and must answer under load.
const UNQUEUED: [&str; 3] = ["/healthz", "/metrics", "/openapi.json"];
const QUEUED: [&str; 7] = ["/v1/search", "/v1/fetch", "/mcp", "/", "/search", "/search/", "/extract"];

pub struct Queue {
    running: Semaphore,
    admitted: Semaphore,
    capacity: usize,
}

impl Queue {
    pub fn new(concurrency: usize, queue: usize) -> Self {
        let capacity = concurrency + queue;
        Self { running: Semaphore::new(concurrency), admitted: Semaphore::new(capacity), capacity }
    }

    /// Running or waiting.
    pub fn in_flight(&self) -> usize {
        self.capacity - self.admitted.available_permits()
    }

    async fn enter(&self, patience: Duration) -> Option<[SemaphorePermit<'_>; 2]> {
        Some([self.admitted.try_acquire().ok()?, timeout(patience, self.running.acquire()).await.ok()?.ok()?])
    }
}

/// A request that has been let in.
#[derive(Clone)]
pub struct Admitted {
    pub dialect: Dialect,
    pub query: String,
    pub body: Bytes,
    pub queued_for: Duration,
}

impl<S: Sync> FromRequest<S> for Admitted {
    type Rejection = StatusCode;

    async fn from_request(mut request: Request, _: &S) -> Result<Self, StatusCode> {
        request.extensions_mut().remove().ok_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}

/// Writes the request's line when dropped, so that one whose client has gone gets a line too.
struct Visit<'a> {
    server: &'a Server,
    method: String,
    route: &'static str,
    started: Instant,
    status: u16,
    ending: Option<Ending>,
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let (elapsed, ending) = (self.started.elapsed(), self.ending.as_ref());
        self.server.metrics.count_request(self.route, self.status);
        self.server.log.write(json!({
            "event": "request",
            "method": self.method,
            "path": self.route,
            "status": self.status,
            "elapsed_ms": elapsed.as_millis() as u64,
            "outcome": ending.map(|ending| ending.outcome),
            "query_id": ending.map(|ending| &ending.query_id),
        }));
    }
}

pub async fn receive(server: App, request: Request, next: Next) -> Response {
    // Only known paths are logged, as any other may hold anything.
    let route = UNQUEUED.into_iter().chain(QUEUED).find(|route| *route == request.uri().path()).unwrap_or("other");
    let method = request.method().to_string();
    // 499 is what proxies log for a client that has gone.
    let mut visit = Visit { server: &server, method, route, started: Instant::now(), status: 499, ending: None };
    let mut response = admit(&server, route, request, next).await;
    (visit.status, visit.ending) = (response.status().as_u16(), response.extensions_mut().remove());
    response
}

async fn admit(server: &Server, route: &str, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let body = match checked_body(server, route, &parts.headers, body).await {
        Ok(body) => body,
        Err((status, message)) => return Dialect::of(route, &parts.headers, None).refuse(status, message),
    };
    let dialect = Dialect::of(route, &parts.headers, Some(&body.bytes));
    let (arrived, patience) = (Instant::now(), LONGEST_QUEUEING.min(server.engine.config().settings.timeout / 2));
    let place = if QUEUED.contains(&route) { server.queue.enter(patience).await } else { None };
    if QUEUED.contains(&route) && place.is_none() {
        return dialect.refuse(OVERLOADED.0, OVERLOADED.1);
    }
    let query = parts.uri.query().unwrap_or_default().to_owned();
    parts.extensions.insert(Admitted { dialect, query, body: body.bytes.clone(), queued_for: arrived.elapsed() });
    next.run(Request::from_parts(parts, Body::from(body.bytes.clone()))).await
}

/// A status, and why.
type Rejection = (StatusCode, &'static str);

const OVERLOADED: Rejection = (StatusCode::SERVICE_UNAVAILABLE, "the server is overloaded");
const NO_TOKEN: Rejection = (StatusCode::UNAUTHORIZED, "send the server's token as Authorization: Bearer TOKEN");

/// The body of a caller who may come in. A stranger's is read only where it may hold the token.
async fn checked_body<'a>(
    server: &'a Server,
    route: &str,
    headers: &HeaderMap,
    body: Body,
) -> Result<ReadBody<'a>, Rejection> {
    if let Some(why) = server.access.foreign(headers) {
        discard(body);
        return Err((StatusCode::FORBIDDEN, why));
    }
    if server.access.admits_headers(headers) {
        return server.bodies.read(body).await.map_err(|unread| match unread {
            Unread::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "the body must be at most 1 MiB"),
            Unread::TooSlow => (StatusCode::REQUEST_TIMEOUT, "the body must arrive whole within 10 s"),
            Unread::CutOff => (StatusCode::BAD_REQUEST, "the body was cut off"),
            Unread::NoRoom => OVERLOADED,
        });
    }
    if !matches!(route, "/healthz" | "/" | "/search" | "/search/" | "/extract") {
        discard(body);
        return Err(NO_TOKEN);
    }
    let body = server.strangers_bodies.read(body).await.map_err(|_| NO_TOKEN)?;
    if route == "/healthz" || server.access.admits_body(&body.bytes) { Ok(body) } else { Err(NO_TOKEN) }
}
