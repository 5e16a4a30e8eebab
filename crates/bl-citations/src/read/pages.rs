//! Numbers the pages that a draft cites, so that each is read once.

use std::collections::HashMap;

use bl_request::fetch::{page_address, without_anchor};
use bl_types::Error;

use crate::claim::CitedLink;

const MAX_PAGES: usize = 100;
/// A few marks can refer to very many links, so the draft's size alone does not bound the report's.
const MAX_CITATIONS: usize = 50_000;
const MAX_ADDRESS_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct CitedPages {
    /// Each as it was first written.
    pub addresses: Vec<String>,
    numbers: HashMap<String, usize>,
    citations: usize,
    address_bytes: usize,
}

impl CitedPages {
    pub fn cite(&mut self, line: usize, url: &str) -> Result<CitedLink, Error> {
        // A broken address is refused when it is read, which costs only its own citations.
        let key = page_address(url).map_or(url.to_owned(), |address| without_anchor(&address).to_owned());
        let page = *self.numbers.entry(key).or_insert(self.addresses.len());
        if page == self.addresses.len() {
            self.addresses.push(url.to_owned());
        }
        self.citations += 1;
        self.address_bytes += url.len();
        let excess = if self.addresses.len() > MAX_PAGES {
            format!("{MAX_PAGES} pages")
        } else if self.citations > MAX_CITATIONS {
            format!("{MAX_CITATIONS} citations")
        } else if self.address_bytes > MAX_ADDRESS_BYTES {
            format!("{MAX_ADDRESS_BYTES} bytes of addresses")
        } else {
            return Ok(CitedLink { line, url: url.to_owned(), page });
        };
        Err(Error::request(format!("the draft cites over {excess}, from line {line} on; check it in parts")))
    }
}
