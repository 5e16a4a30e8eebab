//! The sources. Each is one file that describes its limits, builds its request and reads its reply.

mod shared;
mod source;

mod anysearch;
mod baidu;
mod bailian;
mod bing;
mod bing_news;
mod bocha;
mod brave;
mod duckduckgo;
mod exa;
mod github;
mod google_news;
mod held;
mod html;
mod json;
mod keenable;
mod parallel;
mod qianfan;
mod searxng;
mod serpapi;
mod serper;
mod so360;
mod stackexchange;
mod tavily;
mod wikipedia;
mod zhipu;

use std::sync::Arc;

pub use self::source::{About, Group, Key, Kind, Pace, QueryLimit, Source};
use crate::config::SourceTable;
use crate::failure::Refusal;
use crate::secret::Redactor;

/// Every built-in kind. Those with a key or an address set start first, in this order.
pub static BUILT_IN: &[&dyn Kind] = &[
    &brave::Brave,
    &serper::Serper,
    &serpapi::SerpApi,
    &bocha::Bocha,
    &parallel::Parallel,
    &keenable::Keenable,
    &anysearch::AnySearch,
    &exa::Exa,
    &tavily::Tavily,
    &searxng::Searxng,
    &bing::Bing,
    &baidu::Baidu,
    &so360::So360,
    &duckduckgo::DuckDuckGo,
    &zhipu::Zhipu,
    &qianfan::Qianfan,
    &bailian::Bailian,
    &wikipedia::Wikipedia,
    &stackexchange::StackExchange,
    &github::GitHub,
    &bing_news::BingNews,
    &google_news::GoogleNews,
    &&held::DOCS,
    &&held::PRICES,
];

/// The general sources that need no key, in the order in which they start.
pub fn default_order(is_chinese: bool) -> &'static [&'static str] {
    if is_chinese {
        &["anysearch", "parallel", "keenable", "exa", "tavily", "bing", "baidu", "so360", "duckduckgo"]
    } else {
        &["parallel", "keenable", "anysearch", "exa", "tavily", "bing", "duckduckgo"]
    }
}

/// The kind of this name. The user's own kinds take their keys out of `table`.
pub(crate) fn kind(name: &str, table: &mut SourceTable, redactor: &mut Redactor) -> Result<Arc<dyn Kind>, Refusal> {
    match (name, BUILT_IN.iter().find(|kind| kind.about().name == name)) {
        (_, Some(kind)) => Ok(Arc::new(*kind)),
        ("json", _) => Ok(Arc::new(json::Json::configure(table, redactor)?)),
        ("html", _) => Ok(Arc::new(html::Html::configure(table, redactor)?)),
        _ => {
            let names: Vec<_> = BUILT_IN.iter().map(|kind| kind.about().name).collect();
            Err(Refusal(format!("kind must be json, html or one of {}, not {name:?}", names.join(", "))))
        }
    }
}
