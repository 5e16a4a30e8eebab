//! Tells an honest result page from a decoy: one about something else, or about the query's first word alone.
//!
//! Rows are counted, because on a page as a whole some word of the query nearly always turns up by chance.

use bl_text::terms::{TermSet, Terms, union};

/// From this many terms, a row needs two of them: one in so many is common by chance.
const LONG_QUERY_TERMS: u32 = 4;

/// The share of rows that must be on topic, for a query of one term; two that both count; a short one; a long one.
const PERCENT_FOR_ONE_TERM: usize = 1;
const PERCENT_FOR_EITHER_TERM: usize = 50;
const PERCENT_FOR_SHORT_QUERY: usize = 20;
const PERCENT_FOR_LONG_QUERY: usize = 30;
/// A row with this share of the terms shows by itself that the query was understood.
const FULL_MATCH_PERCENT: u32 = 80;

/// `rows` holds the terms found in each row, and `top_row` is the text of the first.
pub fn is_about(terms: &Terms, rows: &[TermSet], top_row: &str) -> bool {
    let term_count = terms.all().count_ones();
    let either_will_do = term_count == 2 && terms.decisive() == terms.all();
    let (terms_needed, percent_needed) = match term_count {
        0 => return true,
        1 => (1, PERCENT_FOR_ONE_TERM),
        2 if either_will_do => (1, PERCENT_FOR_EITHER_TERM),
        2..LONG_QUERY_TERMS => (1, PERCENT_FOR_SHORT_QUERY),
        _ => (2, PERCENT_FOR_LONG_QUERY),
    };
    // A search for a name finds its bearer first and then namesakes, but a stray word seldom completes a name.
    if lacks_half_of_the_later_words(terms, rows) && !is_plainly_on_topic(terms, rows) && !terms.opening_is_in(top_row)
    {
        return false;
    }
    let mut telling = telling_terms(terms);
    if are_mostly_on_the_first_word(terms, rows) && !terms.opening_is_in(top_row) {
        telling &= !terms.small();
    }
    let on_topic = || rows.iter().filter(|found| **found & telling != 0 && found.count_ones() >= terms_needed);
    // A rare query may have one true hit among near misses.
    let one_row_can_tell = term_count >= 3 || either_will_do;
    let is_full_match =
        |found: &TermSet| one_row_can_tell && 100 * found.count_ones() >= FULL_MATCH_PERCENT * term_count;
    100 * on_topic().count() >= percent_needed * rows.len() || on_topic().any(is_full_match)
}

/// A word of two letters is weak, but it tells if the query has no other beyond its first. A number or an initial never does.
fn telling_terms(terms: &Terms) -> TermSet {
    let later = terms.all() & !terms.first_word();
    if later == 0 || terms.decisive() != terms.first_word() {
        return terms.decisive();
    }
    match terms.of_two_letters() & later {
        0 => terms.decisive(),
        two_letter_words => two_letter_words,
    }
}

/// On such a page a small word of the query is there by chance.
fn are_mostly_on_the_first_word(terms: &Terms, rows: &[TermSet]) -> bool {
    let later = union(terms.later_words());
    let alone = rows.iter().filter(|found| **found & terms.first_word() != 0 && **found & later == 0);
    2 * alone.count() >= rows.len()
}

/// The mark of a page about the first word on which one more, a common one, turns up by chance.
fn lacks_half_of_the_later_words(terms: &Terms, rows: &[TermSet]) -> bool {
    let on_page = union(rows);
    let words = terms.later_words();
    let missing = words.iter().filter(|word| **word & on_page == 0).count();
    words.len() >= 2 && 2 * missing >= words.len()
}

