//! The input is a reply, in HTML or JSON, to a source with no selectors, and to one whose selectors find nothing.
#![no_main]

use std::sync::LazyLock;

use bl_sources::reply::verdict::Verdict;
use bl_request::builder::PlanContext;
use bl_request::input::Search;
use bl_request::search::SearchRequest;
use bl_sources::Catalog;
use bl_types::{RawReply, Step};
use jiff::Timestamp;

const CONFIG: &str = "[source.bare]\nurl = 'https://find.test/?q={query}'\n\
    [source.stale]\nurl = 'https://find.test/?q={query}'\nrow = 'never'\ntitle = 'never'";

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(CONFIG, "", &Default::default()).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let reply = RawReply { status: 200, headers: Vec::new(), body: data.to_vec() };
    let request = SearchRequest::validate(&Search::new("tide 潮汐").source("bare,stale"), &CATALOG.config).unwrap();
    for call in CATALOG.planner(&PlanContext::default()).plan(&request).unwrap().calls {
        let Step::Done(parsed) = CATALOG.parse(&request, &call, &call.request, &reply, Timestamp::UNIX_EPOCH) else {
            panic!("inference asked for another request");
        };
        assert!(!matches!(parsed.verdict, Verdict::Nothing));
    }
});
