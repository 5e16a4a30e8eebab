//! `[fetch]`: which pages may be read, and which count as pages.

use std::net::IpAddr;

use bl_wire::Error;
use ipnet::IpNet;
use url::Url;

use super::file::{FetchTable, checked};
use crate::filters::Domain;
use crate::values::{Expected, whole};

pub struct FetchConfig {
    /// Private ranges that the address guard lets through.
    pub allowed: Vec<IpNet>,
    min_text: usize,
    short_ok: Vec<Domain>,
}

impl FetchConfig {
    pub(super) fn read(table: &FetchTable) -> Result<Self, Error> {
        let range = |text: &String| {
            let range = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
            range.ok_or_else(|| Expected::Value("ranges such as 10.0.0.0/8".into()).error("[fetch] allow", text))
        };
        let host = |text: &String| Domain::parse(text).map_err(|expected| expected.error("[fetch] short_ok", text));
        Ok(Self {
            allowed: table.allow.iter().map(range).collect::<Result<_, _>>()?,
            min_text: checked(&table.min_text, "[fetch] min_text", |count| whole(count, 0..=100_000))?.unwrap_or(200),
            short_ok: table.short_ok.iter().map(host).collect::<Result<_, _>>()?,
        })
    }

    pub fn min_text_for(&self, url: &Url) -> usize {
        let is_excused = self.short_ok.iter().any(|site| site.covers(url.host_str().unwrap_or_default()));
        if is_excused { 0 } else { self.min_text }
    }
}
