//! `bl mcp` and `bl serve` under load. The clients and the source share the server's cores.

use std::collections::BTreeMap;
use std::io;
use std::sync::Barrier;
use std::thread;

use serde_json::json;

use crate::lab::*;
use crate::measure::{median, milliseconds, peak_mib};

/// A source that titles its results with the query, so that a reply to the wrong caller shows.
fn lab(delay_ms: u64) -> Lab {
    let mut lab = Lab::with([Step::by(move |seen| {
        let row = |n| json!({"title": seen.query(), "url": format!("https://a.test/{n}"), "snippet": PROSE});
        listing((0..5).map(row).collect::<Vec<_>>()).after_ms(delay_ms)
    })]);
    lab.set("state.cooldown", true);
    lab
}

/// The median time of the source alone.
fn direct_ms(lab: &Lab) -> f64 {
    let mut source = Connection::to(lab.server.url.trim_start_matches("http://"));
    median((0..1000).map(|_| milliseconds(|| source.send("/a?q=tide", &[], "").answer()).0))
}

pub fn mcp() {
    let lab = lab(0);
    let mut mcp = Mcp::start(&lab);
    let mut times = Vec::new();
    for n in 1..=10_000 {
        let (time, reply) = milliseconds(|| mcp.search(n, &format!("tide {n}")).reply());
        assert_eq!(reply["result"]["structuredContent"]["results"][0]["title"], format!("tide {n}"));
        times.push(time);
        if n == 1000 || n == 10_000 {
            println!("after {n} calls: {:.1} MiB", peak_mib(&mcp.process));
        }
    }
    println!("a call adds {:.2} ms to the source's own time", median(times) - direct_ms(&lab));
}

/// Each client's requests go one after another. Returns the time of each, by status.
fn load(served: &Served, clients: usize, each: usize) -> BTreeMap<u16, Vec<f64>> {
    let start = Barrier::new(clients);
    let client = |client: usize| {
        let mut connection = served.connect();
        start.wait();
        let request = |n| {
            let query = format!("tide {client} {n}");
            let (time, answer) =
                milliseconds(|| connection.send("/v1/search", &[], json!({"keyword": query})).answer());
            assert!(answer.status == 503 || answer.body.contains(&format!("\"title\":\"{query}\"")), "{answer:?}");
            (answer.status, time)
        };
        (0..each).map(request).collect::<Vec<_>>()
    };
    let mut times = BTreeMap::<_, Vec<_>>::new();
    thread::scope(|scope| {
        let clients: Vec<_> = (0..clients).map(|n| scope.spawn(move || client(n))).collect();
        clients
            .into_iter()
            .flat_map(|client| client.join().unwrap())
            .for_each(|(status, time)| times.entry(status).or_default().push(time));
    });
    times
}

fn start(lab: &Lab) -> Served {
    let mut served = Served::start(lab);
    let mut log = served.log.take().unwrap();
    thread::spawn(move || io::copy(&mut log, &mut io::sink()));
    served
}

pub fn serve() {
    rlimit::increase_nofile_limit(1 << 16).unwrap();
    let quick = lab(0);
    let served = start(&quick);
    println!("a request adds {:.2} ms", median(load(&served, 1, 2000)[&200].clone()) - direct_ms(&quick));
    for (total, each) in [(10_000, 1000), (100_000, 11_250)] {
        let (time, times) = milliseconds(|| load(&served, 8, each));
        let (rate, median) = (1000.0 * times[&200].len() as f64 / time, median(times[&200].clone()));
        println!(
            "8 clients, to {total}: {rate:.0} a second, median {median:.1} ms, {:.1} MiB",
            peak_mib(&served.process)
        );
    }
    let mut slow = lab(1000);
    let report = |name: &str, served: Served, clients| {
        for (status, times) in load(&served, clients, 1) {
            println!(
                "{name}: {} got {status}, median {:.0} ms, {:.0} MiB",
                times.len(),
                median(times.clone()),
                peak_mib(&served.process)
            );
        }
    };
    report("500 at once, 1 s source", start(&slow), 500);
    report("1,000 at once, room for 100", start(slow.set("serve.concurrency", 50).set("serve.queue", 50)), 1000);
}
