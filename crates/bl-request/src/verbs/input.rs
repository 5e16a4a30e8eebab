//! A call of any verb, as its caller gave it.

use std::fmt::Display;

use bl_types::Error;

use super::verb::{SubjectKind, Verb};
use crate::local_file::LocalFile;
use crate::options::{self, Given, Limits, Settings};

/// It is not yet validated. Every entry makes one, and the engine runs it.
#[derive(Clone, Debug)]
pub struct Input {
    pub verb: &'static Verb,
    /// The texts given for each of the verb's subjects. Only `Several` has more than one.
    pub subjects: Vec<Vec<String>>,
    /// For a verb that `takes_files`.
    pub files: Vec<LocalFile>,
    pub options: Given,
    /// The first name that was given and is none of the verb's options.
    unknown: Option<String>,
}

impl Input {
    pub fn new(verb: &'static Verb, subjects: Vec<Vec<String>>) -> Self {
        Self { verb, subjects, files: Vec::new(), options: Given::default(), unknown: None }
    }

    /// The value is written as for the command's flag. A bad name or value is kept for [`Input::settings`] to refuse.
    pub fn set(&mut self, name: &str, value: impl Display) {
        match self.verb.option(name) {
            Some(spec) if spec.name == name => self.options.set(spec, &value.to_string()),
            Some(spec) => self.options.set_by_tool_name(spec, &value.to_string()),
            None if self.unknown.is_none() => self.unknown = Some(name.to_owned()),
            None => {}
        }
    }

    /// The texts of the subject with this name.
    pub fn subject(&self, name: &str) -> &[String] {
        let mut subjects = self.verb.subjects.iter().zip(&self.subjects);
        subjects.find(|(subject, _)| subject.name == name).map_or(&[], |(_, texts)| texts)
    }

    /// What a refusal's report shows as its query. It is empty for a verb that takes none.
    pub fn query(&self) -> &str {
        let subject = self.verb.subjects.iter().find(|subject| subject.kind == SubjectKind::Query);
        subject.and_then(|subject| self.subject(subject.name).first()).map_or("", String::as_str)
    }

    /// `usual`, overlaid by the options that were given.
    pub fn settings(&self, usual: &Settings, limits: &Limits) -> Result<Settings, Error> {
        match &self.unknown {
            None => self.options.over(usual, limits),
            Some(name) if options::find(name).is_some() => {
                Err(Error::request(format!("a {} has no option {name}", self.verb.name)))
            }
            Some(name) => Err(Error::request(format!("there is no option {name} (--{})", name.replace('_', "-")))),
        }
    }
}
