//! Identical searches in flight share one. It runs for as long as any of them waits for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bl_engine::RunMode;
use bl_request::input::Search;
use bl_request::query;
use bl_wire::Report;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, WeakShared};

use super::Server;

type Key = (String, Vec<(String, String)>);
type Flight = WeakShared<BoxFuture<'static, Arc<Report>>>;

#[derive(Default)]
pub struct Flights(Mutex<HashMap<Key, Flight>>);

impl Flights {
    fn lock(&self) -> MutexGuard<'_, HashMap<Key, Flight>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes the search off the list when it ends or is dropped.
struct Landing(Arc<Server>, Key);

impl Drop for Landing {
    fn drop(&mut self) {
        self.0.flights.lock().remove(&self.1);
    }
}

impl Server {
    pub async fn search(self: &Arc<Self>, search: Search, queued_for: Duration) -> Arc<Report> {
        let options = search.options().map(|(name, value)| (name.to_owned(), value.to_owned()));
        let key = (query::normalise(search.query()), options.collect());
        let flight = {
            let mut flights = self.flights.lock();
            flights.get(&key).and_then(WeakShared::upgrade).unwrap_or_else(|| {
                let landing = Landing(Arc::clone(self), key.clone());
                let flight = async move {
                    let server = &landing.0;
                    let report =
                        server.engine.search(&search, &RunMode { queued_for, ..RunMode::default() }).await.report;
                    server.metrics.count_search(&report);
                    drop(landing);
                    Arc::new(report)
                };
                let flight = flight.boxed().shared();
                flights.extend(flight.downgrade().map(|weak| (key, weak)));
                flight
            })
        };
        flight.await
    }
}
