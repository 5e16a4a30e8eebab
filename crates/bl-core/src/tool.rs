//! The tools that a model calls. One table gives each tool's declaration and reads its arguments.

use serde_json::{Map, Value};

use crate::failure::Refusal;
use crate::parser::text::excerpt;
use crate::request::Search;

pub struct Tool {
    pub name: &'static str,
    /// The first is required. The others are named as the options that they set.
    pub arguments: &'static [Argument],
}

pub struct Argument {
    pub name: &'static str,
    pub takes: Takes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Text,
    Texts,
}

pub const SEARCH: Tool = Tool {
    name: "bl_search_web",
    arguments: &[
        Argument { name: "keyword", takes: Takes::Text },
        Argument { name: "max_results", takes: Takes::Text },
        Argument { name: "lang", takes: Takes::Text },
        Argument { name: "since", takes: Takes::Text },
        Argument { name: "sites", takes: Takes::Texts },
    ],
};

impl Tool {
    /// The required argument, and the options that are set.
    fn read(&self, given: &Map<String, Value>) -> Result<(String, Vec<(&'static str, String)>), Refusal> {
        let (required, mut subject, mut options) = (self.arguments[0].name, None, Vec::new());
        for (name, value) in given {
            let argument = self.argument(name)?;
            if argument.name != required {
                options.extend(argument.texts(value)?.into_iter().map(|text| (argument.name, text)));
            } else if !value.is_null() {
                let text = argument.text(value)?;
                if subject.replace(text.clone()).is_some_and(|other| other != text) {
                    return Err(Refusal(format!("give {required} or query, not both")));
                }
            }
        }
        let subject = subject.filter(|text| !text.trim().is_empty());
        Ok((subject.ok_or_else(|| Refusal(format!("{required} is required, and must not be empty")))?, options))
    }

    fn argument(&self, name: &str) -> Result<&Argument, Refusal> {
        let is_it = |argument: &&Argument| argument.name == name || (argument.name, name) == ("keyword", "query");
        self.arguments.iter().find(is_it).ok_or_else(|| {
            let names: Vec<_> = self.arguments.iter().map(|argument| argument.name).collect();
            Refusal(format!("there is no argument {:?}; the arguments are {}", excerpt(name, 60), names.join(", ")))
        })
    }
}

impl Argument {
    fn text(&self, value: &Value) -> Result<String, Refusal> {
        match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            other => Err(Refusal(format!("{} cannot be {}", self.name, excerpt(&other.to_string(), 60)))),
        }
    }

    /// Models leave an argument unset with `null`, `"null"` or `""`, and may write a list inside a string.
    fn texts(&self, value: &Value) -> Result<Vec<String>, Refusal> {
        let is_list = self.takes == Takes::Texts;
        let inner = value.as_str().filter(|_| is_list).and_then(|text| serde_json::from_str::<Vec<Value>>(text).ok());
        let values = inner.as_ref().or(value.as_array().filter(|_| is_list));
        let values = values.map_or(std::slice::from_ref(value), Vec::as_slice).iter();
        let is_unset =
            |value: &Value| value.is_null() || value.as_str().is_some_and(|v| matches!(v.trim(), "" | "null"));
        values.filter(|value| !is_unset(value)).map(|value| self.text(value)).collect()
    }
}

/// The search that these arguments ask for, on top of the options of `base`.
pub fn search(arguments: &Map<String, Value>, base: &Search) -> Result<Search, Refusal> {
    let (query, options) = SEARCH.read(arguments)?;
    Ok(options.into_iter().fold(base.with_query(query), |search, (name, value)| search.option(name, value)))
}