/// An honest page lacks words too, where it has a synonym or the query is wordy. But its rows agree on the others.
fn is_plainly_on_topic(terms: &Terms, rows: &[TermSet]) -> bool {
    let words = terms.later_words();
    let holds_enough = |found: &&TermSet| {
        let later = words.iter().filter(|word| **word & **found != 0).count();
        let has_first = **found & terms.first_word() != 0;
        // One bigram touches two unspaced words.
        let has_two = later >= 2 && (**found & terms.decisive()).count_ones() >= 2;
        has_two || has_first && later >= 1 && words.len() <= 3
    };
    3 * rows.iter().filter(holds_enough).count() >= 2 * rows.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn about(query: &str, rows: &[(&str, usize)]) -> bool {
        let terms = Terms::of(query);
        let found = rows.iter().flat_map(|(text, times)| vec![terms.found_in(text); *times]);
        is_about(&terms, &found.collect::<Vec<_>>(), rows[0].0)
    }

    #[test]
    fn decoys_are_rejected() {
        for (query, rows) in [
            ("sourdough hydration ratio", &[("Printer driver download", 10)][..]),
            ("sourdough hydration ratio", &[("Sourdough - a bread", 9), ("Sourdough's golden ratio", 1)]),
            ("best kiln for small studio", &[("Best: meaning and synonyms", 8), ("A small dictionary", 2)]),
            ("how to glaze pottery", &[("How - definition", 10)]),
            ("kiln", &[("Printer driver download", 10)]),
            ("raku firing time", &[("Raku restaurant", 5), ("Raku: opening times", 5)]),
            ("how to fix leaking tap", &[("Fix: meaning and synonyms", 6), ("Fix: tap to hear it", 4)]),
            ("raku time firing", &[("Raku restaurant: opening times", 5), ("Raku time zone", 1), ("Raku", 4)]),
            ("best teapots aus ton", &[("Best: meaning", 5), ("Best aus Berlin", 2), ("Best aus, ton up", 1)]),
            ("mejor horno para gres", &[("Mejor: significado", 6), ("Mejor para ti", 3), ("Mejor gres", 1)]),
            ("cheap kilns for sale now", &[("Cheap flights", 6), ("Cheap sale", 2), ("Cheap, now on sale", 2)]),
            ("rust vs go", &[("Rust game", 6), ("Rust: go play now", 1), ("Rust vs Ark", 1)]),
            ("pottery uk", &[("Pottery - definition", 10)]),
            ("why is my car hot", &[("Why - definition", 6), ("Why is my hot take", 1), ("Why my", 1)]),
            ("how to dry clay", &[("How - definition", 7), ("How dry I am", 3)]),
            ("golden section ratio", &[("Aspect ratio calculator", 10)]),
            ("celadon glaze recipe cone oxidation", &[("Celadon: a colour", 2), ("Celadon cake recipe", 8)]),
            ("港口 潮汐时间 水深数据 下载", &[("港口大全", 5), ("港口开放时间", 5)]),
            ("青岛潮汐表", &[("青岛旅游攻略", 10)]),
            ("青岛潮汐表 2026", &[("2026 青岛旅游攻略", 10)]),
            ("宋代 青瓷 釉色", &[("宋代历史", 10)]),
            ("python 异步编程", &[("Welcome to Python", 10)]),
        ] {
            assert!(!about(query, rows), "{query}");
        }
    }

    #[test]
    fn honest_pages_pass() {
        for (query, rows) in [
            ("sourdough hydration ratio", &[("Sourdough water ratio explained", 7), ("Sourdough basics", 3)][..]),
            ("sourdough hydration ratio", &[("Sourdough hydration", 2), ("Sourdough ratio", 1), ("Sourdough", 7)]),
            ("recommend some good affordable espresso grinders", &[("Espresso grinders tested", 8), ("Coffee", 2)]),
            ("kiln raku OR saggar OR anagama", &[("Raku kilns", 4), ("Kilns", 6)]),
            ("怎么给孩子挑选合适的自行车", &[("孩子的自行车选购指南", 8), ("童车", 2)]),
            ("What is Ada Quill's occupation?", &[("Ada M. Quill, potter", 1), ("Tom Quill", 2), ("Ada Penn", 2)]),
            ("ada quill birthplace", &[("Ada Quill was born in Leeds", 2), ("Ada Penn", 3)]),
            ("python list sort descending", &[("Python list sort", 4), ("Python tutorial", 6)]),
            ("celadon glaze cone ten", &[("Celadon", 6), ("A glaze in celadon, cone ten", 4)]),
            ("rust vs go", &[("Rust or Go?", 5), ("Rust vs Golang", 3)]),
            ("why is my car hot", &[("Why a car overheats", 6), ("Engine trouble", 2)]),
            ("why is my car hot", &[("Engine overheating", 7), ("A hot car", 1)]),
            ("kiln 12", &[("Kiln reviews", 10)]),
            ("car repair", &[("Auto repair near you", 10)]),
            ("sourdugh hydartion", &[("Sourdough hydration", 10)]),
            ("kiln", &[("Kilns", 1), ("Pottery ovens", 9)]),
            ("what is raku exactly", &[("Raku ware", 10)]),
            ("how to install k8s", &[("Installing Kubernetes", 10)]),
            ("learn reakt", &[("Learn React", 10)]),
            ("what is raku", &[("Raku ware", 10)]),
            ("kiln 2026", &[("Kiln reviews", 10)]),
            ("vitamin c", &[("Vitamins", 10)]),
            ("c++", &[("Learn C++", 10)]),
            ("?!", &[("Interrobang", 10)]),
            ("cone ten celadon crazing", &[("Crazing in cone ten celadon", 1), ("Pottery", 9)]),
            ("景德镇", &[("景德镇陶瓷", 2), ("Jingdezhen porcelain", 8)]),
            ("青岛怎么样", &[("青岛旅游攻略", 10)]),
            ("青岛的潮汐表", &[("青岛潮汐时间表", 10)]),
            ("python 异步编程", &[("Python 异步 IO 与编程", 10)]),
        ] {
            assert!(about(query, rows), "{query}");
        }
    }
}
