//! Prometheus's text format.

use std::fmt::Display;

use bl_engine::stats::{RULES, Stats, Summary};
use bl_wire::OUTCOMES;

/// One metric. Each sample is its labels, made by [`label`], and its value.
pub fn family<V: Display>(
    name: &str,
    kind: &str,
    help: &str,
    samples: impl IntoIterator<Item = (String, V)>,
) -> String {
    let lines = samples.into_iter().map(|(labels, value)| match labels.trim_end_matches(',') {
        "" => format!("{name} {value}\n"),
        labels => format!("{name}{{{labels}}} {value}\n"),
    });
    format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{}", lines.collect::<String>())
}

pub fn label(name: &str, value: impl Display) -> String {
    format!("{name}=\"{}\",", value.to_string().replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// All are gauges, as they count within a window that moves.
pub fn stats(stats: &Stats) -> String {
    let sources: Vec<_> = stats.sources.iter().map(|(name, source)| (label("source", name), source)).collect();
    let is_firing = |rule| u8::from(stats.alerts.iter().any(|alert| alert.rule == rule));
    [
        family("bl_window_seconds", "gauge", "How far back the other figures look.", [(String::new(), stats.since_s)]),
        summaries("bl", &[(String::new(), &stats.all)]),
        summaries("bl_source", &sources),
        family(
            "bl_alert",
            "gauge",
            "1 while the rule fires.",
            RULES.map(|rule| (label("rule", rule.name()), is_firing(rule))),
        ),
    ]
    .concat()
}

fn summaries(prefix: &str, summaries: &[(String, &Summary)]) -> String {
    let gauge = |name: &str, help: &str, samples: fn(&Summary) -> Vec<(String, f64)>| {
        let samples = summaries.iter().flat_map(|(outer, summary)| {
            samples(summary).into_iter().map(move |(inner, value)| (format!("{outer}{inner}"), value))
        });
        family(&format!("{prefix}_{name}"), "gauge", help, samples)
    };
    [
        gauge("searches", "Searches, by outcome.", |summary| {
            let names = OUTCOMES.iter().map(|outcome| outcome.name());
            let names = names.chain(summary.outcomes.contains_key("cancelled").then_some("cancelled"));
            names
                .map(|name| (label("outcome", name), summary.outcomes.get(name).copied().unwrap_or_default() as f64))
                .collect()
        }),
        gauge("exit_codes", "Searches, by exit code.", |summary| {
            summary.exit_codes.iter().map(|(code, count)| (label("code", code), *count as f64)).collect()
        }),
        gauge("result_counts", "Searches, by their number of results.", |summary| {
            summary.result_counts.iter().map(|(results, count)| (label("results", results), *count as f64)).collect()
        }),
        gauge("latency_seconds", "The time that a search takes.", |summary| {
            let times = [(50, summary.p50_ms), (95, summary.p95_ms)].into_iter();
            times.filter_map(|(rank, ms)| Some((label("percentile", rank), f64::from(ms?) / 1000.0))).collect()
        }),
        gauge("mean_retries", "Retries for each search.", |summary| vec![(String::new(), summary.mean_retries)]),
        gauge("empty_ratio", "The share of searches that found nothing.", |summary| {
            vec![(String::new(), summary.empty_share)]
        }),
    ]
    .concat()
}
