//! Custom properties. We follow only those that have one value on the whole page.

use std::collections::HashMap;

use cssparser::CowRcStr;
use rustc_hash::FxHashSet;

use super::values;

const MAX_CHAIN: usize = 4;
const MAX_VALUE_BYTES: usize = 60;

/// Where a declaration stands.
#[derive(Clone, Copy, Debug, Hash, PartialEq, PartialOrd, Eq, Ord)]
pub enum CssOrigin {
    /// An attribute such as `bgcolor`.
    Markup,
    /// The number of its block, in the page's order.
    Block(usize),
    StyleAttribute,
}

#[derive(Clone, Copy)]
pub struct VariableDefinition<'a> {
    pub value: &'a str,
    pub origin: CssOrigin,
    /// It is made for the page's root.
    pub is_everywhere: bool,
}

#[derive(Clone, Default)]
pub struct Variables<'a> {
    /// `None` for a name with several values.
    by_name: HashMap<CowRcStr<'a>, Option<VariableDefinition<'a>>>,
    origins: FxHashSet<CssOrigin>,
}

impl<'a> Variables<'a> {
    pub fn define(&mut self, name: CowRcStr<'a>, definition: VariableDefinition<'a>) {
        self.origins.insert(definition.origin);
        let known = self.by_name.entry(name).or_insert(Some(definition));
        *known = known.filter(|known| known.value == definition.value && known.value.len() <= MAX_VALUE_BYTES);
    }

    /// What `value` stands for, if it is a `var()`. `has_all` is whether every definition has been read.
    pub fn resolve<'b>(&'b self, mut value: &'b str, origin: CssOrigin, has_all: bool) -> Option<&'b str> {
        for _ in 0..MAX_CHAIN {
            if !value.starts_with("var(") {
                return Some(value);
            }
            // With a sheet that we have not read, only its own block's definition is sure.
            if !has_all && !self.origins.contains(&origin) {
                return None;
            }
            let (_, arguments) = values::call(value)?;
            value = match self.by_name.get(*arguments.first()?) {
                Some(known) => known.filter(|known| known.origin == origin || known.is_everywhere && has_all)?.value,
                None => arguments.get(1).filter(|_| has_all)?,
            };
        }
        None
    }
}
