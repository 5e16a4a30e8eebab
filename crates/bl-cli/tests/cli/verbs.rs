//! Every verb in the table reaches each entry, and is refused there with its own type of report.

use std::collections::BTreeSet;

use bl_request::options::{Flag, OPTIONS, Spec};
use bl_request::reply::Reply;
use bl_request::verbs::{self, Diagnosis, SEARCH, SubjectKind, VERBS, Verb};
use bl_types::{Error, ExitCodes};
use serde_json::{Value, json};

use crate::lab::*;

fn keys(object: &Value) -> BTreeSet<String> {
    object.as_object().unwrap().keys().cloned().collect()
}

fn report_fields(verb: &Verb) -> BTreeSet<String> {
    keys(&json!(Reply::refused(verb, "", &Error::request("no"), ExitCodes::Default)))
}

#[test]
fn the_table_is_sound() {
    let mut names = BTreeSet::new();
    for verb in VERBS {
        assert!(names.insert(format!("bl {}", verb.command.join(" "))), "{verb:?}");
        assert!(matches!(verb.command, [_] | ["search", _]), "{verb:?}");
        assert!(verb.options.contains(&Spec::exit_codes), "{verb:?}");
        assert!(**verb == SEARCH || !verb.diagnosis.contains(&Diagnosis::DryRun), "{verb:?}");
        // Only the last may take many arguments, or a command line could not tell them apart.
        for subject in verb.subjects.split_last().unwrap().1 {
            assert!(matches!(subject.kind, SubjectKind::Single | SubjectKind::FileText), "{verb:?}");
        }
        assert!(verb.subjects.iter().all(|subject| verb.option(subject.name).is_none()), "{verb:?}");
    }
    for (verb, tool) in verbs::tools() {
        assert!(names.insert(tool.name.into()) && names.insert(tool.route.into()), "{verb:?}");
        assert!(tool.route.starts_with("/v1/"), "{verb:?}");
    }
    for spec in OPTIONS.iter().filter(|spec| spec.flag != Flag::Global) {
        assert!(VERBS.iter().any(|verb| verb.options.contains(spec)), "no verb takes {spec:?}");
    }
}

#[test]
fn each_is_a_command() {
    let lab = Lab::new();
    for verb in VERBS {
        let help = lab.run(&[verb.command, &["--help"]].concat()).out;
        assert!(help.starts_with(verb.help) && help.contains(verb.examples), "{help}");
        assert!(verb.subjects.iter().all(|subject| help.contains(subject.help)), "{help}");
        let refused = lab.run(&[verb.command, &["--no-such-flag"]].concat()).ends("invalid_request");
        assert_eq!(keys(&refused.json()), report_fields(verb));
    }
}

#[test]
fn each_with_a_tool_has_its_schema_its_call_and_its_route() {
    let lab = Lab::with([items(1)]);
    let declared = lab.run(&["tool", "schema"]).json();
    let served = Served::start(&lab);
    let openapi = served.call("/openapi.json", &[], "").json();
    assert_eq!(keys(&openapi["paths"]).len(), declared.as_array().unwrap().len());
    for (place, (verb, tool)) in verbs::tools().enumerate() {
        assert_eq!(declared[place]["name"], tool.name);
        let schema = &declared[place]["parameters"];
        let operation = &openapi["paths"][tool.route]["post"];
        assert_eq!(*schema, operation["requestBody"]["content"]["application/json"]["schema"]);
        for spec in OPTIONS {
            let is_due = spec.tool_help.is_some() && verb.options.contains(spec);
            assert_eq!(schema["properties"].get(spec.tool_name.unwrap_or(spec.name)).is_some(), is_due, "{spec:?}");
        }
        let reference = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].as_str();
        let report = openapi.pointer(&reference.unwrap()[1..]).unwrap();
        assert!(keys(&report["properties"]).is_superset(&report_fields(verb)), "{verb:?}");

        let mut blank = json!({});
        for subject in verb.subjects {
            blank[subject.tool_names[0]] = json!(" ");
        }
        let blank = blank.to_string();
        for call in [&["tool", "call", "--json", tool.name, &blank][..], &["tool", "call", "--json", &blank]] {
            let refused = lab.run(call).ends("invalid_request").says("is required");
            assert_eq!(keys(&refused.json()), report_fields(verb));
        }
        let answer = served.call(tool.route, &[], &blank);
        assert_eq!((answer.status, keys(&answer.json())), (400, report_fields(verb)));
    }
}
