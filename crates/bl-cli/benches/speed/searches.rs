//! One search, the state's part in it, batches and statistics.

use std::fs;

use crate::lab::*;
use crate::measure::{bl, median};

/// A result page of 30 kB behind a proxy and TLS, with the system's authorities to load as in real use.
fn engine_lab(delay_ms: u64) -> Lab {
    let row = |n| {
        format!("<li><a href='https://a.test/{n}'><b>Tide</b> tables {n}</a>{}", "<p class=x>High water. ".repeat(125))
    };
    let mut lab = Lab::new();
    lab.html_source("a", []).set("source.a.url", "https://engine.test/?q={query}").set("source.a.snippet", "p");
    lab.server.script("engine.test", [reply(200, (0..10).map(row).collect::<String>()).after_ms(delay_ms)]);
    let roots =
        lab.write("ca.pem", AUTHORITY.pem() + &fs::read_to_string("/etc/ssl/certs/ca-certificates.crt").unwrap());
    lab.env.extend([("HTTPS_PROXY", lab.server.url.clone()), ("SSL_CERT_FILE", roots)]);
    lab.set("state.cooldown", true).set("cache.ttl", 300);
    lab
}

pub fn one() {
    let search = ["search", "web", QUERY, "--no-cache"];
    let mut lab = engine_lab(200);
    lab.source("stuck", [Step::Hang]);
    println!("one source hangs, one takes 200 ms: {:.0} ms", median((0..5).map(|_| bl(&lab, &search).wall_ms)));
}

pub fn state() {
    let (mut with, mut without) = (Lab::with([items(5)]), Lab::with([items(5)]));
    with.set("state.cooldown", true).set("cache.ttl", 300).set("source.a.rate", 10_000);
    without.set("state.history", false);
    let time = |lab, n| bl(lab, &["search", "web", &format!("tide {n}")]).wall_ms;
    let added: Vec<_> = (0..301).map(|n| time(&with, n) - time(&without, n)).collect();
    let mean = added.iter().sum::<f64>() / added.len() as f64;
    println!("cache, pacing, cooldowns and history add {:.2} ms (mean {mean:.2})", median(added));
}

pub fn batch() {
    for count in [5_000, 50_000] {
        let lab = engine_lab(0);
        let queries = lab.write("q", (0..count).map(|n| format!("{QUERY} -x{n}\n")).collect::<String>());
        let cost = bl(&lab, &["search", "batch", &queries]);
        let (each, state) = (cost.cpu_ms / f64::from(count), lab.files("state").concat().len() >> 20);
        println!("{count} lines: {each:.2} ms of CPU each, {:.1} MiB, state {state} MiB", cost.peak_mib);
    }
}

pub fn stats() {
    let lab = Lab::with([items(1)]);
    lab.search(&[]);
    let fill = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 999999)
        INSERT INTO history SELECT NULL, unixepoch() * 1000000, 'results', 0, abs(random() % 3000), i % 6,
        printf('a results %d 5 1\nb cancelled %d 0 1\n', abs(random() % 3000), abs(random() % 3000)), NULL FROM n";
    lab.database().execute_batch(fill).unwrap();
    println!("a million searches: {:.0} ms", median((0..3).map(|_| bl(&lab, &["stats", "--json"]).wall_ms)));
}
