//! The kinds of request that readers make.

use bl_types::HttpRequest;
use serde_json::Value;
use url::Url;

use crate::reader::Ask;

/// A GET of `endpoint`, which is one of our own constants with at most a checked path added.
pub fn get(endpoint: &str, parameters: &[(&str, &str)]) -> Option<Ask> {
    let mut url = Url::parse(endpoint).ok()?;
    if !parameters.is_empty() {
        url.query_pairs_mut().extend_pairs(parameters);
    }
    Some(Ask { request: HttpRequest::get(url).header("Accept", "application/json"), is_api_call: true })
}

pub fn post(endpoint: &str, body: &Value) -> Option<Ask> {
    let mut ask = get(endpoint, &[])?.header("Content-Type", "application/json");
    ask.request.body = Some(body.to_string());
    Some(ask)
}

/// A GET that is no call to a service.
pub fn page(address: &str) -> Option<Ask> {
    let request = HttpRequest::get(Url::parse(address).ok()?).header("Accept", "text/html, */*;q=0.8");
    Some(Ask { request, is_api_call: false })
}
