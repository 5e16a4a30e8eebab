//! One file for each command. Each returns its exit code, or a refusal for the console to report.

mod search;
mod sources;

use bl_core::failure::Refusal;
use bl_engine::{Engine, Setup};

use crate::args::{Cli, Command, Common, SearchCommand};
use crate::console::Console;

/// What every command starts with.
pub struct Context<'a> {
    pub engine: Engine,
    pub console: &'a Console,
    pub common: &'a Common,
}

pub fn run(cli: Cli) -> u8 {
    let mut setup = Setup::from_env();
    let read = setup.read_config(cli.common.config.as_deref());
    let console = Console::new(&cli.common, &setup);
    let engine = console.bad_flag.clone().map_or(read, Err).and_then(|()| Engine::new(&setup, cli.common.log()));
    let code = engine.and_then(|engine| {
        let context = Context { engine, console: &console, common: &cli.common };
        match &cli.command {
            Command::Search(SearchCommand::Web(web)) => search::run(&context, web),
            Command::Sources => Ok(sources::list(&context)),
        }
    });
    code.unwrap_or_else(|refusal| console.refuse(&query_of(&cli.command), &refusal))
}

fn query_of(command: &Command) -> String {
    match command {
        Command::Search(SearchCommand::Web(web)) => search::typed_query(web),
        _ => String::new(),
    }
}

/// Never waits for what was cancelled: a DNS lookup cannot be interrupted.
fn block_on<T>(work: impl Future<Output = T>) -> Result<T, Refusal> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| Refusal(format!("the system gave bl no event loop: {error}")))?;
    let done = runtime.block_on(work);
    runtime.shutdown_background();
    Ok(done)
}
