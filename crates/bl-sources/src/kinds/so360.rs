//! 360 Search's result page. It serves its empty page to throttled clients too.

use bl_request::builder::{Operators, RequestBuilder};
use bl_request::http::RequestExt;
use bl_request::kind::KindInfo;
use bl_text::css;
use bl_text::html::HtmlPage;
use bl_text::links::is_within;
use bl_types::{Failure, HttpRequest, Outcome};
use url::Url;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Reading, Row};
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
            .optional_param("adv_t", builder.period_of(["d", "w", "m", "y"]))
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        // To a client that it does not know, it may send its cookie and no page.
        let has_only_cookie = exchange.text().trim().is_empty() && exchange.reply.header("set-cookie").is_some();
        if has_only_cookie && exchange.reply.is_success() && exchange.sent.header_value("referer").is_none() {
            return Ok(Reading::Next(exchange.sent.clone().header("Referer", "https://www.so.com/")));
        }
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

    fn is_result(&self, link: &str) -> bool {
        let Ok(url) = Url::parse(link) else { return true };
        let is_its_own = url.host_str().is_some_and(|host| is_within(host, "so.com"));
        !is_its_own || !url.query_pairs().any(|(name, _)| name == "q" || name == "search")
    }
}

fn read_row(row: &RowElement<'_>) -> Option<Row> {
    let target = row.find(css!("h3 a[data-mdurl^=http]")).and_then(|anchor| anchor.attr("data-mdurl"));
    let link = match target {
        Some(target) => target.to_owned(),
        None => row.link(css!("h3")),
    };
    let is_advert = row.noise_text().starts_with("广告");
    if is_advert || !So360.is_result(&link) {
        return None;
    }
    let title = row.text(&[css!("h3")]);
    let snippet = row.text(&[css!(".res-desc"), css!(".res-list-summary"), css!(".res-rich")]);
    let date = row.text(&[css!("span.g-c-dark")]);
    Some(Row::new(link, title, snippet).dated(date))
}
