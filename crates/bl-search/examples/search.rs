//! Searches for its arguments, and exits as the `bl` command would.

use std::process::ExitCode;

use bl_search::{Client, ConfigError, Search};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode, ConfigError> {
    let query = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let report = Client::new()?.search(Search::new(query).max_results(3)).await;
    for result in &report.results {
        println!("{} {}", result.url, result.title);
    }
    if let Some(advice) = &report.advice {
        eprintln!("{}: {advice}", report.outcome);
    }
    Ok(ExitCode::from(report.exit_code))
}
