//! `bl stats`

use std::time::Duration;

use bl_request::values::Expected;
use bl_types::Error;
use jiff::{Span, SpanRelativeTo, Unit};

use super::context::Context;
use crate::args::StatsArgs;
use crate::{console, render};

const LONGEST_WINDOW_SECONDS: f64 = 3650.0 * 86_400.0;

pub fn run(context: &Context<'_>, args: &StatsArgs) -> Result<u8, Error> {
    let Some(window) = window(&args.since) else {
        let expected = Expected("a span from 1s to 3650d, such as 30m, 24h or 7d".into());
        return Err(expected.error("--since", &args.since));
    };
    let stats = context.engine.stats(window);
    let mut code = 0;
    if args.check && !stats.alerts.is_empty() {
        let rules: Vec<_> = stats.alerts.iter().map(|alert| alert.rule.name()).collect();
        code = console::needs_attention(&format!("alerts: {}", rules.join(", ")));
    }
    if args.prometheus {
        Ok(console::print_then(&render::prometheus::stats(&stats), code))
    } else {
        Ok(context.console.show(&stats, || render::stats::text(&stats), code))
    }
}

/// A count and a unit. The count is read apart, as jiff takes neither `1.5d` nor a bare `week`.
fn window(text: &str) -> Option<Duration> {
    let text = text.trim().to_ascii_lowercase();
    let (count, unit) = text.split_at(text.find(char::is_alphabetic)?);
    if !unit.chars().all(char::is_alphabetic) {
        return None;
    }
    let count = if count.is_empty() { 1.0 } else { count.trim().parse().ok()? };
    let unit: Span = if unit == "month" { Span::new().days(30) } else { format!("1{unit}").parse().ok()? };
    let seconds = count * unit.total((Unit::Second, SpanRelativeTo::days_are_24_hours())).ok()?;
    if (1.0..=LONGEST_WINDOW_SECONDS).contains(&seconds) { Some(Duration::from_secs_f64(seconds)) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_a_count_and_a_unit() {
        let spans = [("30m", 1800), ("90 min", 5400), ("24H", 86_400), ("1.5d", 129_600), ("week", 604_800)];
        for (text, seconds) in spans.into_iter().chain([("2month", 5_184_000), ("3days", 259_200), ("s", 1)]) {
            assert_eq!(window(text), Some(Duration::from_secs(seconds)), "{text}");
        }
        for text in ["", "7", "soon", "-1h", "0s", "3651d", "2h30m", "1h ago", "NaNh", "5天"] {
            assert_eq!(window(text), None, "{text}");
        }
    }
}
