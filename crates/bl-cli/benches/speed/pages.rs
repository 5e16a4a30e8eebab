//! Pages of growing size, and hostile ones.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};

use crate::lab::*;
use crate::measure::process;

fn packed(mut encoder: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}

/// One page whose content is `content`, packed. It has no cross-reference table, which the reader rebuilds.
fn pdf(content: &[u8]) -> Vec<u8> {
    let stream = packed(ZlibEncoder::new(content, Compression::fast()));
    let head = format!(
        "%PDF-1.5\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1>>>>>>>> endobj\n\
         4 0 obj <</Filter/FlateDecode/Length {}>> stream\n",
        stream.len()
    );
    [head.as_bytes(), &stream, b"\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF"].concat()
}

pub fn fetch() {
    let section = format!("<h2>Tides</h2><p>{PROSE} <a href=/more>More</a></p><ul><li>Ebb<li>Flood</ul>");
    let post = format!("<div class=post><div><a href=/u>user</a></div><div><div><p>{PROSE}</p></div></div></div>");
    let page = |piece: &str, bytes: usize| reply(200, format!("<html><body>{}", piece.repeat(bytes / piece.len())));
    let bomb = packed(GzEncoder::new(std::io::repeat(b' ').take(1 << 30), Compression::fast()));
    for (name, step) in [
        ("article, 200 kB", page(&section, 200_000)),
        ("article, 2 MB", page(&section, 2_000_000)),
        ("article, 8 MB", page(&section, 8_000_000)),
        ("forum, 200 kB", page(&post, 200_000)),
        ("forum, 2 MB", page(&post, 2_000_000)),
        ("39,000 short paragraphs", page("<p>Tide", 39_000 * 7)),
        ("140,000 short paragraphs", page("<p>Tide", 140_000 * 7)),
        ("100,000 nested tags", page("<div>", 500_000)),
        ("endless body", Step::Endless),
        ("1 GiB, compressed", reply(200, bomb).header("Content-Encoding", "gzip")),
        ("PDF of one line", reply(200, pdf(b"BT /F 9 Tf (High water) Tj ET"))),
        ("PDF of 150,000 operators", reply(200, pdf(&b"q ".repeat(149_000)))),
        ("PDF that unpacks to 500 MB", reply(200, pdf(&b"q ".repeat(250_000_000)))),
    ] {
        let mut lab = Lab::with([items(0)]);
        let url = lab.pages().server.script("p", [step]);
        let cost = process(&lab, &BL, &["fetch", &url]);
        println!("{name}: {:.0} ms, {:.0} MiB, exit {}", cost.wall_ms, cost.peak_mib, cost.code);
    }
}
