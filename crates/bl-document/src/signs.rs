//! Raised and lowered text, and dot leaders, as plain text.

/// A superscript as plain text, so that 10⁶ cannot be read as 106.
pub fn raised(text: &str) -> String {
    match text.trim() {
        // These mean the same on the line.
        plain @ ("st" | "nd" | "rd" | "th" | "®" | "™" | "©" | "*" | "°" | "†") => plain.to_owned(),
        note if note.starts_with('[') => note.to_owned(),
        exponent => marked('^', exponent),
    }
}

/// A subscript as plain text: `H₂O`, or `x_i` where Unicode has no small letters for it.
pub fn lowered(text: &str) -> String {
    let small_digit = |c: char| char::from_u32(u32::from('₀') + c.to_digit(10)?);
    let digits: Option<String> = text.trim().chars().map(small_digit).collect();
    digits.unwrap_or_else(|| marked('_', text.trim()))
}

/// A contents line without the dots that lead to its page number. An ellipsis has fewer, and a Chinese one is `……`.
pub fn without_dot_leaders(text: String) -> String {
    const LEAST_DOTS: usize = 7;
    let is_dot = |c: char| matches!(c, '.' | '·' | '․' | '…');
    if text.len() < LEAST_DOTS || text.is_ascii() && text.bytes().filter(|byte| *byte == b'.').count() < LEAST_DOTS {
        return text;
    }
    if !["....", ". . . .", "····", "․․", "…………"].iter().any(|dots| text.contains(dots)) {
        return text;
    }
    let mut kept = String::new();
    let mut rest = &*text;
    while let Some(start) = rest.find(is_dot) {
        let after = rest[start..].trim_start_matches(|c| is_dot(c) || c == ' ');
        let run = &rest[start..rest.len() - after.len()];
        if run.matches(is_dot).count() >= LEAST_DOTS {
            kept.push_str(rest[..start].trim_end());
            kept.push(' ');
        } else {
            kept.push_str(&rest[..start + run.len()]);
        }
        rest = after;
    }
    kept + rest
}

fn marked(mark: char, text: &str) -> String {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    if text.is_empty() {
        String::new()
    } else if text.chars().count() == 1 || unsigned.chars().all(|c| c.is_ascii_digit()) {
        format!("{mark}{text}")
    } else {
        format!("{mark}({text})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exponent_or_an_index_keeps_its_bounds() {
        assert_eq!(["6", "-12", "n", "n+1", " "].map(raised), ["^6", "^-12", "^n", "^(n+1)", ""]);
        assert_eq!(["2", "10", "i", "max", ""].map(lowered), ["₂", "₁₀", "_i", "_(max)", ""]);
    }
}
