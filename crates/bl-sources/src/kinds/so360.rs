//! 360 Search's result page. It serves its empty page to throttled clients too.

use bl_parser::exchange::Exchange;
use bl_parser::reading::{Reading, Row};
use bl_request::builder::{Operators, RequestBuilder};
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_text::css;
use bl_text::html::HtmlPage;
use bl_wire::{Failure, HttpRequest, Outcome};

use crate::kind::Kind;
use crate::shared::layout::{Layout, RowElement, with_leading_date};

pub struct So360;

const INFO: KindInfo = KindInfo { none_is_reliable: false, ..KindInfo::engine("so360", "https://www.so.com/s") };

const NOTHING_FOUND: &str = "抱歉，未找到";
/// A page with more text has results in a layout that we do not know, and the words above are theirs.
const MAX_EMPTY_PAGE_CHARS: usize = 1500;

impl Kind for So360 {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_site_operators(Operators::OneSite);
        builder
            .request()
            .header("Accept-Language", "zh-CN,zh;q=0.9")
            .param("q", builder.query())
            .optional_param("adv_t", builder.since().map(|since| since.pick(["d", "w", "m", "y"])))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let layout = Layout {
            row: css!("li.res-list"),
            ad: Some(css!("[data-mohe-type]")),
            empty: None,
            blocked: None,
            correction: None,
            noise: Some(css!(".g-linkinfo")),
        };
        let says_none = |page: &HtmlPage| {
            let is_bare = page.find(layout.row).is_none() && page.text_chars() <= MAX_EMPTY_PAGE_CHARS;
            is_bare && page.text().replace(&exchange.call.sent_query, "").contains(NOTHING_FOUND)
        };
        match layout.read(exchange, |row| read_row(row).map(|row| with_leading_date(exchange, row))) {
            Err(failure) if failure.outcome == Outcome::BadResponse && exchange.page().is_ok_and(says_none) => {
                Ok(Reading::Nothing)
            }
            other => other,
        }
    }
}

fn read_row(row: &RowElement<'_>) -> Option<Row> {
    let target = row.find(css!("h3 a[data-mdurl^=http]")).and_then(|anchor| anchor.attr("data-mdurl"));
    let link = match target {
        Some(target) => target.to_owned(),
        None => row.link(css!("h3")),
    };
    let is_own_search = link.split('/').nth(2).is_some_and(|host| host.ends_with(".so.com")) && link.contains("?q=");
    let is_advert = row.noise_text().starts_with("广告");
    if is_advert || is_own_search {
        return None;
    }
    let title = row.text(&[css!("h3")]);
    let snippet = row.text(&[css!(".res-desc"), css!(".res-list-summary"), css!(".res-rich")]);
    let date = row.text(&[css!("span.g-c-dark")]);
    Some(Row::new(link, title, snippet).dated(date))
}
