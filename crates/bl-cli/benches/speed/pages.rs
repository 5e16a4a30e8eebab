//! Pages and documents of growing size, hostile ones, and a server that is asked to read many at once.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::lab::*;
use crate::measure::{median, process};

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

/// A page for each of `contents`. It has no cross-reference table, which the reader rebuilds.
fn pdf(contents: &[Vec<u8>]) -> Vec<u8> {
    let kids: String = (0..contents.len()).map(|n| format!("{} 0 R ", 4 + 2 * n)).collect();
    let mut file = format!(
        "%PDF-1.5\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[{kids}]/Count {}>> endobj\n\
         3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj\n",
        contents.len()
    )
    .into_bytes();
    for (page, content) in (4..).step_by(2).zip(contents) {
        let stream = packed(ZlibEncoder::new(&content[..], Compression::fast()));
        let head = format!(
            "{page} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {0} 0 R\
             /Resources<</Font<</F 3 0 R>>>>>> endobj\n{0} 0 obj <</Filter/FlateDecode/Length {1}>> stream\n",
            page + 1,
            stream.len()
        );
        file.extend([head.as_bytes(), &stream, b"\nendstream endobj\n"].concat());
    }
    file.extend(b"trailer <</Root 1 0 R>>\n%%EOF");
    file
}

/// Its lines differ, so that none is taken for a running header.
fn book(pages: usize) -> Step {
    let mut random = fastrand::Rng::with_seed(1);
    let words: Vec<_> = PROSE.split(' ').collect();
    let mut line =
        || format!("({}) Tj 0 -12 Td ", Vec::from_iter((0..14).map(|_| words[random.usize(..words.len())])).join(" "));
    let mut page = || format!("BT /F 10 Tf 50 750 Td {}ET", String::from_iter((0..50).map(|_| line()))).into_bytes();
    reply(200, pdf(&Vec::from_iter((0..pages).map(|_| page()))))
}

fn page(piece: &str, bytes: usize) -> Step {
    reply(200, format!("<html><body>{}", piece.repeat(bytes / piece.len())))
}

fn pdf_bomb() -> Step {
    reply(200, pdf(&[b"q ".repeat(20_000_000)]))
}

pub fn fetch() {
    let section = format!("<h2>Tides</h2><p>{PROSE} <a href=/more>More</a></p><ul><li>Ebb<li>Flood</ul>");
    let post = format!("<div class=post><div><a href=/u>user</a></div><div><div><p>{PROSE}</p></div></div></div>");
    let bodies = |count: usize| {
        reply(200, format!("<html><p>{PROSE}{}", String::from_iter((0..count).map(|n| format!("<body a{n}=1>")))))
    };
    let bomb = packed(GzEncoder::new(std::io::repeat(b' ').take(1 << 30), Compression::fast()));
    for (name, step) in [
        ("article, 200 kB", page(&section, 200_000)),
        ("article, 2 MB", page(&section, 2_000_000)),
        ("forum, 200 kB", page(&post, 200_000)),
        ("forum, 2 MB", page(&post, 2_000_000)),
        ("PDF, 50 pages", book(50)),
        ("PDF, 500 pages", book(500)),
        ("15,000 body tags", bodies(15_000)),
        ("150,000 body tags", bodies(150_000)),
        ("140,000 short paragraphs", page("<p>Tide", 140_000 * 7)),
        ("100,000 nested tags", page("<div>", 500_000)),
        ("endless body", Step::Endless),
        ("1 GiB, compressed", reply(200, bomb).header("Content-Encoding", "gzip")),
        ("PDF of 20 million operators", pdf_bomb()),
    ] {
        let mut lab = Lab::with([items(0)]);
        let url = lab.pages().server.script("p", [step]);
        let costs = Vec::from_iter((0..5).map(|_| process(&lab, &BL, &["fetch", &url])));
        let wall_ms = median(costs.iter().map(|cost| cost.wall_ms));
        println!(
            "{name}: {wall_ms:.0} ms, {:.0} MiB in the largest process, exit {}",
            costs[0].peak_mib, costs[0].code
        );
    }
}

/// Of the server and its workers together.
fn family_mib(server: u32) -> f64 {
    let statuses = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read_to_string(entry.path().join("status")).ok());
    let field = |status: &str, name| status.split(name).nth(1)?.split_whitespace().next()?.parse::<u32>().ok();
    let family = statuses.filter(|status| [field(status, "\nPid:"), field(status, "\nPPid:")].contains(&Some(server)));
    family.filter_map(|status| field(&status, "VmRSS:")).map(f64::from).sum::<f64>() / 1024.0
}

pub fn crowd() {
    let padded = [&b"%PDF-1.5\n"[..], &vec![b' '; 30 << 20]].concat();
    for (name, step) in [("documents of 30 MiB", reply(200, padded)), ("PDFs of 20 million operators", pdf_bomb())] {
        let mut lab = Lab::with([items(0)]);
        let url = lab.pages().set("search.timeout", 10).server.script("p", [step]);
        let served = Served::start(&lab);
        let is_over = AtomicBool::new(false);
        let peak = thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                let mut peak = 0.0_f64;
                while !is_over.load(Ordering::Relaxed) {
                    peak = peak.max(family_mib(served.process.0.id()));
                    thread::sleep(Duration::from_millis(20));
                }
                peak
            });
            let ask = || assert!(served.call("/v1/fetch", &[], json!({"url": url})).json()["outcome"].is_string());
            let clients = Vec::from_iter((0..60).map(|_| scope.spawn(ask)));
            let ended = Vec::from_iter(clients.into_iter().map(|client| client.join()));
            is_over.store(true, Ordering::Relaxed);
            assert!(ended.iter().all(Result::is_ok));
            watcher.join().unwrap()
        });
        thread::sleep(Duration::from_secs(1));
        println!("60 {name} at once: {peak:.0} MiB at most, {:.0} MiB after", family_mib(served.process.0.id()));
    }
}
