//! Makes each source from its kind, its `[source.NAME]` table and the environment.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use url::Url;

use super::Environment;
use super::file::{SourceTable, as_text, checked};
use crate::digest;
use crate::failure::Refusal;
use crate::request::filters::Domain;
use crate::request::settings::{number, positive_seconds, whole};
use crate::secret::{Redactor, Secret};
use crate::sources::{self, Group, Key, Kind, Pace, Source};

const MAX_NAME_CHARS: usize = 64;

/// The user's own sources, then every built-in one.
pub fn all(written: BTreeMap<String, SourceTable>, env: &Environment) -> Result<Vec<Arc<Source>>, Refusal> {
    let mut tables = BTreeMap::new();
    for (name, table) in written {
        if tables.insert(name.to_ascii_lowercase(), table).is_some() {
            return Err(Refusal(format!("[source.{name}] is given twice, in different letter case")));
        }
    }
    let built_in = sources::BUILT_IN.iter().map(|kind| kind.about().name);
    let built_in: Vec<_> = built_in.map(|name| (name.to_owned(), tables.remove(name).unwrap_or_default())).collect();
    let sources = tables.into_iter().chain(built_in).map(|(name, table)| {
        make(&name, table, env).map(Arc::new).map_err(|refusal| refusal.within(format_args!("[source.{name}]")))
    });
    sources.collect()
}

fn make(name: &str, mut table: SourceTable, env: &Environment) -> Result<Source, Refusal> {
    if name.is_empty()
        || name.chars().count() > MAX_NAME_CHARS
        || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    {
        return Err(Refusal(format!("a source's name must be 1 to {MAX_NAME_CHARS} letters, digits, '-', '_' or '.'")));
    }
    let mut redactor = Redactor::default();
    let kind_name = table.kind.as_deref().unwrap_or(name).to_ascii_lowercase();
    let own_address = table.own.get("url").map(|url| format!("{name} {}", as_text(url))).unwrap_or_default();
    let kind = sources::kind(&kind_name, &mut table, &mut redactor)?;
    if let Some(unknown) = table.own.keys().next() {
        return Err(Refusal(format!("there is no option {unknown} for a source of kind {kind_name}")));
    }
    let about = kind.about();
    let (key_variables, needs_key) = key_variables(&*kind, table.key_env)?;
    let key = match env.keys.get(name) {
        Some(given) => Some(given.trim()).filter(|given| !given.is_empty() && !matches!(about.key, Key::None)),
        None => key_variables.iter().find_map(|variable| env.get(variable)),
    };
    let key = key.map(Secret::new);
    let base_url = match (&table.base_url, about.address_variable) {
        (Some(address), _) => Some(base_url(address, "base_url")?),
        (None, Some(variable)) => env.get(variable).map(|address| base_url(address, variable)).transpose()?,
        (None, None) => None,
    };
    key.iter().for_each(|key| redactor.add(key.expose()));
    base_url.iter().for_each(|url| redactor.add_from_url(url));

    let sites = table.sites.map_or_else(|| about.sites.iter().map(|&site| site.to_owned()).collect(), Vec::from);
    let sites = sites.iter().map(|site| Domain::parse(site).map_err(|expected| expected.refusal("sites", site)));
    let pace = match checked(&table.rate, "rate", |rate| number(rate, 0.0..=1e6, "a number of requests a second"))? {
        Some(0.0) => Vec::new(),
        Some(rate) => vec![Pace { requests: 1, per: Duration::from_secs_f64((1.0 / rate).min(1e9)) }],
        None if key.is_some() && matches!(about.key, Key::Optional(_)) => Vec::new(),
        None => about.pace.to_vec(),
    };
    let (address, secret) = (base_url.as_ref().map_or("", Url::as_str), key.as_ref().map_or("", Secret::expose));
    Ok(Source {
        name: name.to_owned(),
        account: digest::of([about.endpoint, &own_address, address, secret]),
        base_url,
        is_paid: table.paid.unwrap_or(key.is_some() && about.charges),
        key,
        key_variables,
        needs_key,
        redactor,
        timeout: checked(&table.timeout, "timeout", positive_seconds)?,
        pace,
        concurrency: checked(&table.concurrency, "concurrency", |count| whole(count, 1..=10_000))?,
        max_query_chars: checked(&table.max_query_chars, "max_query_chars", |count| whole(count, 1..=10_000))?,
        sites: sites.collect::<Result<_, _>>()?,
        specialist: table.specialist.unwrap_or(about.group == Group::Specialist),
        check_relevance: table.check_relevance.unwrap_or(about.scraped),
        enabled: table.enabled.unwrap_or(true),
        kind,
    })
}

/// Where to look for the key, and whether the source fails without one. Naming a variable asks for its key,
/// so an empty one is never passed over for a keyless tier.
fn key_variables(kind: &dyn Kind, key_env: Option<String>) -> Result<(Vec<String>, bool), Refusal> {
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let is_variable =
        |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match (key_env, kind.about().key) {
        (Some(_), Key::None) => Err(Refusal(format!("key_env: a source of kind {} takes no key", kind.about().name))),
        // The value is not repeated: it may be the key itself.
        (Some(name), _) if !is_variable(&name) => {
            Err(Refusal("key_env must name an environment variable, not hold the key".into()))
        }
        (Some(name), _) => Ok((vec![name], true)),
        (None, Key::None) => Ok((Vec::new(), false)),
        (None, Key::Optional(names)) => Ok((owned(names), false)),
        (None, Key::Required(names)) => Ok((owned(names), true)),
    }
}

fn base_url(address: &str, label: &str) -> Result<Url, Refusal> {
    let is_base = |url: &Url| matches!(url.scheme(), "http" | "https") && url.query().is_none();
    Url::parse(address).ok().filter(is_base).ok_or_else(|| {
        Refusal(format!("{label} must be an http or https address with no query, such as http://127.0.0.1:8080"))
    })
}
