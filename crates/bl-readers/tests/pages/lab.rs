//! Runs conversions as the engine does, with no network.

use bl_readers::{Conversion, Converted, REMOTE, ReadText, Received, Rules, SITES, Work};
use bl_types::{Failure, HttpRequest, RawReply};
use url::Url;

pub const ADDRESS: &str = "https://a.test/guide/tides";
pub const PROSE: &str = "The harbour office prints the times of high and low water for every day of the year, and the \
    pilots who bring ships across the bar read them each morning, in any weather, before they put out to sea again.";

pub fn reply(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> RawReply {
    RawReply { status, headers: vec![("content-type".into(), kind.into())], body: body.into() }
}

pub fn html(markup: &str) -> RawReply {
    reply(200, "text/html", markup)
}

pub fn json(body: serde_json::Value) -> RawReply {
    reply(200, "application/json", body.to_string())
}

pub fn article(inside: &str) -> String {
    format!("<html><body><nav><a href=/>Menu</a></nav><article><p>{PROSE}</p>{inside}<p>{PROSE}</p></article>")
}

pub fn rules(address: &str) -> Rules {
    Rules {
        address: address.parse().unwrap(),
        min_text: 200,
        wants_links: false,
        encoding: None,
        pictures: Default::default(),
        now: "2026-01-01T00:00:00Z".parse().unwrap(),
    }
}

pub fn convert(work: Work, rules: Rules, reply: RawReply) -> Result<Converted, Failure> {
    let replies = [Received { url: rules.address.clone(), reply }];
    bl_readers::convert(&Conversion { work, rules }, &replies)
}

pub const AS_A_PAGE: Work = Work::Page { offers_to_sites: true, asked_for_markdown: true };

pub fn text_of(converted: Converted) -> ReadText {
    match converted {
        Converted::Text(text) => text,
        _ => panic!("it gave another step, and no text"),
    }
}

pub fn read(reply: RawReply) -> Result<ReadText, Failure> {
    convert(AS_A_PAGE, rules(ADDRESS), reply).map(text_of)
}

/// Its cause, or its outcome if it has none.
pub fn why(read: Result<ReadText, Failure>) -> String {
    let failure = read.expect_err("it was read");
    serde_json::json!(failure.page_cause).as_str().unwrap_or(failure.outcome.name()).to_owned()
}

/// Takes a reader through its requests. Each must hold the words that stand beside its reply.
pub fn by_reader(
    name: &str,
    address: &str,
    key: Option<&str>,
    script: Vec<(&str, RawReply)>,
) -> Result<ReadText, Failure> {
    let reader = SITES.iter().chain(REMOTE).find(|reader| reader.name() == name).unwrap();
    let url: Url = address.parse().unwrap();
    let mut request = reader.start(&url, key).map_or_else(|| HttpRequest::get(url.clone()), |ask| ask.request);
    let convert = |stopped_by, replies: &[Received]| {
        let work = Work::Reader { name: name.into(), key: key.map(Into::into), stopped_by };
        bl_readers::convert(&Conversion { work, rules: rules(address) }, replies)
    };
    let mut replies = Vec::new();
    let steps = script.len();
    for (words, reply) in script {
        let sent = format!("{} {:?} {}", request.url, request.headers, request.body.unwrap_or_default());
        assert!(words.split(' ').all(|word| sent.contains(word)), "{sent} lacks {words}");
        replies.push(Received { url: request.url, reply });
        let ended = match convert(None, &replies) {
            Ok(Converted::Ask(ask)) => {
                request = ask.request;
                continue;
            }
            Err(failure) if replies.len() > 1 => convert(Some(failure), &replies[..replies.len() - 1]),
            ended => ended,
        };
        assert_eq!(replies.len(), steps, "it ended early");
        return ended.map(text_of);
    }
    panic!("it also asks for {}", request.url)
}
