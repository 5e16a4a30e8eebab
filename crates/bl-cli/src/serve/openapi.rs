//! `/openapi.json`, made from the tools' table and the reports' own types.

use axum::http::StatusCode;
use axum::response::Response;
use bl_request::tool::{self, Tool};
use bl_wire::{FetchReport, Report};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{App, dialect};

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
    let operation = |tool: &Tool, report: Schema| {
        let content = |schema: Value| json!({"application/json": {"schema": schema}});
        let responses = STATUSES.map(|(status, meaning)| {
            (status.to_string(), json!({"description": meaning, "content": content(json!(report))}))
        });
        let mut responses = Map::from_iter(responses);
        responses
            .insert("default".into(), json!({"description": "Turned away: 401, 403, 408, 413, or 503 under overload"}));
        json!({"post": {
            "operationId": tool.name,
            "description": tool.description,
            "requestBody": {"required": true, "content": content(tool.schema(server.engine.config()))},
            "responses": responses,
        }})
    };
    let paths = json!({
        "/v1/search": operation(&tool::SEARCH, types.subschema_for::<Report>()),
        "/v1/fetch": operation(&tool::FETCH, types.subschema_for::<FetchReport>()),
    });
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "bl", "version": env!("CARGO_PKG_VERSION")},
        "paths": paths,
        "security": Vec::from_iter(server.access.token.is_some().then(|| json!({"token": []}))),
        "components": {"schemas": types.take_definitions(true), "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    });
    dialect::json(StatusCode::OK, &document)
}
