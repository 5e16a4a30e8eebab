//! `bl serve`: one engine behind our own API, MCP, and the APIs of SearXNG and Tavily.

mod access;
mod admission;
mod apis;
mod bodies;
mod connections;
mod metrics;
mod native;
mod openapi;
mod outbox;
mod queue;
mod searxng;
mod server;
mod shared_searches;
mod tavily;

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::{get, post};
use bl_engine::Engine;
use bl_request::verbs;
use bl_types::Error;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use tracing_appender::non_blocking::ErrorCounter;

use self::access::Access;
use self::admission::Admitted;
use self::apis::HttpApi;
use self::server::{App, Server};
use crate::args::Serve;
use crate::logging::SERVER_TARGET;
use crate::mcp::Tools;
use crate::signals::Stop;

pub async fn run(engine: Engine, args: &Serve, token: Option<&str>, lost_lines: ErrorCounter) -> Result<(), Error> {
    let is_loopback = args.listen.ip().to_canonical().is_loopback();
    if !is_loopback && token.is_none() && !args.no_auth {
        let why = "anyone who can reach it could spend your keys";
        return Err(Error::request(format!(
            "{} is not loopback, and {why}: set BL_SERVE_TOKEN, or pass --no-auth",
            args.listen
        )));
    }
    let stop = Stop::listen();
    let unusable = |error| Error::request(format!("--listen: {} cannot be used: {error}", args.listen));
    let listener = connections::listen(args.listen).map_err(unusable)?;
    let address = listener.local_addr().map_err(unusable)?;
    let hosts = if is_loopback { Some(engine.config().serve.hosts.clone()) } else { None };
    let access = Access { token: token.map(str::to_owned), hosts };
    let server = Arc::new(Server::new(engine, access, lost_lines));
    tokio::spawn(server.outbox.clone().drop_stalled_clients());
    tracing::info!(target: SERVER_TARGET, event = "listening", %address);
    connections::serve(listener, router(&server), stop).await;
    Ok(())
}

fn router(server: &Arc<Server>) -> Router {
    // With no sessions, any replica can answer any call. `Access` checks the host and the origin for every route.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts()
        .disable_allowed_origins();
    let tools = Tools(server.engine.clone());
    let mcp = StreamableHttpService::new(move || Ok(tools.clone()), Arc::new(NeverSessionManager::default()), config);
    let either = get(searxng::search).post(async |app: App, request: Admitted| match request.api {
        HttpApi::Tavily => tavily::search(app, request).await,
        _ => searxng::search(app, request).await,
    });
    let mut router = Router::new();
    for (verb, tool) in verbs::tools() {
        router =
            router.route(tool.route, post(move |app: App, request: Admitted| native::call(verb, tool, app, request)));
    }
    router
        .route_service("/mcp", mcp.clone())
        .route_service("/mcp/", mcp)
        .route("/config", get(searxng::config))
        .route("/", either.clone())
        .route("/search", either.clone())
        .route("/search/", either)
        .route("/extract", post(tavily::extract))
        .route("/metrics", get(async |server: App| server.metrics.response(server.queue.in_flight())))
        .route("/healthz", get(async || apis::json(StatusCode::OK, &json!({"status": "ok"}))))
        .route("/openapi.json", get(openapi::show))
        .fallback(async |request: Admitted| {
            request.api.refuse(StatusCode::NOT_FOUND, "no such route; see /openapi.json")
        })
        .method_not_allowed_fallback(async |request: Admitted| {
            request.api.refuse(StatusCode::METHOD_NOT_ALLOWED, "this route does not take that method")
        })
        .layer(axum::middleware::from_fn_with_state(Arc::clone(server), admission::receive))
        .with_state(Arc::clone(server))
}
