//! Reads the digits of one number, with its groups and its fraction.

const GROUP_DIGITS: usize = 3;
const GROUP_SIGNS: [char; 8] = [',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}', '\u{2009}'];

pub struct DigitRun<'a> {
    /// Without the signs between its groups.
    pub whole: String,
    pub fraction: &'a str,
    /// The text after it.
    pub rest: &'a str,
    /// Its signs may also part several numbers, as in `1,5` and `12 500`.
    pub may_be_several: bool,
}

/// The digits that `text` starts with, and the rest.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// The digits after this sign, if `text` starts with both, and the rest.
pub fn digits_after(sign: char, text: &str) -> Option<(&str, &str)> {
    Some(split_digits(text.strip_prefix(sign)?)).filter(|(digits, _)| !digits.is_empty())
}

impl<'a> DigitRun<'a> {
    /// `text` starts with a digit. `is_in_a_list` says that a comma stands right before it.
    pub fn read(text: &'a str, is_in_a_list: bool) -> Self {
        let (first, rest) = split_digits(text);
        let mut run = Self { whole: first.to_owned(), fraction: "", rest, may_be_several: false };
        let is_short = first.len() <= GROUP_DIGITS;
        let group_sign =
            rest.chars().next().filter(|sign| is_short && !first.starts_with('0') && run.take_groups(*sign));
        run.may_be_several = group_sign.is_some_and(|sign| sign == ' ' || is_in_a_list);
        if let Some((fraction, rest)) = digits_after('.', run.rest) {
            run.fraction = fraction;
            run.rest = rest;
        } else if let Some((fraction, rest)) = digits_after(',', run.rest)
            && (fraction.len() < GROUP_DIGITS || first == "0")
            && (is_short && !is_in_a_list && group_sign != Some(',') && digits_after(',', rest).is_none())
        {
            run.fraction = fraction;
            run.rest = rest;
            run.may_be_several = true;
        }
        run
    }

    /// Says whether this sign groups its thousands.
    fn take_groups(&mut self, sign: char) -> bool {
        if !GROUP_SIGNS.contains(&sign) {
            return false;
        }
        let mut groups = Vec::new();
        let mut rest = self.rest;
        // India groups by two digits ahead of the last three, as in 1,23,456.
        while let Some((pair, after)) = digits_after(sign, rest).filter(|(digits, _)| digits.len() == 2)
            && sign == ','
            && groups.len() < GROUP_DIGITS
        {
            groups.push(pair);
            rest = after;
        }
        let pairs = groups.len();
        while let Some((group, after)) = digits_after(sign, rest).filter(|(digits, _)| digits.len() == GROUP_DIGITS) {
            groups.push(group);
            rest = after;
        }
        let is_a_fraction = sign == '.' && groups.len() == 1 && digits_after(',', rest).is_none();
        if groups.len() == pairs || is_a_fraction || sign == '.' && digits_after('.', rest).is_some() {
            return false;
        }
        self.whole.extend(groups);
        self.rest = rest;
        true
    }

    /// Times ten to the `power`. Equal decimals give the same `f64`, which multiplying would not.
    pub fn value(&self, power: i32) -> f64 {
        format!("{}.{}0e{power}", self.whole, self.fraction).parse().unwrap_or(f64::INFINITY)
    }
}
