//! The compiler holds the layers apart only as long as the dependencies do.

use std::collections::BTreeSet;

/// Every package that `package` can reach, by the lock file.
fn reachable(package: &str) -> BTreeSet<String> {
    let lock: toml::Table = include_str!("../../../../Cargo.lock").parse().unwrap();
    let (mut found, mut next) = (BTreeSet::new(), vec![package]);
    while let Some(name) = next.pop() {
        let entries = lock["package"].as_array().unwrap().iter().filter(|entry| entry["name"].as_str() == Some(name));
        let needs = entries.filter_map(|entry| entry.get("dependencies")?.as_array()).flatten();
        let names = needs.filter_map(|need| need.as_str()?.split(' ').next());
        next.extend(names.filter(|name| found.insert(name.to_string())));
    }
    found
}

#[test]
fn the_parser_reaches_no_client_and_the_executor_no_source() {
    let (core, executor) = (reachable("bl-core"), reachable("bl-executor"));
    for network in ["reqwest", "hyper", "tokio"] {
        assert!(executor.contains(network) && !core.contains(network), "{network}");
    }
    assert!(!executor.contains("bl-core"));
}
