//! What a credential is. Queries, addresses, the page cache and the configuration all ask [`secrecy`].

mod forms;
mod looks;
mod scan;
mod secrecy;
#[cfg(test)]
mod tests;
mod vendors;

pub use self::scan::{Credential, MASK, find, is_in_address, masked, masked_address, parameters};
pub use self::secrecy::{Secrecy, secrecy};
