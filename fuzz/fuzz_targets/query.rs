#![no_main]

use bl_request::query;
use bl_text::terms::Terms;

libfuzzer_sys::fuzz_target!(|raw: &str| {
    let once = query::normalise(raw);
    assert_eq!(query::normalise(&once), once);
    assert!(raw.chars().filter(char::is_ascii_graphic).eq(once.chars().filter(char::is_ascii_graphic)));
    if let Ok((sent, warnings)) = query::validate(raw) {
        assert!(once.starts_with(&sent) && sent.chars().count() <= query::MAX_CHARS);
        assert_eq!(sent != once, warnings.iter().any(|warning| warning.code == "query_shortened"));
        Terms::of(&sent).found_in(raw);
    }
});
