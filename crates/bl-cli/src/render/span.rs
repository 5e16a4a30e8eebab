//! Lengths of time for a person.

/// In its largest unit, such as `15m` or `1.5h`.
pub fn span(seconds: f64) -> String {
    let units = [(86_400.0, "d"), (3600.0, "h"), (60.0, "m")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1.0, "s"));
    format!("{}{unit}", (seconds / size * 100.0).round() / 100.0)
}
