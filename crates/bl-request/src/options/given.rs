//! The options that one call gives. Each is read into its type as it arrives.

use bl_types::Error;

use super::shape::ReplyShape;
use super::spec::Spec;
use super::table::Settings;
use super::takes::{Limits, Takes};

#[derive(Clone, Debug, Default)]
pub struct Given {
    /// Blank for each option that was not given.
    values: Settings,
    /// In the order in which they were first given.
    options: Vec<GivenOption>,
    pub shape: ReplyShape,
}

#[derive(Clone, Debug)]
struct GivenOption {
    spec: &'static Spec,
    by_tool_name: bool,
    /// The first text that it does not take. Only the configuration knows the range that a refusal must name.
    unread: Option<String>,
}

impl GivenOption {
    /// Names it as the caller did.
    fn label(&self) -> String {
        match self.spec.tool_name {
            Some(name) if self.by_tool_name => name.to_owned(),
            _ => format!("{} (--{})", self.spec.name, self.spec.flag_name()),
        }
    }
}

impl Given {
    /// Replaces the value, or adds to a list.
    pub fn set(&mut self, spec: &'static Spec, text: &str) {
        self.read(GivenOption { spec, by_tool_name: false, unread: None }, text);
    }

    pub(crate) fn set_by_tool_name(&mut self, spec: &'static Spec, text: &str) {
        self.read(GivenOption { spec, by_tool_name: true, unread: None }, text);
    }

    fn read(&mut self, mut option: GivenOption, text: &str) {
        let earlier = self.options.iter_mut().find(|earlier| earlier.spec == option.spec);
        if earlier.as_ref().is_some_and(|earlier| earlier.unread.is_some()) {
            return;
        }
        if self.values.set(option.spec, text, option.spec.name, &Limits::WIDEST).is_err() {
            option.unread = Some(text.to_owned());
        }
        match earlier {
            Some(earlier) => *earlier = option,
            None => self.options.push(option),
        }
    }

    pub(crate) fn remove(&mut self, spec: &Spec) {
        self.options.retain(|option| option.spec != spec);
        self.values.copy(spec, &Settings::default());
    }

    /// Those that were not given are blank here, and not their defaults.
    pub fn values(&self) -> &Settings {
        &self.values
    }

    /// Whether it was given, and with a value that it takes.
    pub fn has(&self, spec: &Spec) -> bool {
        self.options.iter().any(|option| option.spec == spec && option.unread.is_none())
    }

    /// Whether no other was given.
    pub(crate) fn has_only(&self, spec: &Spec) -> bool {
        self.options.iter().all(|option| option.spec == spec)
    }

    /// Each value with its option's name, as a file may store them.
    pub fn written(&self) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        for option in &self.options {
            for text in self.values.texts(option.spec) {
                let is_list = matches!(option.spec.takes, Takes::List(_));
                pairs.push((option.spec.name.to_owned(), if is_list { escaped(&text) } else { text }));
            }
        }
        pairs
    }

    /// `usual`, overlaid by these, or the refusal of the first that is wrong.
    pub(crate) fn over(&self, usual: &Settings, limits: &Limits) -> Result<Settings, Error> {
        let mut settings = usual.clone();
        for option in &self.options {
            let spec = option.spec;
            settings.copy(spec, &self.values);
            match &option.unread {
                Some(text) => settings.set(spec, text, &option.label(), limits)?,
                None => settings.check_limit(spec, &option.label(), limits)?,
            }
        }
        settings.source_timeout_is_binding = self.has(&Spec::source_timeout);
        settings.shape = self.shape;
        Ok(settings)
    }
}

/// A site's path is kept decoded, and these would end it when it is read again.
fn escaped(item: &str) -> String {
    item.replace('%', "%25").replace(',', "%2C").replace('?', "%3F").replace('#', "%23")
}
