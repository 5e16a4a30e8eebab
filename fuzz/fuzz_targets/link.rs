#![no_main]

use bl_text::links;

libfuzzer_sys::fuzz_target!(|tail: &str| {
    for head in ["", "https://a.test/", "https://www.bing.com/ck/a?u=a1", "https://duckduckgo.com/l/?uddg=http://"] {
        if let Ok(link) = links::clean(&format!("{head}{tail}")) {
            assert!(link.url.to_ascii_lowercase().starts_with("http") && !link.url.contains(char::is_control));
            assert!(links::clean(&link.url).is_ok_and(|again| again.identity == link.identity), "{link:?}");
        }
    }
});
