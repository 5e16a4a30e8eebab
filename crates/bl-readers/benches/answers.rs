//! How often the answer survives the cut to a budget, and what the choice of passages costs.
//!
//! Each argument is a JSON Lines file. A line has a `question`, its `answers`, of which any one counts, and its
//! `documents`, each with `html` or `text`. With no argument, only the time is measured.

use std::collections::HashMap;
use std::time::Instant;
use std::{env, fs};

use bl_document::Written;
use bl_document::passages::{Candidate, Question, choose};
use bl_readers::{Conversion, Converted, Received, Rules, Work};
use bl_text::terms::is_han;
use bl_types::RawReply;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const BUDGETS: [usize; 3] = [1000, 2000, 4000];

#[derive(Deserialize)]
struct Case {
    question: String,
    answers: Vec<String>,
    documents: Vec<CaseDocument>,
}

#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
struct CaseDocument {
    html: Option<String>,
    text: Option<String>,
}

fn main() {
    let files: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    for file in &files {
        recall(file);
    }
    if files.is_empty() {
        time(100_000);
        time(1_000_000);
    }
}

/// A document that cannot be read has no text, so its cases count as misses.
fn read(document: &CaseDocument) -> Written {
    let (kind, body) = match (&document.html, &document.text) {
        (Some(html), _) => ("text/html; charset=utf-8", html),
        (_, text) => ("text/plain; charset=utf-8", text.as_ref().expect("a document needs html or text")),
    };
    let rules = Rules {
        address: "https://a.test/".parse().unwrap(),
        min_text: 0,
        wants_links: false,
        encoding: None,
        now: jiff::Timestamp::UNIX_EPOCH,
    };
    let reply =
        RawReply { status: 200, headers: vec![("content-type".into(), kind.into())], body: body.clone().into() };
    let replies = [Received { url: rules.address.clone(), reply }];
    let work = Work::Page { offers_to_sites: false, asked_for_markdown: false };
    match bl_readers::convert(&Conversion { work, rules }, &replies) {
        Ok(Converted::Text(text)) => Written::of(text.document),
        _ => Written::default(),
    }
}

fn cut(texts: &[&Written], question: &str, budget: usize) -> Vec<String> {
    let candidates: Vec<_> = texts.iter().enumerate().map(|(rank, text)| Candidate::page(text, "", rank)).collect();
    let chosen = choose(&candidates, &Question::of(question), budget, &|| false).unwrap();
    chosen.into_iter().map(|chosen| chosen.cut.content).collect()
}

/// Case, accents, punctuation and articles go. The mark of a gap stays, so that no match spans a cut.
fn comparable(text: &str) -> String {
    let mut spaced = String::new();
    for c in text.replace('…', " \0 ").to_lowercase().nfkd().filter(|c| !is_combining_mark(*c)) {
        match c {
            _ if is_han(c) => spaced.extend([' ', c, ' ']),
            _ if c.is_alphanumeric() || c == '\0' => spaced.push(c),
            _ => spaced.push(' '),
        }
    }
    let words = spaced.split_whitespace().filter(|word| !matches!(*word, "a" | "an" | "the"));
    format!(" {} ", Vec::from_iter(words).join(" "))
}

/// Odd and even lines are also counted apart, so that one half can be tuned on and the other held out.
#[expect(clippy::disallowed_methods, reason = "the crate does no I/O, but its benchmark must")]
fn recall(file: &str) {
    let lines = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"));
    let mut texts = HashMap::new();
    let mut cases = [0_u32; 2];
    let mut kept = [[0_u32; 2]; BUDGETS.len()];
    for (number, line) in
        lines.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty()).enumerate()
    {
        let case: Case =
            serde_json::from_str(line).unwrap_or_else(|error| panic!("{file}, case {}: {error}", number + 1));
        for document in &case.documents {
            texts.entry(document.clone()).or_insert_with(|| read(document));
        }
        let own: Vec<_> = case.documents.iter().map(|document| &texts[document]).collect();
        cases[number % 2] += 1;
        for (budget, kept) in BUDGETS.into_iter().zip(&mut kept) {
            let given: Vec<_> = cut(&own, &case.question, budget).iter().map(|text| comparable(text)).collect();
            let is_given = |answer: &String| given.iter().any(|text| text.contains(&comparable(answer)));
            kept[number % 2] += u32::from(case.answers.iter().any(is_given));
        }
    }
    println!("{file}: {} odd and {} even lines", cases[0], cases[1]);
    for (budget, [odd, even]) in BUDGETS.into_iter().zip(kept) {
        let share = 100.0 * f64::from(odd + even) / f64::from(cases[0] + cases[1]);
        println!("  {budget} characters: {share:.0}%, {odd} odd and {even} even");
    }
}

fn time(page_bytes: usize) {
    let words = "the harbour office prints times of high and low water for every day pilots who bring ships across bar \
        read them each morning in any weather before they put out to sea again lock gates open at noon spring tides";
    let words: Vec<_> = words.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut sentence =
        || format!("In {}. ", Vec::from_iter((0..18).map(|_| words[random.usize(..words.len())])).join(" "));
    let mut page = || {
        let mut html = String::from("<html><body>");
        while html.len() < page_bytes {
            html += &format!(
                "<h2>Tides</h2><p>{}<a href=/more>More</a></p>",
                String::from_iter((0..8).map(|_| sentence()))
            );
        }
        read(&CaseDocument { html: Some(html), text: None })
    };
    let pages = [page(), page(), page(), page(), page()];
    let once = |_| {
        let started = Instant::now();
        assert!(!cut(&pages.each_ref(), "when do the lock gates open on spring tides", 4000).concat().is_empty());
        started.elapsed()
    };
    let mut times: Vec<_> = (0..11).map(once).collect();
    times.sort();
    println!("five pages of {} kB: {:.1?}", page_bytes / 1000, times[5]);
}
