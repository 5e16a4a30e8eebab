//! `bl stats`

use std::time::Duration;

use bl_request::values::Expected;
use bl_wire::Error;

use super::Context;
use crate::{args, console, render};

pub fn run(context: &Context<'_>, args: &args::StatsArgs) -> Result<u8, Error> {
    let expected = || Expected::Value("a span from 1s to 3650d, such as 30m, 24h or 7d".into());
    let stats = context.engine.stats(span(&args.since).ok_or_else(|| expected().error("--since", &args.since))?);
    let rules: Vec<_> = stats.alerts.iter().map(|alert| alert.rule.name()).collect();
    let code = console::attention((args.check && !rules.is_empty()).then(|| format!("alerts: {}", rules.join(", "))));
    Ok(if args.prometheus {
        console::print_then(&render::prometheus::stats(&stats), code)
    } else {
        context.console.show(&stats, || render::stats::text(&stats), code)
    })
}

fn span(text: &str) -> Option<Duration> {
    let text = text.trim().to_ascii_lowercase();
    let (count, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let unit = match unit {
        "s" => 1.0,
        "m" => 60.0,
        "h" | "hour" => 3600.0,
        "d" | "day" => 86_400.0,
        "w" | "week" => 7.0 * 86_400.0,
        "month" => 30.0 * 86_400.0,
        _ => return None,
    };
    let seconds = unit * if count.is_empty() { 1.0 } else { count.trim().parse().ok()? };
    (1.0..=3650.0 * 86_400.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}
