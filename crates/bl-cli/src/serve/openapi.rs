//! `/openapi.json`, made from the tools' table and the reports' own types.

use axum::http::StatusCode;
use axum::response::Response;
use bl_request::config::Config;
use bl_request::tool::{self, Tool};
use bl_types::{FetchReport, Report};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::apis;
use super::server::App;

const STATUSES: [(u16, &str); 5] = [
    (200, "`results` or `no_results`"),
    (400, "`invalid_request`"),
    (429, "`rate_limited`"),
    (502, "Any other failure"),
    (504, "`timeout`"),
];

pub async fn show(server: App) -> Response {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let mut types = settings.with(|settings| settings.definitions_path = "/components/schemas".into()).into_generator();
    let config = server.engine.config();
    let paths = json!({
        "/v1/search": operation(&tool::SEARCH, config, &types.subschema_for::<Report>()),
        "/v1/fetch": operation(&tool::FETCH, config, &types.subschema_for::<FetchReport>()),
    });
    let security = if server.access.token.is_some() { json!([{"token": []}]) } else { json!([]) };
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "bl", "version": env!("CARGO_PKG_VERSION")},
        "paths": paths,
        "security": security,
        "components": {
            "schemas": types.take_definitions(true),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    });
    apis::json(StatusCode::OK, &document)
}

fn operation(tool: &Tool, config: &Config, report: &Schema) -> Value {
    let content = |schema: Value| json!({"application/json": {"schema": schema}});
    let mut responses = Map::new();
    for (status, meaning) in STATUSES {
        responses.insert(status.to_string(), json!({"description": meaning, "content": content(json!(report))}));
    }
    let turned_away = "Turned away: 401, 403, 408, 413, or 503 under overload";
    responses.insert("default".into(), json!({"description": turned_away}));
    json!({"post": {
        "operationId": tool.name,
        "description": tool.description,
        "requestBody": {"required": true, "content": content(tool.schema(config))},
        "responses": responses,
    }})
}
