//! Cookies, which last for the reading of one page, or for one source's part in a search. Some sites redirect in a
//! circle until theirs comes back.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use bl_types::{HttpRequest, RawReply};
use cookie_store::{CookieStore, RawCookie};
use url::Url;

#[derive(Default)]
pub struct Cookies(Mutex<CookieStore>);

impl Cookies {
    pub fn add_to<'a>(&self, request: &'a HttpRequest) -> Cow<'a, HttpRequest> {
        let store = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh: Vec<_> = store.get_request_values(&request.url).collect();
        if fresh.is_empty() {
            return Cow::Borrowed(request);
        }
        let mut pairs: Vec<_> = fresh.iter().map(|(name, value)| format!("{name}={value}")).collect();
        // The user's own, from the configuration, stay unless the site has replaced them.
        for pair in request.header_value("cookie").into_iter().flat_map(|header| header.split(';')).map(str::trim) {
            if !fresh.iter().any(|(name, _)| pair.split('=').next() == Some(name)) {
                pairs.push(pair.to_owned());
            }
        }
        Cow::Owned(request.clone().header("Cookie", pairs.join("; ")))
    }

    pub fn take_from(&self, reply: &RawReply, url: &Url) {
        let headers = reply.headers.iter().filter(|(name, _)| name == "set-cookie");
        let cookies = headers.filter_map(|(_, header)| RawCookie::parse(header.clone()).ok());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).store_response_cookies(cookies, url);
    }
}
