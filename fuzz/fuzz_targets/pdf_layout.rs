//! The input says where a PDF's page has words, rules and boxes. None of the words may be lost or repeated.
#![no_main]

#[path = "../../crates/bl-convert/tests/scattered/page.rs"]
mod page;

libfuzzer_sys::fuzz_target!(|plan: &[u8]| page::check(plan));
