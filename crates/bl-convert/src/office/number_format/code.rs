//! Takes a format's code, such as `#,##0.00;(#,##0.00)`, apart.

/// Excel refuses a longer code.
const MAX_CODE_CHARS: usize = 255;

/// The part of a code between two semicolons.
#[derive(Default)]
pub struct Section {
    pub condition: Option<Condition>,
    pub tokens: Vec<CodePart>,
}

#[derive(Clone, PartialEq)]
pub enum CodePart {
    Literal(char),
    /// `0`, `#` or `?`.
    Digit(char),
    Point,
    Comma,
    Percent,
    Exponent {
        shows_plus: bool,
    },
    /// The bar of a fraction, with its denominator if that is fixed.
    Bar(Option<u32>),
    General,
    /// The cell's text.
    Text,
    /// With the number of its letters.
    Date(DateUnit, usize),
    /// Hours, minutes or seconds that do not start again.
    Elapsed(DateUnit, usize),
    /// The words for before and after noon.
    Noon([&'static str; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum DateUnit {
    Year,
    Month,
    Day,
    ChineseWeekday,
    Hour,
    Minute,
    Second,
}

/// Such as `[>=1000]`.
pub struct Condition {
    signs: String,
    bound: f64,
}

impl Condition {
    pub fn holds(&self, value: f64) -> bool {
        let sign = match value {
            _ if value < self.bound => '<',
            _ if value > self.bound => '>',
            _ => '=',
        };
        self.signs.contains(sign)
    }

    pub fn is_only_for_negatives(&self) -> bool {
        !self.holds(0.0) && !self.signs.contains('>') && self.bound <= 0.0
    }
}

impl Section {
    pub fn is_date(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, CodePart::Date(..) | CodePart::Elapsed(..)))
    }
}

/// There is at least one.
pub fn sections(code: &str) -> Vec<Section> {
    let mut all = Vec::new();
    let mut section = Section::default();
    let mut rest = if code.trim().is_empty() || code.chars().count() > MAX_CODE_CHARS { "General" } else { code };
    while let Some(first) = take_char(&mut rest) {
        match first {
            ';' => all.push(std::mem::take(&mut section)),
            '"' => section.tokens.extend(take_until(&mut rest, '"').chars().map(CodePart::Literal)),
            '[' => add_brackets(take_until(&mut rest, ']'), &mut section),
            '\\' | '!' => section.tokens.extend(take_char(&mut rest).map(CodePart::Literal)),
            // These leave room for the next character, or fill the cell with it.
            '_' | '*' => _ = take_char(&mut rest),
            _ => section.tokens.extend(token(first, &mut rest, &section.tokens)),
        }
    }
    all.push(section);
    all.iter_mut().for_each(|section| find_minutes(&mut section.tokens));
    all
}

fn token(first: char, rest: &mut &str, before: &[CodePart]) -> Option<CodePart> {
    let follows_a_digit = matches!(before.last(), Some(CodePart::Digit(_) | CodePart::Point));
    let has_a_digit = before.iter().any(|token| matches!(token, CodePart::Digit(_)));
    Some(match first.to_ascii_lowercase() {
        '0' | '#' | '?' => CodePart::Digit(first),
        '.' => CodePart::Point,
        ',' => CodePart::Comma,
        '%' => CodePart::Percent,
        '@' => CodePart::Text,
        '/' if follows_a_digit => CodePart::Bar(take_denominator(rest)),
        'e' if has_a_digit && take_word(rest, "+") => CodePart::Exponent { shows_plus: true },
        'e' if has_a_digit && take_word(rest, "-") => CodePart::Exponent { shows_plus: false },
        'g' if take_word(rest, "eneral") || take_word(rest, "/通用格式") || take_word(rest, "/標準") => {
            CodePart::General
        }
        'a' if take_word(rest, "m/pm") || take_word(rest, "/p") => CodePart::Noon(["AM", "PM"]),
        '上' if take_word(rest, "午/下午") => CodePart::Noon(["上午", "下午"]),
        'a' if take_word(rest, "aa") => CodePart::Date(DateUnit::ChineseWeekday, 2 + take_run(rest, 'a')),
        // The name of an era. Its year, `e`, is given by the common calendar.
        'g' => return None,
        letter => match unit(letter) {
            Some(unit) => CodePart::Date(unit, take_run(rest, letter)),
            None => CodePart::Literal(first),
        },
    })
}

fn unit(letter: char) -> Option<DateUnit> {
    match letter.to_ascii_lowercase() {
        'y' | 'e' => Some(DateUnit::Year),
        'm' => Some(DateUnit::Month),
        'd' => Some(DateUnit::Day),
        'h' => Some(DateUnit::Hour),
        's' => Some(DateUnit::Second),
        _ => None,
    }
}

/// Brackets hold a currency, a condition or an elapsed time. A colour or a language changes no value.
fn add_brackets(inside: &str, section: &mut Section) {
    let bound = inside.trim_start_matches(['<', '=', '>']);
    if let Some(currency) = inside.strip_prefix('$') {
        section.tokens.extend(currency.chars().take_while(|c| *c != '-').map(CodePart::Literal));
    } else if bound.len() < inside.len() {
        let signs = inside[..inside.len() - bound.len()].to_owned();
        section.condition = bound.trim().parse().ok().map(|bound| Condition { signs, bound });
    } else {
        section.tokens.extend(match &*inside.to_ascii_lowercase() {
            "h" | "hh" => Some(CodePart::Elapsed(DateUnit::Hour, inside.len())),
            "m" | "mm" => Some(CodePart::Elapsed(DateUnit::Minute, inside.len())),
            "s" | "ss" => Some(CodePart::Elapsed(DateUnit::Second, inside.len())),
            _ => None,
        });
    }
}

/// `m` means minutes after hours or before seconds, and else the month.
fn find_minutes(tokens: &mut [CodePart]) {
    let unit_of = |token: &CodePart| match token {
        CodePart::Date(unit, _) | CodePart::Elapsed(unit, _) => Some(*unit),
        _ => None,
    };
    for at in 0..tokens.len() {
        if let CodePart::Date(DateUnit::Month, letters @ 1..=2) = tokens[at]
            && (tokens[..at].iter().rev().find_map(unit_of) == Some(DateUnit::Hour)
                || tokens[at + 1..].iter().find_map(unit_of) == Some(DateUnit::Second))
        {
            tokens[at] = CodePart::Date(DateUnit::Minute, letters);
        }
    }
}

fn take_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

fn take_until<'a>(rest: &mut &'a str, end: char) -> &'a str {
    let (taken, after) = rest.split_once(end).unwrap_or((rest, ""));
    *rest = after;
    taken
}

fn take_word(rest: &mut &str, word: &str) -> bool {
    let is_next = rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if is_next {
        *rest = &rest[word.len()..];
    }
    is_next
}

/// The length of a run whose first letter has been taken.
fn take_run(rest: &mut &str, letter: char) -> usize {
    let length = rest.len();
    *rest = rest.trim_start_matches([letter, letter.to_ascii_uppercase()]);
    1 + length - rest.len()
}

fn take_denominator(rest: &mut &str) -> Option<u32> {
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let denominator = rest[..digits].parse().ok().filter(|_| !rest.starts_with('0'))?;
    *rest = &rest[digits..];
    Some(denominator)
}
