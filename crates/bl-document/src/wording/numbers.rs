//! Which signs belong to a number, so that "5" is not found in "1.5", "-5", "1/5" or "2,005".

/// What a sign between two digits does.
pub enum Join {
    /// It parts two numbers.
    No,
    /// It only groups thousands, and is left out.
    Silently,
    As(char),
}

pub fn is_digit(c: char) -> bool {
    matches!(c, '0'..='9' | '０'..='９')
}

/// `before` ends in a digit, and `after` starts with one.
pub fn join(before: &str, sign: char, after: &str) -> Join {
    let ahead = before.trim_end_matches(is_digit);
    let beyond = after.trim_start_matches(is_digit);
    let left = &before[ahead.len()..];
    let right = &after[..after.len() - beyond.len()];
    let is_in_a_series = ahead.ends_with(sign) || beyond.strip_prefix(sign).is_some_and(|on| on.starts_with(is_digit));
    match sign {
        '.' | '．' => Join::As('.'),
        ',' if left.len() <= 3 && right.len() == 3 => Join::Silently,
        ',' if right.len() <= 2 && !is_in_a_series && !beyond.starts_with([')', ']']) => Join::As(','),
        ':' if left.len() <= 2 && right.len() == 2 => Join::As(':'),
        '/' if right.len() <= 2 && !is_in_a_series && (left.len(), left) < (right.len(), right) => Join::As('/'),
        _ => Join::No,
    }
}

/// Whether a dash between these makes a number negative. One that follows a word or a number is a hyphen, or a range's.
pub fn is_minus(before: &str, dash: char, after: &str) -> bool {
    let number = after.trim_start_matches(['$', '€', '£', '¥']);
    if !matches!(dash, '-' | '−' | '–' | '－') || !number.strip_prefix('.').unwrap_or(number).starts_with(is_digit)
    {
        return false;
    }
    let mut earlier = before.chars().rev();
    match earlier.next() {
        // 3月-5月 is a range.
        Some(last) if bl_text::terms::is_unspaced(last) => !earlier.next().is_some_and(is_digit),
        Some(last) => last.is_whitespace() || "([{=:,<>~\"“'‘（：，*|".contains(last),
        None => true,
    }
}
