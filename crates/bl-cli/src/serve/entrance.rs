//! What every request goes through: the checks on who it is, its body, the queue, and the log.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;
use serde_json::json;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout};

use super::connections::CLIENT_PATIENCE;
use super::dialect::{Dialect, Ending};
use super::{App, Server};

const MAX_BODY_BYTES: usize = 1 << 20;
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
    let body = timeout(CLIENT_PATIENCE, read(body)).await.unwrap_or(Err(StatusCode::REQUEST_TIMEOUT));
    let dialect = Dialect::of(route, &parts.headers, body.as_deref().unwrap_or_default());
    let refuse_with = |status, message, (name, value)| {
        let mut response = dialect.refuse(status, message);
        response.headers_mut().insert::<header::HeaderName>(name, HeaderValue::from_static(value));
        response
    };
    if let Some(why) = server.access.foreign(&parts.headers) {
        return dialect.refuse(StatusCode::FORBIDDEN, why);
    }
    let body = match body {
        Ok(body) => body,
        Err(status) => return dialect.refuse(status, "the body must be at most 1 MiB, and arrive whole within 10 s"),
    };
    if route != "/healthz" && !server.access.admits(&parts.headers, &body) {
        let message = "send the server's token as Authorization: Bearer TOKEN";
        return refuse_with(StatusCode::UNAUTHORIZED, message, (header::WWW_AUTHENTICATE, "Bearer"));
    }
    let (arrived, patience) = (Instant::now(), LONGEST_QUEUEING.min(server.engine.config().settings.timeout / 2));
    let place = if QUEUED.contains(&route) { server.queue.enter(patience).await } else { None };
    if QUEUED.contains(&route) && place.is_none() {
        return refuse_with(StatusCode::SERVICE_UNAVAILABLE, "the server is overloaded", (header::RETRY_AFTER, "1"));
    }
    let query = parts.uri.query().unwrap_or_default().to_owned();
    parts.extensions.insert(Admitted { dialect, query, body: body.clone(), queued_for: arrived.elapsed() });
    next.run(Request::from_parts(parts, Body::from(body))).await
}

/// Some way past the limit it reads on and keeps nothing: a client that is cut off while sending sees no reply.
async fn read(body: Body) -> Result<Bytes, StatusCode> {
    let is_hopeless = |size: u64| size > 8 * MAX_BODY_BYTES as u64;
    let (announced, mut chunks, mut bytes, mut size) =
        (body.size_hint().lower(), body.into_data_stream(), Vec::new(), 0);
    while !is_hopeless(announced.max(size as u64))
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|_| StatusCode::BAD_REQUEST)?;
        size += chunk.len();
        bytes.extend_from_slice(if size <= MAX_BODY_BYTES { &chunk } else { &[] });
    }
    if size > MAX_BODY_BYTES || is_hopeless(announced) { Err(StatusCode::PAYLOAD_TOO_LARGE) } else { Ok(bytes.into()) }
}
