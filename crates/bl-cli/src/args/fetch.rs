//! The arguments of `bl fetch`.

use bl_core::request::Fetch;
use clap::Args;

use super::{Common, TimeFlags, given};

#[derive(Args)]
pub struct FetchArgs {
    /// Up to 20 http or https addresses
    #[arg(value_name = "URL")]
    urls: Vec<String>,
    /// Spend the budget on the passages that best match this
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    focus: Option<String>,
    /// The budget for each page [default: 20000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_chars: Option<String>,
    /// Begin at this character, as given by an earlier next_offset
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<String>,
    #[command(flatten)]
    time: TimeFlags,
}

impl FetchArgs {
    pub fn fetch(&self, common: &Common) -> Fetch {
        let own = [("focus", &self.focus), ("max_chars", &self.max_chars), ("offset", &self.offset)];
        let options = own.into_iter().map(|(name, value)| (name, value.as_slice())).chain(self.time.options(common));
        given(options).fold(Fetch::new(&self.urls), |fetch, (name, value)| fetch.option(name, value))
    }
}
