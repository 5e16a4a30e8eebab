//! The shape of the source: no circles among a crate's modules, and no name for two types.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path within its crate, such as `["state", "file"]`.
type Module = Vec<String>;

/// Each crate's modules, with their code but not their comments or tests.
fn crates() -> BTreeMap<String, BTreeMap<Module, String>> {
    let mut crates = BTreeMap::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()).unwrap().flatten() {
        let mut modules = BTreeMap::new();
        read_modules(&entry.path().join("src"), &[], &mut modules);
        crates.insert(entry.file_name().into_string().unwrap(), modules);
    }
    crates
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = if matches!(name, "mod" | "lib") { parent.to_vec() } else { [parent, &[name.into()]].concat() };
        if matches!(name, "tests" | "bin") {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            modules.insert(
                module,
                code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// Every path in `code` that begins within the crate, with `a::{b, c}` spelt out as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<Vec<&str>> {
    let mut paths = Vec::new();
    for start in ["crate::", "super::", "self::"] {
        for (at, _) in code.match_indices(start).filter(|(at, _)| !code[..*at].ends_with("::")) {
            let rest = &code[at..];
            let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != ':').unwrap_or(rest.len());
            let path: Vec<_> = rest[..end].split("::").filter(|part| !part.is_empty()).collect();
            match rest[end..].strip_prefix('{').filter(|_| rest[..end].ends_with("::")) {
                Some(group) => {
                    for item in group.split('}').next().unwrap().split(',').filter(|item| !item.trim().is_empty()) {
                        paths.push(path.iter().copied().chain(item.trim().split("::")).collect());
                    }
                }
                None => paths.push(path),
            }
        }
    }
    paths
}

/// The modules that `module` uses. An item that a parent re-exports counts as the parent's.
fn imports(module: &Module, modules: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let code = &modules[module];
    let mut found = BTreeSet::new();
    for path in paths_in(code) {
        let mut target = module.clone();
        for part in path {
            match part {
                "crate" => target.clear(),
                "super" => drop(target.pop()),
                "self" => {}
                name => target.push(name.into()),
            }
        }
        while !modules.contains_key(&target) {
            target.pop();
        }
        found.insert(target);
    }
    // A parent names its children with no prefix.
    for child in modules.keys().filter(|child| child.len() == module.len() + 1 && child.starts_with(module)) {
        if code.contains(&format!("{}::", child[module.len()])) {
            found.insert(child.clone());
        }
    }
    found.remove(module);
    found
}

#[test]
fn no_module_imports_its_way_back_to_itself() {
    let mut circles = Vec::new();
    for (name, modules) in crates() {
        let graph: BTreeMap<_, _> = modules.keys().map(|module| (module, imports(module, &modules))).collect();
        for (module, direct) in &graph {
            let mut reached = BTreeSet::new();
            let mut next: Vec<_> = direct.iter().collect();
            while let Some(other) = next.pop() {
                if reached.insert(other) {
                    next.extend(&graph[other]);
                }
            }
            if reached.contains(module) {
                circles.push(format!("{name}::{}", module.join("::")));
            }
        }
    }
    assert!(circles.is_empty(), "these are in a circle: {circles:#?}");
}

#[test]
fn no_name_stands_for_two_types() {
    let mut places: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, modules) in crates() {
        for (module, code) in modules {
            // Indented ones are associated types, or private to one function.
            for line in code.lines().filter(|line| !line.starts_with(' ')) {
                let mut words = line.split([' ', '<', '(', ';', ':']);
                if words.any(|word| matches!(word, "struct" | "enum" | "trait" | "type")) {
                    places
                        .entry(words.next().unwrap().into())
                        .or_default()
                        .push(format!("{name}::{}", module.join("::")));
                }
            }
        }
    }
    assert!(places.len() > 100, "the source was not found");
    places.retain(|_, places| places.len() > 1);
    assert!(places.is_empty(), "{places:?}");
}

#[test]
fn each_published_crate_holds_both_licences() {
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for folder in std::fs::read_dir(crates).unwrap().map(|entry| entry.unwrap().path()) {
        let is_published = !std::fs::read_to_string(folder.join("Cargo.toml")).unwrap().contains("publish = false");
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert!(!is_published || folder.join(licence).is_file(), "{} lacks {licence}", folder.display());
        }
    }
}
