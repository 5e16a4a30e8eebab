//! `[policy]`: the domains that an operator allows, in results and in every request for a page.

use bl_types::Error;

use super::file::PolicyTable;
use crate::filters::Domain;

#[derive(Clone, Debug)]
pub struct Policy {
    /// Empty allows every domain.
    allow: Vec<Domain>,
    deny: Vec<Domain>,
}

impl Policy {
    pub(super) fn read(table: PolicyTable) -> Result<Self, Error> {
        // It could mean "nothing" or "everything", and a wrong guess would open all of the web.
        if table.allow.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::config("[policy] allow is empty: list the domains to allow, or remove the key"));
        }
        let allow = domains(&table.allow.unwrap_or_default(), "[policy] allow")?;
        Ok(Self { allow, deny: domains(&table.deny, "[policy] deny")? })
    }

    pub fn is_set(&self) -> bool {
        !self.allow.is_empty() || !self.deny.is_empty()
    }

    pub fn allows(&self, host: &str) -> bool {
        let covers = |domain: &Domain| domain.covers(host);
        (self.allow.is_empty() || self.allow.iter().any(covers)) && !self.deny.iter().any(covers)
    }
}

pub(super) fn domains(texts: &[String], label: &str) -> Result<Vec<Domain>, Error> {
    texts.iter().map(|text| Domain::parse(text).map_err(|expected| expected.error(label, text))).collect()
}
