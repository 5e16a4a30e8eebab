//! Numbers that are spelt out in English or Chinese. "One" is seldom a figure, so these only ever raise a doubt.

#[rustfmt::skip]
const UP_TO_NINETEEN: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const FROM_TWENTY: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
#[rustfmt::skip]
const OTHER_WORDS: [(&str, f64); 16] = [
    ("first", 1.0), ("second", 2.0), ("twice", 2.0), ("third", 3.0), ("fifth", 5.0), ("eighth", 8.0), ("ninth", 9.0),
    ("decade", 10.0), ("dozen", 12.0), ("twelfth", 12.0), ("half", 50.0), ("hundred", 1e2), ("thousand", 1e3),
    ("million", 1e6), ("billion", 1e9), ("trillion", 1e12),
];
const CHINESE_DIGITS: &str = "〇一二三四五六七八九";
#[rustfmt::skip]
const OTHER_CHARACTERS: [(char, f64); 10] = [
    ('零', 0.0), ('两', 2.0), ('兩', 2.0), ('十', 1e1), ('百', 1e2), ('千', 1e3), ('万', 1e4), ('萬', 1e4), ('亿', 1e8), ('億', 1e8),
];

/// Also those that a longer one begins with.
pub fn spelt_numbers(text: &str, mut visit: impl FnMut(f64)) {
    let mut english = SpeltSum::default();
    for word in text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !matches!(*word, "" | "and")) {
        match english_value(word) {
            Some(value) => {
                visit(value);
                visit(english.add(value, 1e2, 1e3));
            }
            None => english = SpeltSum::default(),
        }
    }
    for run in text.split(|c| chinese_value(c).is_none()).filter(|run| !run.is_empty()) {
        let values = || run.chars().filter_map(chinese_value);
        if values().all(|value| value < 1e1) {
            // A year is spelt digit by digit.
            visit(values().fold(0.0, |number, digit| 1e1 * number + digit));
        }
        let mut chinese = SpeltSum::default();
        for value in values() {
            visit(chinese.add(value, 1e1, 1e4));
        }
    }
}

#[derive(Default)]
struct SpeltSum {
    /// What the large scales so far have multiplied, then the small ones, and what none has yet.
    large: f64,
    small: f64,
    units: f64,
}

impl SpeltSum {
    /// Returns the number so far. A value multiplies from `small_scale` up, and all before it from `large_scale` up.
    fn add(&mut self, value: f64, small_scale: f64, large_scale: f64) -> f64 {
        if value >= large_scale {
            *self = Self { large: self.large + (self.small + self.units).max(1.0) * value, small: 0.0, units: 0.0 };
        } else if value >= small_scale {
            self.small += self.units.max(1.0) * value;
            self.units = 0.0;
        } else {
            self.units += value;
        }
        self.large + self.small + self.units
    }
}

fn english_value(word: &str) -> Option<f64> {
    if let Some((_, value)) = OTHER_WORDS.iter().find(|(other, _)| other.eq_ignore_ascii_case(word)) {
        return Some(*value);
    }
    let cardinal = word.strip_suffix("th").unwrap_or(word);
    let place_in = |words: &[&str]| words.iter().position(|known| known.eq_ignore_ascii_case(cardinal));
    place_in(&UP_TO_NINETEEN).or_else(|| Some(20 + 10 * place_in(&FROM_TWENTY)?)).map(|value| value as f64)
}

fn chinese_value(c: char) -> Option<f64> {
    if c.is_ascii() {
        return None;
    }
    let other = || OTHER_CHARACTERS.iter().find(|(other, _)| *other == c).map(|(_, value)| *value);
    CHINESE_DIGITS.chars().position(|digit| digit == c).map(|digit| digit as f64).or_else(other)
}
