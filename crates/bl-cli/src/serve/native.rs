//! `/v1/search` and `/v1/fetch`: tool arguments in, the whole report out.

use std::sync::Arc;

use axum::response::Response;
use bl_document::conclude as conclude_fetch;
use bl_engine::RunMode;
use bl_request::fetch::DEFAULT_MAX_CHARS;
use bl_request::input::Search;
use bl_request::tool;

use super::admission::Admitted;
use super::apis::respond;
use super::server::App;

pub async fn search(server: App, request: Admitted) -> Response {
    let base = Search::new("").max_chars(server.engine.config().serve.most_chars);
    let report = match tool::arguments(&request.body).and_then(|arguments| tool::search(&arguments, &base)) {
        Ok(search) => server.search(search, request.queued_for).await,
        Err(refusal) => Arc::new(server.engine.refuse(&base, &refusal)),
    };
    respond(report.as_ref().into(), Some(&report.query_id), report.as_ref())
}

pub async fn fetch(server: App, request: Admitted) -> Response {
    let config = server.engine.config();
    let fetch = tool::arguments(&request.body).and_then(|arguments| tool::fetch(&arguments, DEFAULT_MAX_CHARS, config));
    let report = match fetch {
        Ok(fetch) => server.engine.fetch(&fetch, &RunMode::default()).await,
        Err(refusal) => conclude_fetch::refused(&refusal, config.settings.exit_codes),
    };
    respond((&report).into(), None, &report)
}
