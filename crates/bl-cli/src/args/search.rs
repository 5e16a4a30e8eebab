//! The arguments of `bl search`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::SearchFlags;

const SEARCH_EXAMPLES: &str = "\
Examples:
  bl search web 分布式事务
  bl search web '\"borrow checker\" rust' -n 3 --since year --format brief
  bl search web -- -fomit-frame-pointer

Exit codes:
  0 results         1 invalid_request  2 network  3 timeout  4 no_results
  5 bad_response, irrelevant           6 blocked, rate_limited
  7 auth, quota     8 http_error, remote_error    74 output cannot be written";

const BATCH_EXAMPLES: &str = "\
Examples:
  bl search batch queries.txt > reports.jsonl
  bl search batch queries.txt --resume reports.jsonl > rest.jsonl
  bl search batch topics.csv --column topic --format csv > results.csv
  echo '{\"id\": 7, \"keyword\": \"潮汐\", \"max_results\": 2}' | bl search batch -";

#[derive(Subcommand)]
pub enum SearchCommand {
    /// Run one search
    #[command(after_help = SEARCH_EXAMPLES)]
    Web(Web),
    /// Run a search for each line of a file, and print a report for each, in order
    #[command(after_help = BATCH_EXAMPLES)]
    Batch(Batch),
}

#[derive(Args)]
pub struct Web {
    /// The query; its words are joined by a space. A lone - reads it from standard input
    #[arg(allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// The query, as one argument
    #[arg(short, long, value_name = "TEXT", conflicts_with = "words", allow_hyphen_values = true)]
    pub query: Option<String>,
    #[command(flatten)]
    pub flags: SearchFlags,
    /// Print the requests, and send nothing
    #[arg(long, group = "diagnosis", help_heading = "Diagnosis")]
    pub dry_run: bool,
    #[command(flatten)]
    pub diagnosis: Diagnosis,
}

#[derive(Args)]
pub struct Batch {
    /// A query a line, JSON Lines of tool arguments, or a .csv or .tsv table; - is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub layout: FileLayout,
    /// Searches in flight, 1 to 1000
    #[arg(long, value_name = "N", default_value = "8", allow_negative_numbers = true)]
    pub concurrency: String,
    /// Pass over the lines that this earlier output has as ok; repeatable
    #[arg(long, value_name = "OUTPUT")]
    pub resume: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: SearchFlags,
    #[command(flatten)]
    pub diagnosis: Diagnosis,
}

/// How to read a file of queries.
#[derive(Args)]
pub struct FileLayout {
    /// The heading of a table's queries, if it is not query, keyword, 关键词 or 查询
    #[arg(long, value_name = "HEADING")]
    pub column: Option<String>,
    /// The file's encoding, if it is not UTF-8; a Chinese Excel saves gbk
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,
}

#[derive(Args, Clone, Default)]
pub struct Diagnosis {
    /// Save each raw reply in this folder
    #[arg(long, value_name = "DIR", group = "diagnosis", help_heading = "Diagnosis")]
    pub record: Option<PathBuf>,
    /// Parse the replies saved in this folder, and send nothing
    #[arg(long, value_name = "DIR", group = "diagnosis", help_heading = "Diagnosis")]
    pub replay: Option<PathBuf>,
    /// End as this outcome would, and send nothing
    #[arg(long, value_name = "OUTCOME", group = "diagnosis", help_heading = "Diagnosis")]
    pub simulate: Option<String>,
}
