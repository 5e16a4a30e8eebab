//! Exponents, indices and the marks of notes. Distances are shares of the size of the text on the line.

use super::word::{ScriptLevel, Word};

/// A script's size is within these shares of its line's.
pub const SIZES: std::ops::Range<f32> = 0.4..0.87;
const LEAST_RISE: f32 = 0.15;
/// A number that is this high is raised, although it is not smaller.
const HIGH: f32 = 0.27;
const LEAST_DROP: f32 = 0.07;
const FARTHEST: f32 = 0.6;
/// The "A" of "LaTeX" is raised, but reaches further into its neighbour than an exponent does.
const DEEPEST_OVERLAP: f32 = 0.25;

/// `run` is the words of one run.
pub fn mark(run: &mut [Word]) {
    let mut base: Option<usize> = None;
    for at in 0..run.len() {
        let before = base.filter(|_| run[at].gap_after(&run[at - 1]) < FARTHEST);
        // A note's mark may stand before its text.
        let after = Some(at + 1).filter(|next| run.get(*next).is_some_and(|next| next.gap_after(&run[at]) < FARTHEST));
        let found = before.or(after).and_then(|base| Some((base, script_of(&run[at], &run[base], base == 0)?)));
        match found {
            Some((base, script)) => {
                (run[at].baseline, run[at].size) = (run[base].baseline, run[base].size);
                run[at].script = script;
            }
            None => base = Some(at),
        }
    }
}

fn script_of(word: &Word, base: &Word, base_starts_run: bool) -> Option<ScriptLevel> {
    let (rise, scale) = ((base.baseline - word.baseline) / base.size, word.size / base.size);
    let is_after_a_digit = word.left > base.left && base.text.parse::<u8>().is_ok() && word.gap_after(base) < 0.1;
    let is_high_number = rise > HIGH
        && (SIZES.start..1.02).contains(&scale)
        && word.text.parse::<u8>().is_ok()
        && (base.text.len() > 1 || is_after_a_digit);
    let is_part_of_a_logo = &*word.text == "A" && word.left > base.left && word.gap_after(base) < -DEEPEST_OVERLAP;
    if !SIZES.contains(&scale) && !is_high_number || is_part_of_a_logo {
        return None;
    }
    if rise > LEAST_RISE {
        // A sign that follows at once, such as "*" or "®", means the same on the line.
        let is_in_an_exponent = word.left > base.right + word.size / 4.0;
        return (is_in_an_exponent || word.text.contains(|c: char| c.is_alphanumeric() || "+-−–".contains(c)))
            .then_some(ScriptLevel::Raised);
    }
    // TeX hangs a tall bracket from its baseline, so its exponent is below that.
    let is_tall_bracket = base_starts_run && base.text.chars().all(|c| ")]}".contains(c));
    (rise < -LEAST_DROP && word.left > base.left).then_some(if is_tall_bracket {
        ScriptLevel::Raised
    } else {
        ScriptLevel::Lowered
    })
}
