//! Cookies, which last for the reading of one page. Some sites redirect in a circle until theirs comes back.

use std::sync::{Mutex, PoisonError};

use bl_wire::{HttpRequest, RawReply};
use cookie_store::{CookieStore, RawCookie};
use url::Url;

#[derive(Default)]
pub struct Cookies(Mutex<CookieStore>);

impl Cookies {
    pub fn add_to(&self, request: &HttpRequest) -> HttpRequest {
        let store = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let pairs: Vec<_> =
            store.get_request_values(&request.url).map(|(name, value)| format!("{name}={value}")).collect();
        if pairs.is_empty() { request.clone() } else { request.clone().header("Cookie", pairs.join("; ")) }
    }

    pub fn take_from(&self, reply: &RawReply, url: &Url) {
        let headers = reply.headers.iter().filter(|(name, _)| name == "set-cookie");
        let cookies = headers.filter_map(|(_, header)| RawCookie::parse(header.clone()).ok());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).store_response_cookies(cookies, url);
    }
}
