//! The client, with a method for each verb. `builder.rs` has the ways to make one.

use std::fmt;

use bl_engine::{Engine, RunMode};
use bl_request::input;

/// Searches as the `bl` command does, with the same configuration file and environment variables.
///
/// Make one and clone it: clones share their connections.
#[derive(Clone)]
pub struct Client(pub(crate) Engine);

macro_rules! methods {
    ($(#[doc = $summary:literal] $name:ident($input:ident) -> $report:ident $(if $feature:literal)? {
        $($details:tt)*
    })*) => {
        impl Client {$(
            #[doc = $summary]
            ///
            /// It needs a Tokio runtime with I/O and time enabled. Dropping the future cancels its requests.
            $(
                ///
                /// A program that reads strangers' documents should give its client a
                /// [worker](crate::ClientBuilder::worker).
                #[cfg(feature = $feature)]
            )?
            pub async fn $name(&self, $name: impl Into<input::$input>) -> bl_types::$report {
                self.0.$name(&$name.into(), &RunMode::default()).await.into()
            }
        )*}
    };
}

bl_request::each_verb!(methods);

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}
