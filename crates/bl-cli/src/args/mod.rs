//! The command line. Clap leaves values as text, so that the one validation behind every entry judges them.

mod agents;
mod batch;
mod diagnosis;
mod options;
mod verbs;

use std::path::PathBuf;

use bl_request::options::Spec;
use clap::{Args, Parser, Subcommand};

pub use self::agents::{Host, ModelApi, Serve, ToolCommand};
use self::batch::BATCH_EXAMPLES;
pub use self::batch::{Batch, FileLayout};
pub use self::options::SearchFlags;
use self::options::help;
use self::verbs::{AtTop, VerbCommand};
pub use self::verbs::{CommandGroup, UnderSearch, VerbArgs};

const EXAMPLES: &str = "\
Examples:
  bl search web 分布式事务
  bl fetch https://example.com/guide
  bl doctor";

/// Web search for agents and scripts: results, or an exact account of why there are none
#[derive(Parser)]
#[command(name = "bl", version, args_override_self = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The configuration file [env: BL_CONFIG]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[arg(long, global = true, overrides_with = "json", help = help(&Spec::format) + "; a batch also takes csv")]
    pub format: Option<String>,
    /// The same as --format json
    #[arg(long, global = true, overrides_with = "format")]
    pub json: bool,
    #[arg(long, global = true, value_name = "TABLE", help = help(&Spec::exit_codes))]
    pub exit_codes: Option<String>,
    /// Log the raw query, each source's reply and verdict, and why the exit code was chosen
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// Log each request as it is sent
    #[arg(long, global = true)]
    pub debug_sent_query: bool,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a process has one")]
pub enum Command {
    /// Search the web
    #[command(subcommand)]
    Search(SearchCommand),
    #[command(flatten)]
    Verb(VerbCommand<AtTop>),
    /// Declare bl's tools to a model, and run its calls
    #[command(subcommand)]
    Tool(ToolCommand),
    /// Serve the tools over MCP, on standard input and output
    Mcp,
    /// Find, start or look at the configuration
    #[command(subcommand)]
    Config(ConfigCommand),
    /// Print the entry that plugs bl into an agent host; no file is changed
    #[command(after_help = "Examples:\n  bl setup codex >> ~/.codex/config.toml\n  bl setup skill > SKILL.md")]
    Setup { host: Host },
    /// Serve searches over HTTP, with SearXNG's and Tavily's APIs too
    #[command(after_help = "Example:\n  BL_SERVE_TOKEN=secret bl serve --listen 0.0.0.0:8377")]
    Serve(Serve),
    /// List the sources, with their keys, filters, limits and cooldowns
    Sources {
        #[command(subcommand)]
        command: Option<SourcesCommand>,
    },
    /// Check the setup, send each ready source one query, and say how to fix what fails
    Doctor {
        /// Save each source's raw reply in this folder, with no key in it
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
    },
    /// Sum up the history of searches, and raise alerts
    #[command(after_help = "Examples:\n  bl stats --since 7d\n  bl stats --since 1h --check || notify-someone")]
    Stats(StatsArgs),
    /// Record what some queries find, to notice later when that drifts
    #[command(subcommand)]
    Baseline(BaselineCommand),
    /// Manage the cache of results
    #[command(subcommand)]
    Cache(CacheCommand),
    /// Print a script that completes bl's arguments
    #[command(after_help = "Example:\n  source <(bl completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(after_help = "Example:\n  bl man ~/.local/share/man/man1")]
    Man { folder: PathBuf },
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a process has one")]
pub enum SearchCommand {
    #[command(flatten)]
    Verb(VerbCommand<UnderSearch>),
    /// Run a search for each line of a file, and print a report for each, in order
    #[command(after_help = BATCH_EXAMPLES)]
    Batch(Batch),
}

#[derive(Subcommand)]
pub enum ConfigCommand {
    /// Print the file's path, whether or not it exists
    Path,
    /// Write a commented example there, unless a file exists
    Init,
    /// Print each value in force and where it came from, with keys masked
    Show,
}

#[derive(Subcommand)]
pub enum SourcesCommand {
    /// Lift every cooldown, demotion and booked turn
    Reset,
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// Empty it
    Clear,
}

#[derive(Args)]
pub struct StatsArgs {
    /// How far back to look, such as 30m, 24h or 7d
    #[arg(long, value_name = "SPAN", default_value = "24h", allow_hyphen_values = true)]
    pub since: String,
    /// Print Prometheus's text format
    #[arg(long, conflicts_with = "json")]
    pub prometheus: bool,
    /// Exit 9 if an alert fires
    #[arg(long)]
    pub check: bool,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a process has one")]
pub enum BaselineCommand {
    /// Store each query's outcome, result count, first URL and time
    #[command(after_help = "Example:\n  bl baseline record queries.txt baseline.json -s bing")]
    Record {
        /// As for a batch
        queries: PathBuf,
        /// The baseline to write
        file: PathBuf,
        #[command(flatten)]
        layout: FileLayout,
        #[command(flatten)]
        flags: SearchFlags,
    },
    /// Ask again, with the recorded flags, and exit 9 if an answer has drifted
    Check {
        /// The baseline to read
        file: PathBuf,
    },
}
