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
    const NETWORK: &str = "reqwest hyper tokio bl-executor";
    assert!(NETWORK.split(' ').all(|package| reachable("bl-engine").contains(package)));
    for (layer, out_of_reach) in [
        ("bl-text", format!("{NETWORK} bl-request bl-parser")),
        ("bl-request", format!("{NETWORK} bl-parser bl-sources")),
        ("bl-executor", "bl-text bl-request bl-parser bl-sources".into()),
        ("bl-parser", format!("{NETWORK} bl-sources")),
        ("bl-sources", NETWORK.into()),
        ("bl-html", format!("{NETWORK} bl-formats bl-ways")),
        ("bl-formats", format!("{NETWORK} bl-html bl-ways")),
        ("bl-ways", format!("{NETWORK} bl-html bl-formats")),
        ("bl-passages", format!("{NETWORK} bl-page bl-request")),
        ("bl-page", format!("{NETWORK} bl-sources")),
        ("bl-browser", "bl-text bl-page".into()),
    ] {
        let reached = reachable(layer);
        assert!(reached.contains("bl-wire"), "{layer}");
        for package in out_of_reach.split(' ') {
            assert!(!reached.contains(package), "{layer} reaches {package}");
        }
    }
}
