//! The real binary against constructed sources on loopback. Name some parts to run only those.
//!
//! Peak memory comes from GNU `time` and `/proc`, so this runs on Linux.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/cli/lab/mod.rs"]
mod lab;
mod measure;
mod pages;
mod searches;
mod servers;

const PARTS: [(&str, fn()); 8] = [
    ("search", searches::one),
    ("state", searches::state),
    ("batch", searches::batch),
    ("stats", searches::stats),
    ("fetch", pages::fetch),
    ("crowd", pages::crowd),
    ("mcp", servers::mcp),
    ("serve", servers::serve),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    assert!(wanted.iter().all(|name| PARTS.iter().any(|(known, _)| known == name)), "{:?}", PARTS.map(|part| part.0));
    for (name, run) in PARTS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name)) {
        println!("\n{name}");
        run();
    }
}
