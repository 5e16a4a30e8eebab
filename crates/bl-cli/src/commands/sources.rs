//! `bl sources`

use bl_engine::SourceInfo;
use serde_json::json;

use super::Context;
use crate::render;

pub fn list(context: &Context<'_>) -> u8 {
    let sources = context.engine.sources();
    let header = ["SOURCE", "GROUP", "KEY", "FILTERS", "RATE", "STATE"];
    context.console.show(&json!({"sources": sources}), || render::table(header, sources.iter().map(row)), 0)
}

fn row(source: &SourceInfo) -> [String; 6] {
    let key = match &source.key {
        Some(key) if key.set => "set",
        Some(key) if key.required => "needed",
        Some(_) => "optional",
        None => "",
    };
    let rates = source.limits.rate.iter().map(|rate| format!("{}/{}", rate.requests, render::span(rate.per_s)));
    [
        source.name.clone(),
        format!("{}{}", source.group, if source.scraped { ", scraped" } else { "" }),
        key.into(),
        source.filters.join(" ").replace("site exclude_site", "±site"),
        rates.collect::<Vec<_>>().join(" "),
        source.reason.clone().unwrap_or_else(|| "ready".into()),
    ]
}
