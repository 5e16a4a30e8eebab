//! `[fetch]`: which pages may be read, in which ways, and which count as pages.

use std::net::IpAddr;

use bl_wire::Error;
use ipnet::IpNet;
use url::Url;

use super::file::{FetchTable, checked};
use super::policy::domains;
use crate::filters::Domain;
use crate::values::{Expected, add_once, whole};

pub struct FetchConfig {
    /// Private ranges that the address guard lets through.
    pub allowed: Vec<IpNet>,
    pub site_readers: bool,
    /// What the option `render` is if it is not given.
    pub render: bool,
    /// A program and its arguments. Empty if it is to be looked for.
    pub browser: Vec<String>,
    /// The names of the remote readers, in order. The engine checks them, as only it sees their code.
    pub readers: Vec<String>,
    pub(crate) min_text: usize,
    short_ok: Vec<Domain>,
}

impl FetchConfig {
    pub(super) fn read(table: FetchTable) -> Result<Self, Error> {
        let range = |text: &String| {
            let range = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
            range.ok_or_else(|| Expected("ranges such as 10.0.0.0/8".into()).error("[fetch] allow", text))
        };
        let mut readers = Vec::new();
        for name in &table.readers {
            add_once(&mut readers, name.to_ascii_lowercase());
        }
        Ok(Self {
            site_readers: table.site_readers.unwrap_or(true),
            render: table.render,
            browser: table.browser.map(Vec::from).unwrap_or_default(),
            readers,
            allowed: table.allow.iter().map(range).collect::<Result<_, _>>()?,
            min_text: checked(&table.min_text, "[fetch] min_text", |count| whole(count, 0..=100_000))?.unwrap_or(200),
            short_ok: domains(&table.short_ok, "[fetch] short_ok")?,
        })
    }

    pub fn min_text_for(&self, url: &Url) -> usize {
        let is_excused = self.short_ok.iter().any(|site| site.covers(url.host_str().unwrap_or_default()));
        if is_excused { 0 } else { self.min_text }
    }
}
