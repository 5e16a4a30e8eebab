//! What every request goes through: the checks on who it is, its body, the queue, room for its reply, and the log.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use bl_request::verbs;
use tokio::time::Instant;

use super::apis::{HttpApi, LoggedOutcome};
use super::bodies::{ReadBody, Unread, discard};
use super::connections::HangUp;
use super::outbox::Unsendable;
use super::server::{App, Server};
use crate::logging::SERVER_TARGET;
use crate::mcp::greeting;

const LONGEST_QUEUEING: Duration = Duration::from_secs(5);
/// These cost nothing, and must answer under load.
const UNQUEUED: [&str; 4] = ["/healthz", "/metrics", "/openapi.json", "/config"];
/// Beside the verbs' own.
const QUEUED: [&str; 6] = ["/mcp", "/mcp/", "/", "/search", "/search/", "/extract"];

/// A request that has been let in.
#[derive(Clone)]
pub struct Admitted {
    pub api: HttpApi,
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
struct LogOnDrop<'a> {
    server: &'a Server,
    method: String,
    route: &'static str,
    started: Instant,
    status: u16,
    outcome: Option<LoggedOutcome>,
}

impl Drop for LogOnDrop<'_> {
    fn drop(&mut self) {
        self.server.metrics.count_request(self.route, self.status);
        tracing::info!(
            target: SERVER_TARGET,
            event = "request",
            method = self.method,
            path = self.route,
            status = self.status,
            elapsed_ms = self.started.elapsed().as_millis() as u64,
            outcome = self.outcome.as_ref().map(|logged| logged.outcome.name()),
            query_id = self.outcome.as_ref().and_then(|logged| logged.query_id.as_deref()),
        );
    }
}

fn queued_routes() -> impl Iterator<Item = &'static str> {
    verbs::tools().map(|(_, tool)| tool.route).chain(QUEUED)
}

pub async fn receive(server: App, request: Request, next: Next) -> Response {
    // Only known paths are logged, as any other may hold anything.
    let route =
        UNQUEUED.into_iter().chain(queued_routes()).find(|route| *route == request.uri().path()).unwrap_or("other");
    let method = request.method().to_string();
    // 499 is what proxies log for a client that has gone.
    let mut line = LogOnDrop { server: &server, method, route, started: Instant::now(), status: 499, outcome: None };
    let mut response = admit(&server, route, request, next).await;
    line.status = response.status().as_u16();
    line.outcome = response.extensions_mut().remove();
    response
}

async fn admit(server: &Server, route: &str, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let body = match checked_body(server, route, &parts.headers, body).await {
        Ok(body) => body,
        Err((status, message)) => return HttpApi::of(route, &parts.headers, None).refuse(status, message),
    };
    let api = HttpApi::of(route, &parts.headers, Some(&body.bytes));
    let mut bytes = body.bytes.clone();
    if api == HttpApi::Mcp {
        bytes = Bytes::from(bl_text::json::without_lone_surrogates(&bytes).into_owned());
        bytes = greeting::completed(&bytes).map_or(bytes, Bytes::from);
        // The SDK insists on these, which many hosts get wrong. Every reply is plain JSON all the same.
        parts.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        parts.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    }
    let arrived = Instant::now();
    let _permits;
    if queued_routes().any(|queued| queued == route) {
        let longest_wait = LONGEST_QUEUEING.min(server.engine.config().settings.timeout / 2);
        _permits = server.queue.enter(longest_wait).await;
        if _permits.is_none() {
            let (status, message) = OVERLOADED;
            return api.refuse(status, message);
        }
    }
    let query = parts.uri.query().unwrap_or_default().to_owned();
    parts.extensions.insert(Admitted { api, query, body: body.bytes.clone(), queued_for: arrived.elapsed() });
    let connection: HangUp = parts.extensions.remove().unwrap_or_default();
    let response = next.run(Request::from_parts(parts, Body::from(bytes))).await;
    server.outbox.hold(response, connection).await.unwrap_or_else(|unsendable| {
        let (status, message) = match unsendable {
            Unsendable::TooLarge => (StatusCode::BAD_REQUEST, "the reply would be over 192 MiB; ask for fewer pages"),
            Unsendable::NoRoom => OVERLOADED,
        };
        api.refuse(status, message)
    })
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
