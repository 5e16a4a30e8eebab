//! What a credential is. Queries, addresses, the page cache and the configuration all ask [`secrecy`].

mod addresses;
mod forms;
mod found;
mod logins;
mod looks;
mod named;
mod passwords;
mod scan;
mod secrecy;
#[cfg(test)]
mod tests;
mod vendors;

pub use self::addresses::{is_in_address, masked_address, parameters};
pub use self::found::Credential;
pub use self::scan::{MASK, find, masked};
pub use self::secrecy::{Secrecy, secrecy};
