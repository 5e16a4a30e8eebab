//! Presents a constructed document as a fetch would.

use bl_document::present::{Presenter, WholePage};
use bl_document::{Block, Document, Written};
use bl_request::config::{Config, Environment, Kinds, SourceTable};
use bl_request::fetch::FetchRequest;
use bl_request::input::Fetch;
use bl_request::kind::KindInfo;
use bl_request::options::{DEFAULT_MAX_CHARS, ReplyShape};
use bl_text::secret::Redactor;
use bl_types::{Error, Page, blank_page};

struct NoSources;

impl Kinds for NoSources {
    fn built_in_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn set_up(&mut self, _: &str, _: &str, _: &mut SourceTable, _: &mut Redactor) -> Result<KindInfo, Error> {
        Err(Error::config("no source is set up here"))
    }
}

pub struct Read {
    pub page: Page,
    pub warnings: Vec<&'static str>,
}

impl Read {
    pub fn content(&self) -> &str {
        self.page.content.as_deref().unwrap()
    }
}

pub fn filler() -> Block {
    Block::paragraph(&"Opening hours are on the board beside the gate. ".repeat(30))
}

pub fn read(blocks: Vec<Block>, fragment: &str, given: &[(&str, &str)]) -> Read {
    read_as(ReplyShape::default(), blocks, fragment, given)
}

pub fn read_as(shape: ReplyShape, blocks: Vec<Block>, fragment: &str, given: &[(&str, &str)]) -> Read {
    let address = format!("https://a.test/guide{fragment}");
    let mut fetch = Fetch::new([&address]);
    fetch.input.options.shape = shape;
    for (name, value) in given {
        fetch.input.set(name, value);
    }
    let config = Config::parse("", "", &Environment::default(), &mut NoSources).unwrap();
    let request = FetchRequest::validate(&fetch, &config).unwrap();
    let mut page = blank_page(address);
    let mut remarks = Vec::new();
    let written = Written::of(Document::from_iter(blocks));
    let whole = WholePage { page: &mut page, written, links: Vec::new(), remarks: &mut remarks };
    let budget = request.settings.max_chars.unwrap_or(DEFAULT_MAX_CHARS);
    Presenter { request: &request, is_late: &|| false }.present(vec![whole], budget);
    Read { page, warnings: remarks.iter().map(|(code, _)| code.name()).collect() }
}
