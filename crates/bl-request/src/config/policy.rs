//! `[policy]`: the domains that an operator allows, in results and in every request for a page.

use bl_wire::Error;

use super::file::PolicyTable;
use crate::filters::{Domain, Sites};

#[derive(Clone, Debug)]
pub struct Policy(Sites);

impl Policy {
    pub(super) fn read(table: PolicyTable) -> Result<Self, Error> {
        // It could mean "nothing" or "everything", and a wrong guess would open all of the web.
        if table.allow.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::config("[policy] allow is empty: list the domains to allow, or remove the key"));
        }
        let include = domains(&table.allow.unwrap_or_default(), "[policy] allow")?;
        Ok(Self(Sites { include, exclude: domains(&table.deny, "[policy] deny")? }))
    }

    pub fn is_set(&self) -> bool {
        !self.0.include.is_empty() || !self.0.exclude.is_empty()
    }

    pub fn allows(&self, host: &str) -> bool {
        self.0.allow(host)
    }
}

pub(super) fn domains(texts: &[String], label: &str) -> Result<Vec<Domain>, Error> {
    texts.iter().map(|text| Domain::parse(text).map_err(|expected| expected.error(label, text))).collect()
}
