//! The routes under `/v1`: a tool's arguments in, the whole report out.

use axum::http::StatusCode;
use axum::response::Response;
use bl_engine::RunMode;
use bl_request::input::Search;
use bl_request::reply::Reply;
use bl_request::tool;
use bl_request::verbs::{SEARCH, Tool, Verb};
use bl_types::VerbReport;

use super::admission::Admitted;
use super::apis::respond;
use super::server::App;

pub async fn call(verb: &'static Verb, tool: &Tool, server: App, request: Admitted) -> Response {
    let config = server.engine.config();
    let arguments = tool::arguments(&request.body);
    let reply = match arguments.and_then(|arguments| tool::call(verb, &arguments, tool.route_budget, config)) {
        // Web searches are shared with those of the other APIs, and counted with them.
        Ok(input) if *verb == SEARCH => {
            let report = server.search(Search { input }, request.queued_for).await;
            return respond(report.envelope(), report.query_id(), report.as_ref());
        }
        Ok(input) => server.engine.run(input, &RunMode { queued_for: request.queued_for, ..RunMode::default() }).await,
        Err(refusal) => Reply::refused(verb, "", &refusal, config.settings.exit_codes),
    };
    let mut response = respond(reply.envelope(), reply.query_id(), &reply);
    if reply.is_an_answer() {
        *response.status_mut() = StatusCode::OK;
    }
    response
}
