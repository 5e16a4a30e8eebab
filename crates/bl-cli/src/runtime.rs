//! The event loops that commands run on.

use bl_types::Error;
use tokio::runtime::{Builder, Runtime};

/// Never waits for what was cancelled: a DNS lookup cannot be interrupted.
pub fn block_on<T>(work: impl Future<Output = T>) -> Result<T, Error> {
    let runtime = build(&mut Builder::new_current_thread())?;
    let done = runtime.block_on(work);
    runtime.shutdown_background();
    Ok(done)
}

pub fn build(builder: &mut Builder) -> Result<Runtime, Error> {
    // Their work is parsing and the state, so more would only add memory. A few may sit in DNS.
    let built = builder.max_blocking_threads(64).enable_all().build();
    built.map_err(|error| Error::system(format!("the system gave bl no event loop: {error}")))
}
