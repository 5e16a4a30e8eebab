//! Setting options by name, and writing them out again.

use bl_types::Error;

use super::field::View;
use super::spec::{Effect, Spec};
use super::table::{OPTIONS, Settings};
use super::takes::{Limits, Takes};

const MAX_LIST_ITEMS: usize = 100;

/// By its own name, or by its name in a tool.
pub fn find(name: &str) -> Option<&'static Spec> {
    OPTIONS.iter().find(|spec| spec.is_called(name))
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

    /// Refuses a value that is over a bound of `[limits]`.
    pub(super) fn check_limit(&self, spec: &Spec, label: &str, limits: &Limits) -> Result<(), Error> {
        if matches!(spec.takes, Takes::ResultCount | Takes::Timeout) {
            for text in self.texts(spec) {
                spec.takes.check(&text, limits).map_err(|expected| expected.error(label, &text))?;
            }
        }
        Ok(())
    }

    pub fn wants_links(&self) -> bool {
        self.view == Some(View::Links)
    }

    pub fn wants_image(&self) -> bool {
        self.view == Some(View::Image)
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
