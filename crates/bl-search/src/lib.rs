//! Web search for agents and scripts: results, or an exact account of why there are none.
//!
//! A [`Client`] turns a [`Search`] into a [`Report`] on every path. [`Report::into_result`] makes a failure an `Err`,
//! so an empty list after it means that nothing exists.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use bl_search::{Client, Search, Since};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let client = Client::new()?;
//! let search = Search::new("tide tables").max_results(3).since(Since::Week).timeout(Duration::from_secs(5));
//! for result in client.search(search).await.into_result()?.results {
//!     println!("{} {}", result.url, result.title);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! # Features
//!
//! Both are on by default. A program that only searches builds faster without them.
//!
//! - `fetch`: reading pages, with `Client::fetch` and [`Search::fetch`].
//! - `redis`: sharing the state through `[state] url`.
#![deny(missing_docs)]

mod builder;
mod client;
mod error;

pub use bl_request::filters::Since;
pub use bl_request::input::*;
pub use bl_request::options::{View, Wait};
pub use bl_types::public::*;

pub use crate::builder::ClientBuilder;
pub use crate::client::Client;
pub use crate::error::ConfigError;
