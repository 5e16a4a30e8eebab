//! Whatever a page draws, its layout has no fault, and gives each word once.

#[path = "scattered/page.rs"]
mod page;

#[test]
fn scattered_words_and_rules_are_each_read_once() {
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let plan: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(8 * seed as usize).collect();
        page::check(&plan);
    }
}
