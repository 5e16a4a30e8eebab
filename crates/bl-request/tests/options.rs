//! Sweeps the table of options. The binary's tests sweep it again, for flags, variables, the file and the cache.

use bl_request::config::{Config, Environment, Kinds, SourceTable};
use bl_request::input::Search;
use bl_request::kind::KindInfo;
use bl_request::options::{Effect, Limits, OPTIONS, Settings, Takes, find};
use bl_request::search::SearchRequest;
use bl_request::verbs::SEARCH;
use bl_text::secret::Redactor;
use bl_types::Error;

struct NoSources;

impl Kinds for NoSources {
    fn built_in_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn set_up(&mut self, _: &str, _: &str, _: &mut SourceTable, _: &mut Redactor) -> Result<KindInfo, Error> {
        Err(Error::config("no source is set up here"))
    }
}

fn set(name: &str, value: &str) -> Result<Vec<String>, String> {
    let limits = Limits::default();
    let spec = find(name).unwrap();
    let mut settings = Settings::new(&limits);
    settings.set(spec, value, name, &limits).map_err(|error| error.message)?;
    Ok(settings.texts(spec))
}

/// Two different values that it takes, then values that it refuses.
fn examples(takes: Takes) -> (Vec<String>, Vec<String>) {
    let texts = |values: &[&str]| values.iter().map(|value| value.to_string()).collect();
    match takes.within(&Limits::default()) {
        Takes::Whole(least, most) => {
            (vec![least.to_string(), most.to_string()], texts(&[&(most + 1).to_string(), "-1", "1.5", "many", ""]))
        }
        Takes::Seconds(least, most) => {
            (vec![least.to_string(), most.to_string()], texts(&[&(most + 0.5).to_string(), "-1", "NaN", "inf"]))
        }
        Takes::Choice(names) => (texts(names), texts(&["nonsense", ""])),
        Takes::Switch => (texts(&["true", "false"]), texts(&["maybe"])),
        Takes::Category => (texts(&["code", "wiki"]), Vec::new()),
        Takes::Text("TIME") => (texts(&["week", "2026-01-31"]), texts(&["decade", "2026-02-30", ""])),
        Takes::Text("DATE") => (texts(&["2025-12-31", "2026-01-31"]), texts(&["week", "31/01/2026", ""])),
        Takes::Text("LABEL") => (texts(&["GBK", "Big5"]), texts(&["nonsense", ""])),
        // These pass as a language, a region, a domain, a name and a query.
        Takes::Text(_) | Takes::List(_) | Takes::Texts(..) => (texts(&["de", "fr"]), Vec::new()),
        _ => (texts(&["0.5", "3600"]), texts(&["0", "-0", "1e-30", "1e300"])),
    }
}

#[test]
fn every_option_takes_its_range_and_refuses_the_rest_by_name() {
    for spec in OPTIONS {
        let (taken, refused) = examples(spec.takes);
        for value in taken.iter().map(String::as_str).chain(spec.default) {
            assert_eq!(set(spec.name, value), Ok(vec![value.to_owned()]), "{}", spec.name);
        }
        for value in refused {
            assert!(set(spec.name, &value).unwrap_err().starts_with(&format!("{} must be", spec.name)));
        }
    }
}

#[test]
fn no_two_options_share_a_name_a_letter_or_a_variable() {
    let mut names = Vec::new();
    for spec in OPTIONS {
        names.extend([Some(spec.name), spec.tool_name, spec.variable].into_iter().flatten().map(str::to_owned));
        names.extend(spec.short.map(String::from));
    }
    let count = names.len();
    names.sort();
    names.dedup();
    assert_eq!(names.len(), count);
}

#[test]
fn the_cache_key_and_the_request_id_follow_each_options_effect() {
    let config = Config::parse("", "", &Environment::default(), &mut NoSources).unwrap();
    for spec in SEARCH.options {
        let (values, _) = examples(spec.takes);
        let [one, other] = [0, 1]
            .map(|n| SearchRequest::validate(&Search::new("tide").option(spec.name, &values[n]), &config).unwrap());
        let changes_key = one.cache_key(&config, false) != other.cache_key(&config, false);
        assert_eq!(changes_key, matches!(spec.effect, Effect::Question | Effect::Effort), "{}", spec.name);
        assert_eq!(
            one.id() != other.id(),
            matches!(spec.effect, Effect::Question | Effect::AfterCache),
            "{}",
            spec.name
        );
    }
}

#[test]
fn a_refusal_has_the_configured_range_and_the_name_that_was_used() {
    let config = Config::parse("limits.max_results = 20", "", &Environment::default(), &mut NoSources).unwrap();
    let refusal = |search| SearchRequest::validate(&search, &config).err().map(|error| error.message);
    let tide = || Search::new("tide");
    assert_eq!(refusal(tide().max_results(20)), None);
    for value in ["21", "500", "many"] {
        let expected = format!("max_results (--max-results) must be a whole number from 1 to 20, not {value:?}");
        assert_eq!(refusal(tide().option("max_results", value).lang("(")), Some(expected));
    }
    assert!(refusal(tide().site("a.test").option("sites", "(")).unwrap().starts_with("sites must be"));
    assert!(refusal(tide().lang("(").lang("en")).unwrap().starts_with("lang (--lang) must be"));
    assert_eq!(refusal(tide().option("focus", "x")).unwrap(), "a search has no option focus");
}

#[test]
fn what_was_given_can_be_written_and_read_again() {
    let config = Config::parse("", "", &Environment::default(), &mut NoSources).unwrap();
    let mut search = Search::new("tide").site("de/a%2Cb%3Fc%2541").also("ebb, flow");
    for spec in SEARCH.options.iter().filter(|spec| spec.name != "exclude_site") {
        search = search.option(spec.name, &examples(spec.takes).0[0]);
    }
    let mut again = Search::new("tide");
    for (name, value) in search.input.options.written() {
        again = again.option(&name, value);
    }
    let [before, after] = [search, again].map(|search| SearchRequest::validate(&search, &config).unwrap().settings);
    assert_eq!(format!("{before:?}"), format!("{after:?}"));
}

#[test]
fn values_are_taken_as_people_write_them() {
    for (name, value, read) in [
        ("max_results", " 4.0", &["4"][..]),
        ("since", "Week", &["week"]),
        ("grace", "-0", &["0"]),
        ("lang", "zh_TW", &["zh-Hant-TW"]),
        ("sites", "A.test, https://b.test/,a.test", &["a.test", "b.test"]),
    ] {
        assert_eq!(set(name, value).unwrap(), read);
    }
    let many: Vec<_> = (0..101).map(|n| format!("{n}.test")).collect();
    assert_eq!(set("site", &many.join(",")).unwrap_err(), "site takes at most 100 domains");
}
