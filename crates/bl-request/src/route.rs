//! Routes: fixed rules that bring specialists in beside the general sources.

use bl_text::terms::has_phrase;
use serde::Deserialize;

/// The name reported when no route matches.
pub const GENERAL: &str = "general";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub name: String,
    pub words: Vec<String>,
    pub sources: Vec<String>,
}

/// Each is a name, its words and its sources. The first that matches wins, and one with no words is only ever chosen
/// by its name.
const BUILT_IN: [(&str, &str, &str); 7] = [
    (
        "price",
        "价格 價格 对比 對比 比价 比價 报价 報價 售价 售價 多少钱 多少錢 price prices pricing cheapest",
        "prices",
    ),
    ("docs", "文档 文檔 手册 手冊 api apis sdk docs documentation", "docs"),
    ("news", "新闻 新聞 快讯 快訊 news headlines", "google_news bing_news"),
    ("code", "", "stackexchange github_issues github hackernews"),
    ("papers", "", "arxiv crossref europepmc"),
    ("wiki", "", "wikipedia"),
    (GENERAL, "", ""),
];

pub fn built_in() -> impl Iterator<Item = Route> {
    let list = |words: &str| words.split_whitespace().map(str::to_owned).collect();
    BUILT_IN.into_iter().map(move |(name, words, sources)| Route {
        name: name.to_owned(),
        words: list(words),
        sources: list(sources),
    })
}

impl Route {
    pub fn matches(&self, query: &str) -> bool {
        self.words.iter().any(|word| has_phrase(query, word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_words_match_whole_and_cjk_anywhere() {
        let route =
            Route { name: "r".into(), words: vec!["API".into(), "值班".into(), "on call".into()], sources: vec![] };
        for query in ["tokio api", "调用API的方法", "今日值班表", "who is ON CALL?", "rapid api"] {
            assert!(route.matches(query), "{query}");
        }
        for query in ["rapid", "apis", "值 班", "upon calling"] {
            assert!(!route.matches(query), "{query}");
        }
    }
}
