//! Setting options by name, and writing them out again.

use bl_types::Error;

use super::field::View;
use super::spec::{Effect, Scope, Spec};
use super::table::{OPTIONS, Settings};
use super::takes::{Limits, Takes};

const MAX_LIST_ITEMS: usize = 100;

/// By its own name, or by its name in a tool.
pub fn find(name: &str) -> Option<&'static Spec> {
    OPTIONS.iter().find(|spec| spec.name == name || spec.tool_name == Some(name))
}

impl Settings {
    /// The table's defaults, lowered where `limits` is lower.
    pub fn new(limits: &Limits) -> Self {
        let mut settings = Self::default();
        for spec in OPTIONS {
            if let Some(default) = spec.default {
                settings.field_mut(spec).set(default).expect("a test reads every default");
            }
        }
        settings.max_results = settings.max_results.min(limits.max_results);
        settings.timeout = settings.timeout.min(std::time::Duration::from_secs_f64(limits.timeout));
        settings
    }

    /// `label` names the option in an error, as the user wrote it.
    pub fn set(&mut self, spec: &Spec, value: &str, label: &str, limits: &Limits) -> Result<(), Error> {
        let is_list = matches!(spec.takes, Takes::List(_));
        let items = if is_list { value.split(',').collect() } else { vec![value] };
        let field = self.field_mut(spec);
        for item in items {
            let set = spec.takes.check(item.trim(), limits).and_then(|text| field.set(&text));
            set.map_err(|expected| expected.error(label, item))?;
            if let Takes::Texts(_, most) = spec.takes
                && field.texts().len() > most
            {
                return Err(Error::request(format!("{label} takes at most {most}")));
            }
            if is_list && field.texts().len() > MAX_LIST_ITEMS {
                let what = spec.takes.value_name().to_lowercase();
                return Err(Error::request(format!("{label} takes at most {MAX_LIST_ITEMS} {what}s")));
            }
        }
        Ok(())
    }

    /// These settings, overlaid by the options that one search or fetch gives.
    pub fn with(&self, given: &[(String, String)], scope: Scope, limits: &Limits) -> Result<Self, Error> {
        let mut settings = self.clone();
        for (name, value) in given {
            let spec = find(name).filter(|spec| spec.applies_to(scope));
            let label = match spec {
                Some(spec) if spec.name != name => name.clone(),
                _ => format!("{name} (--{})", name.replace('_', "-")),
            };
            match spec {
                Some(spec) => settings.set(spec, value, &label, limits)?,
                None if scope == Scope::Fetch => return Err(Error::request(format!("a fetch has no option {name}"))),
                None => return Err(Error::request(format!("there is no option {label}"))),
            }
            settings.source_timeout_is_binding |= name == "source_timeout";
        }
        Ok(settings)
    }

    pub fn wants_links(&self) -> bool {
        self.view == Some(View::Links)
    }

    /// The option's value as text; for a list, each item.
    pub fn texts(&self, spec: &Spec) -> Vec<String> {
        self.field(spec).texts()
    }

    /// `name=value` for each option that has one of `effects`. Defaults are left out, so that a new option changes
    /// nothing for those who do not use it.
    pub(crate) fn describe(&self, effects: [Effect; 2]) -> Vec<String> {
        let mut pairs = Vec::new();
        for spec in OPTIONS.iter().filter(|spec| effects.contains(&spec.effect)) {
            let default = if spec.takes == Takes::Switch { spec.default.or(Some("false")) } else { spec.default };
            for text in self.texts(spec) {
                if Some(text.as_str()) != default {
                    pairs.push(format!("{}={text}", spec.name));
                }
            }
        }
        pairs
    }
}
