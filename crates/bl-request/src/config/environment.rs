//! The variables and keys that a client is given.

use std::collections::BTreeMap;

/// Environment variables. They hold keys, so this has no `Debug`.
#[derive(Clone, Default)]
pub struct Environment {
    variables: BTreeMap<String, String>,
    /// Keys that a program gave by the source's name. They beat the variables.
    pub keys: BTreeMap<String, String>,
}

impl Environment {
    /// A blank value counts as unset.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(&comparable(name.to_owned())).map(|value| value.trim()).filter(|value| !value.is_empty())
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let variables = pairs.into_iter().map(|(name, value)| (comparable(name.into()), value.into())).collect();
        Self { variables, keys: BTreeMap::new() }
    }
}

/// Windows ignores the case of a variable's name.
fn comparable(name: String) -> String {
    if cfg!(windows) { name.to_ascii_uppercase() } else { name }
}
