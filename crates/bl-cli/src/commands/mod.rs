//! One file for each command. Each returns its exit code, or a refusal for the console to report.

mod baseline;
mod batch;
mod doctor;
mod search;
mod setup;
mod sources;
mod stats;
mod tool;

use bl_engine::{Engine, Setup};
use bl_request::options::Format;
use bl_wire::{Error, Outcome};
use clap::CommandFactory;
use tokio::runtime::{Builder, Runtime};

use crate::args::{BaselineCommand, CacheCommand, Cli, Command, Common, SearchCommand, SourcesCommand, ToolCommand};
use crate::console::{self, Console};
use crate::{mcp, serve};

/// What every command starts with.
pub struct Context<'a> {
    pub engine: Engine,
    pub setup: &'a Setup,
    pub console: &'a Console,
    pub common: &'a Common,
}

pub fn run(cli: Cli) -> u8 {
    let mut setup = Setup::from_env();
    let read = setup.read_config(cli.common.config.as_deref());
    let mut console = Console::new(&cli.common, &setup);
    if matches!(cli.command, Command::Tool(_)) && cli.common.format.is_none() && !cli.common.json {
        console.format = Format::Brief;
    }
    let engine = console.bad_flag.clone().map_or(read, Err).and_then(|()| Engine::new(&setup));
    let context = engine.map(|engine| Context { engine, setup: &setup, console: &console, common: &cli.common });
    dispatch(&cli.command, context).unwrap_or_else(|refusal| match &cli.command {
        Command::Search(SearchCommand::Web(web)) => console.refuse(&search::typed_query(web), &refusal),
        Command::Fetch(_) => console.refuse_fetch(&refusal),
        // Its standard output carries nothing but JSON-RPC.
        Command::Mcp => {
            console::note(&format!("bl: invalid_request: {refusal}"));
            console.exit_codes.code(Outcome::InvalidRequest)
        }
        _ => console.refuse("", &refusal),
    })
}

/// A bad configuration stops only the commands that need one.
fn dispatch(command: &Command, context: Result<Context<'_>, Error>) -> Result<u8, Error> {
    match command {
        Command::Search(SearchCommand::Web(web)) => search::run(&context?, web),
        Command::Search(SearchCommand::Batch(batch)) => batch::run(&context?, batch),
        Command::Fetch(args) => {
            let context = context?;
            Ok(context.console.pages(&block_on(
                context.engine.fetch(&args.flags.fetch(&args.urls, context.common.exit_codes.as_deref())),
            )?))
        }
        Command::Sources { command: None } => Ok(sources::list(&context?)),
        Command::Sources { command: Some(SourcesCommand::Reset) } => done(context?.engine.reset_sources()),
        Command::Cache(CacheCommand::Clear) => done(context?.engine.clear_cache()),
        Command::Tool(ToolCommand::Schema { api }) => Ok(tool::schema(&context?, *api)),
        Command::Tool(ToolCommand::Call { words }) => tool::call(&context?, words),
        Command::Mcp => block_on(mcp::serve_stdio(context?.engine)),
        Command::Setup { host } => setup::run(&context?, *host),
        Command::Serve(args) => {
            let (context, events) = (context?, runtime(&mut Builder::new_multi_thread())?);
            let served = events.block_on(serve::run(context.engine, args, context.setup.env.get("BL_SERVE_TOKEN")));
            events.shutdown_background();
            served
        }
        Command::Man { folder } => {
            let written =
                std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
            done(written.map_err(|error| Error::file(format!("{} cannot be written: {error}", folder.display()))))
        }
        Command::Doctor => doctor::run(&context?),
        Command::Stats(args) => stats::run(&context?, args),
        Command::Baseline(BaselineCommand::Record { queries, file, flags }) => {
            baseline::record(&context?, queries, file, flags)
        }
        Command::Baseline(BaselineCommand::Check { file }) => baseline::check(&context?, file),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "bl", &mut script);
            Ok(console::print_then(&String::from_utf8_lossy(&script), 0))
        }
    }
}

fn done(result: Result<(), Error>) -> Result<u8, Error> {
    result.map(|()| 0)
}

/// Never waits for what was cancelled: a DNS lookup cannot be interrupted.
fn block_on<T>(work: impl Future<Output = T>) -> Result<T, Error> {
    let runtime = runtime(&mut Builder::new_current_thread())?;
    let done = runtime.block_on(work);
    runtime.shutdown_background();
    Ok(done)
}

fn runtime(builder: &mut Builder) -> Result<Runtime, Error> {
    // Their work is parsing and the state, so more would only add memory. A few may sit in DNS.
    let built = builder.max_blocking_threads(64).enable_all().build();
    built.map_err(|error| Error::request(format!("the system gave bl no event loop: {error}")))
}
