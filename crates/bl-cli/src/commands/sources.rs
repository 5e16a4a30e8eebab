//! `bl sources`

use bl_engine::SourceStatus;
use serde_json::json;

use super::Context;
use crate::{console, render};

pub fn list(context: &Context<'_>) -> u8 {
    let (sources, warning) = context.engine.sources();
    warning.iter().for_each(|warning| console::note(&format!("bl: cooldowns are not shown: {}", warning.message)));
    let header = ["SOURCE", "GROUP", "KEY", "FILTERS", "RATE", "STATE"];
    context.console.show(
        &json!({"sources": sources, "warnings": warning.as_slice()}),
        || render::table(header, sources.iter().map(row)),
        0,
    )
}

fn row(source: &SourceStatus) -> [String; 6] {
    let key = match &source.key {
        Some(key) if key.set => "set",
        Some(key) if key.required => "needed",
        Some(_) => "optional",
        None => "",
    };
    let rates = source.limits.rate.iter().map(|rate| format!("{}/{}", rate.requests, render::span(rate.per_s)));
    [
        source.name.clone(),
        format!("{}{}", source.group.name(), if source.scraped { ", scraped" } else { "" }),
        key.into(),
        source.filters.join(" ").replace("site exclude_site", "±site"),
        rates.collect::<Vec<_>>().join(" "),
        match (&source.reason, &source.cooldown) {
            (Some(reason), _) => reason.clone(),
            (_, Some(rest)) => format!("{}: in cooldown for {}", rest.outcome, render::span(rest.retry_after_s as f64)),
            _ if source.demoted => "ready, but goes last: it could not be reached".into(),
            _ => "ready".into(),
        },
    ]
}
