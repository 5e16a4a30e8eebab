//! `[limits]`, and the options that `[search]` and the environment set.

use bl_types::Error;

use super::environment::Environment;
use super::file::{File, as_text, checked};
use super::hints;
use crate::options::{self, Limits, OPTIONS, Settings};
use crate::values::{seconds, whole};

pub(super) fn limits(file: &File) -> Result<Limits, Error> {
    let mut limits = Limits::default();
    let widest = Limits::WIDEST;
    if let Some(count) =
        checked(&file.limits.max_results, "[limits] max_results", |text| whole(text, 1..=widest.max_results))?
    {
        limits.max_results = count;
    }
    if let Some(time) = checked(&file.limits.timeout, "[limits] timeout", |text| seconds(text, 1.0..=widest.timeout))? {
        limits.timeout = time.as_secs_f64();
    }
    Ok(limits)
}

pub(super) fn settings(file: &File, limits: &Limits) -> Result<Settings, Error> {
    let mut settings = Settings::new(limits);
    for (name, value) in &file.search.settings {
        let label = format!("[search] {name}");
        match options::find(name) {
            Some(spec) if spec.is_in_file => settings.set(spec, &as_text(value), &label, limits)?,
            Some(_) if name != "source" => {
                return Err(Error::config(format!("there is no option {label}; give it with each search")));
            }
            _ => {
                let known = OPTIONS.iter().filter(|spec| spec.is_in_file).map(|spec| spec.name);
                let hint = hints::for_key(name, known.chain(["sources", "scrape", "allow_secrets"]));
                return Err(Error::config(format!("there is no option {label}{hint}")));
            }
        }
    }
    Ok(settings)
}

pub(super) fn apply_variables(settings: &mut Settings, env: &Environment, limits: &Limits) -> Result<(), Error> {
    for spec in OPTIONS {
        if let Some(variable) = spec.variable
            && let Some(value) = env.get(variable)
        {
            settings.set(spec, value, variable, limits)?;
        }
    }
    Ok(())
}

/// The settings that can be made out, however wrong the rest may be. With them, even a refused configuration is
/// reported in the format and with the exit code that the caller expects.
pub fn settings_despite_errors(text: &str, env: &Environment) -> Settings {
    let limits = Limits::default();
    let mut settings = Settings::new(&limits);
    let tables = text.parse::<toml::Table>().unwrap_or_default();
    for spec in OPTIONS {
        let from_env = spec.variable.and_then(|variable| env.get(variable)).map(str::to_owned);
        let from_file = || Some(as_text(tables.get("search")?.get(spec.name)?));
        if let Some(value) = from_env.or_else(from_file) {
            // `Config::parse` reports it.
            let _ = settings.set(spec, &value, spec.name, &limits);
        }
    }
    settings
}
