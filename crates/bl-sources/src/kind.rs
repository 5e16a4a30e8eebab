//! What a kind of source must provide.

use std::time::Duration;

use bl_request::builder::RequestBuilder;
use bl_request::kind::KindInfo;
use bl_types::{Failure, HttpRequest};

use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;

pub trait Kind: Send + Sync {
    fn info(&self) -> &KindInfo;

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest;

    /// Reads a reply of any status, the service's own code before any data.
    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure>;

    /// False for a link to one of its own widgets or searches.
    fn is_result(&self, _link: &str) -> bool {
        true
    }

    /// A request that must go before `search`.
    fn handshake(&self, _search: &HttpRequest) -> Option<HttpRequest> {
        None
    }

    /// How long a reply that is no failure asks us to stay away.
    fn pause(&self, _exchange: &Exchange<'_>) -> Option<Duration> {
        None
    }
}
