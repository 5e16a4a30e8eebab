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
fn each_layer_reaches_only_what_it_may() {
    const NETWORK: &str = "reqwest hyper tokio bl-http";
    assert!(NETWORK.split(' ').all(|package| reachable("bl-engine").contains(package)));
    for (layer, out_of_reach) in [
        ("bl-text", format!("{NETWORK} bl-request")),
        ("bl-request", format!("{NETWORK} bl-document bl-sources")),
        ("bl-http", "bl-text bl-request".into()),
        ("bl-document", format!("{NETWORK} bl-convert bl-sources")),
        ("bl-citations", format!("{NETWORK} bl-convert bl-sources")),
        ("bl-convert", format!("{NETWORK} bl-sources bl-readers")),
        ("bl-sources", format!("{NETWORK} bl-convert bl-readers")),
        ("bl-readers", NETWORK.into()),
    ] {
        let reached = reachable(layer);
        assert!(reached.contains("bl-types"), "{layer}");
        for package in out_of_reach.split(' ') {
            assert!(!reached.contains(package), "{layer} reaches {package}");
        }
    }
}
