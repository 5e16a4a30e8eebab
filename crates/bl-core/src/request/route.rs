//! Routes: fixed rules that bring specialists in beside the general sources.

use serde::Deserialize;

use crate::parser::terms::is_unspaced;

/// The name reported when no route matches.
pub const GENERAL: &str = "general";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub name: String,
    pub words: Vec<String>,
    pub sources: Vec<String>,
}

impl Route {
    pub fn matches(&self, query: &str) -> bool {
        let query = query.to_lowercase();
        self.words.iter().any(|word| has_word(&query, &word.to_lowercase()))
    }
}

/// Words of spaced scripts match whole; CJK matches anywhere.
fn has_word(query: &str, word: &str) -> bool {
    let is_letter = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !is_unspaced(c));
    query.match_indices(word).any(|(at, _)| {
        let joins_left = is_letter(word.chars().next()) && is_letter(query[..at].chars().next_back());
        let joins_right = is_letter(word.chars().next_back()) && is_letter(query[at + word.len()..].chars().next());
        !joins_left && !joins_right
    })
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
