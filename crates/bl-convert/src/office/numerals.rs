//! The ways in which a list counts.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Numerals {
    #[default]
    Decimal,
    /// 01, 02
    TwoDigits,
    LowerLetters,
    UpperLetters,
    LowerRoman,
    UpperRoman,
    /// 一, 二
    Chinese,
    /// 甲, 乙
    Stems,
    /// ①, ②
    Circled,
}

impl Numerals {
    /// A number that these numerals cannot write is given in digits.
    pub fn write(self, number: u32) -> String {
        match (self, number) {
            (Self::TwoDigits, _) => format!("{number:02}"),
            // After z come aa and bb.
            (Self::LowerLetters, 1..=780) => nth_from('a', (number - 1) % 26).repeat(number.div_ceil(26) as usize),
            (Self::UpperLetters, _) => Self::LowerLetters.write(number).to_uppercase(),
            (Self::LowerRoman, 1..4000) => roman(number),
            (Self::UpperRoman, _) => Self::LowerRoman.write(number).to_uppercase(),
            (Self::Chinese, 1..10_000) => chinese(number),
            (Self::Stems, 1..=10) => nth_of("甲乙丙丁戊己庚辛壬癸", number - 1),
            (Self::Circled, 1..=20) => nth_from('①', number - 1),
            _ => number.to_string(),
        }
    }
}

fn nth_from(first: char, place: u32) -> String {
    (first..).nth(place as usize).into_iter().collect()
}

fn nth_of(signs: &str, place: u32) -> String {
    signs.chars().nth(place as usize).into_iter().collect()
}

fn roman(mut number: u32) -> String {
    const VALUES: [u32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    const SIGNS: [&str; 13] = ["m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"];
    let mut written = String::new();
    for (value, sign) in VALUES.into_iter().zip(SIGNS) {
        written.push_str(&sign.repeat((number / value) as usize));
        number %= value;
    }
    written
}

fn chinese(number: u32) -> String {
    let mut written = String::new();
    for (value, unit) in [(1000, "千"), (100, "百"), (10, "十"), (1, "")] {
        let digit = number / value % 10;
        if digit > 0 {
            written += &(nth_of("一二三四五六七八九", digit - 1) + unit);
        } else if !written.is_empty() && !written.ends_with('零') {
            written.push('零');
        }
    }
    let written = written.trim_end_matches('零');
    // Eleven is 十一, with no 一 before it.
    if (10..20).contains(&number) { written.replacen('一', "", 1) } else { written.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_a_list_shows_them() {
        assert_eq!([1, 26, 28, 0].map(|n| Numerals::UpperLetters.write(n)), ["A", "Z", "BB", "0"]);
        assert_eq!([4, 1994].map(|n| Numerals::LowerRoman.write(n)), ["iv", "mcmxciv"]);
        assert_eq!(
            [10, 11, 20, 105, 110].map(|n| Numerals::Chinese.write(n)),
            ["十", "十一", "二十", "一百零五", "一百一十"]
        );
    }
}
