//! `--dry-run`, `--record`, `--replay` and `--simulate`, of which a command takes one at most.

use std::path::PathBuf;

use bl_engine::{Recorder, RunMode};
use bl_request::verbs::{Diagnosis, SEARCH};
use bl_types::Error;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

pub struct DiagnosisFlags {
    pub dry_run: bool,
    record: Option<PathBuf>,
    replay: Option<PathBuf>,
    simulate: Option<String>,
}

impl DiagnosisFlags {
    pub(super) fn flag(diagnosis: &Diagnosis) -> Arg {
        let folder = |name| Arg::new(name).long(name).value_name("DIR").value_parser(value_parser!(PathBuf));
        let flag = match *diagnosis {
            Diagnosis::DryRun => {
                let flag = Arg::new("dry_run").long("dry-run").action(ArgAction::SetTrue);
                flag.help("Print the requests, and send nothing")
            }
            Diagnosis::Record => folder("record").help("Save each raw reply in this folder"),
            Diagnosis::Replay(help) => folder("replay").help(help),
            Diagnosis::Simulate => {
                let flag = Arg::new("simulate").long("simulate").value_name("OUTCOME");
                flag.help("End as this outcome would, and send nothing")
            }
        };
        flag.group("diagnosis").help_heading("Diagnosis")
    }

    pub(super) fn read(matches: &ArgMatches) -> Self {
        Self {
            dry_run: value(matches, "dry_run").unwrap_or(false),
            record: value(matches, "record"),
            replay: value(matches, "replay"),
            simulate: value(matches, "simulate"),
        }
    }

    pub fn mode(&self) -> Result<RunMode, Error> {
        Ok(RunMode {
            recorder: self.record.as_deref().map(Recorder::new).transpose()?,
            replay_from: self.replay.clone(),
            simulate: self.simulate.clone(),
            ..RunMode::default()
        })
    }
}

/// `None` also if the command has no such flag.
fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Option<T> {
    matches.try_get_one(id).ok()?.cloned()
}

/// A batch has those of a search, but for `--dry-run`.
impl Args for DiagnosisFlags {
    fn augment_args(command: Command) -> Command {
        command.args(SEARCH.diagnosis.iter().filter(|flag| **flag != Diagnosis::DryRun).map(Self::flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for DiagnosisFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::read(matches))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::read(matches);
        Ok(())
    }
}
