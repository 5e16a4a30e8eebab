//! `bl serve`: one engine behind our own API, MCP, and the APIs of SearXNG and Tavily.

mod access;
mod bodies;
mod connections;
mod dialect;
mod entrance;
mod flights;
mod log;
mod metrics;
mod native;
mod openapi;
mod searxng;
mod tavily;

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::{get, post};
use bl_engine::Engine;
use bl_wire::Error;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;

use self::access::Access;
use self::bodies::BodyRoom;
use self::dialect::Dialect;
use self::entrance::{Admitted, Queue};
use self::flights::Flights;
use self::log::Log;
use self::metrics::Metrics;
use crate::args::Serve;
use crate::mcp::Tools;
use crate::signals::Stop;

struct Server {
    engine: Engine,
    access: Access,
    bodies: BodyRoom,
    /// For requests whose headers hold no token. They have their own room, so that they cannot fill the other.
    strangers_bodies: BodyRoom,
    queue: Queue,
    flights: Flights,
    metrics: Metrics,
    log: Log,
}

type App = axum::extract::State<Arc<Server>>;

pub async fn run(engine: Engine, args: &Serve, token: Option<&str>) -> Result<u8, Error> {
    let is_loopback = args.listen.ip().to_canonical().is_loopback();
    if !is_loopback && token.is_none() && !args.no_auth {
        let why = "anyone who can reach it could spend your keys";
        return Err(Error::request(format!(
            "{} is not loopback, and {why}: set BL_SERVE_TOKEN, or pass --no-auth",
            args.listen
        )));
    }
    let (stop, serving) = (Stop::listen(), &engine.config().serve);
    let unusable = |error| Error::request(format!("--listen: {} cannot be used: {error}", args.listen));
    let listener = connections::listen(args.listen).map_err(unusable)?;
    let server = Arc::new(Server {
        access: Access { token: token.map(str::to_owned), hosts: is_loopback.then(|| serving.hosts.clone()) },
        bodies: BodyRoom::new(1 << 20, 32 << 20),
        strangers_bodies: BodyRoom::new(256 << 10, 4 << 20),
        queue: Queue::new(serving.concurrency, serving.queue),
        flights: Flights::default(),
        metrics: Metrics::default(),
        log: Log::start(),
        engine,
    });
    server.log.write(json!({"event": "listening", "address": listener.local_addr().map_err(unusable)?}));
    connections::serve(listener, router(&server), stop).await;
    server.log.flush();
    Ok(0)
}

fn router(server: &Arc<Server>) -> Router {
    // With no sessions, any replica can answer any call. `Access` checks the host and the origin for every route.
    let config = StreamableHttpServerConfig::default().with_legacy_session_mode(false).with_json_response(true);
    let (tools, config) = (Tools(server.engine.clone()), config.disable_allowed_hosts().disable_allowed_origins());
    let mcp = StreamableHttpService::new(move || Ok(tools.clone()), Arc::new(NeverSessionManager::default()), config);
    let either = get(searxng::search).post(async |app: App, request: Admitted| match request.dialect {
        Dialect::Tavily => tavily::search(app, request).await,
        _ => searxng::search(app, request).await,
    });
    Router::new()
        .route("/v1/search", post(native::search))
        .route("/v1/fetch", post(native::fetch))
        .route_service("/mcp", mcp)
        .route("/", either.clone())
        .route("/search", either.clone())
        .route("/search/", either)
        .route("/extract", post(tavily::extract))
        .route("/metrics", get(metrics::show))
        .route("/healthz", get(async || dialect::json(StatusCode::OK, &json!({"status": "ok"}))))
        .route("/openapi.json", get(openapi::show))
        .fallback(async |request: Admitted| {
            request.dialect.refuse(StatusCode::NOT_FOUND, "no such route; see /openapi.json")
        })
        .method_not_allowed_fallback(async |request: Admitted| {
            request.dialect.refuse(StatusCode::METHOD_NOT_ALLOWED, "this route does not take that method")
        })
        .layer(axum::middleware::from_fn_with_state(Arc::clone(server), entrance::receive))
        .with_state(Arc::clone(server))
}
