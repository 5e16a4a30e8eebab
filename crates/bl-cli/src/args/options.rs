//! A flag for each option in the table.

use bl_request::input::{Fetch, Search};
use bl_request::options::{self, Flag, OPTIONS, Scope, Spec, Takes};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

pub type SearchFlags = OptionFlags<false>;
pub type FetchFlags = OptionFlags<true>;

/// Each value that was given, with the name of its option.
pub struct OptionFlags<const IS_FETCH: bool>(Vec<(&'static str, String)>);

impl<const IS_FETCH: bool> OptionFlags<IS_FETCH> {
    fn specs() -> impl Iterator<Item = &'static Spec> {
        let scope = if IS_FETCH { Scope::Fetch } else { Scope::Search };
        OPTIONS.iter().filter(move |spec| spec.flag == Flag::Own && spec.applies_to(scope))
    }

    /// `exit_codes` is that of the flag which every command has.
    fn given<'a>(&'a self, exit_codes: Option<&'a str>) -> impl Iterator<Item = (&'static str, &'a str)> {
        let own = self.0.iter().map(|(name, value)| (*name, value.as_str()));
        own.chain(exit_codes.map(|table| ("exit_codes", table)))
    }
}

impl SearchFlags {
    pub fn search(&self, query: &str, exit_codes: Option<&str>) -> Search {
        let mut search = Search::new(query);
        for (name, value) in self.given(exit_codes) {
            search = search.option(name, value);
        }
        search
    }

    pub fn has_budget(&self) -> bool {
        self.0.iter().any(|(name, _)| *name == "max_chars")
    }
}

impl FetchFlags {
    pub fn fetch(&self, urls: &[String], exit_codes: Option<&str>) -> Fetch {
        let mut fetch = Fetch::new(urls);
        for (name, value) in self.given(exit_codes) {
            fetch = fetch.option(name, value);
        }
        fetch
    }
}

/// For an option whose flag is declared elsewhere.
pub fn help_of(name: &str) -> String {
    options::find(name).map(help).unwrap_or_default()
}

fn help(spec: &Spec) -> String {
    match spec.variable {
        Some(variable) => format!("{} [env: {variable}]", spec.full_help()),
        None => spec.full_help(),
    }
}

fn flag(spec: &Spec) -> Arg {
    let flag = Arg::new(spec.name).long(spec.flag_name()).short(spec.short).help(help(spec));
    let value_name = spec.takes.value_name();
    match spec.takes {
        Takes::Switch => flag.action(ArgAction::SetTrue),
        Takes::List(_) => flag.value_name(value_name).action(ArgAction::Append),
        // A query may begin with a dash.
        Takes::Texts(..) => flag.value_name(value_name).allow_hyphen_values(true).action(ArgAction::Append),
        Takes::Text("QUERY" | "TEXT") => flag.value_name(value_name).allow_hyphen_values(true),
        // A negative number is then refused with its range, and not as an unknown flag.
        _ => flag.value_name(value_name).allow_negative_numbers(true),
    }
}

impl<const IS_FETCH: bool> Args for OptionFlags<IS_FETCH> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::specs().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const IS_FETCH: bool> FromArgMatches for OptionFlags<IS_FETCH> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for spec in Self::specs() {
            if spec.takes != Takes::Switch {
                for value in matches.get_many::<String>(spec.name).unwrap_or_default() {
                    given.push((spec.name, value.clone()));
                }
            } else if matches.get_flag(spec.name) {
                given.push((spec.name, true.to_string()));
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
