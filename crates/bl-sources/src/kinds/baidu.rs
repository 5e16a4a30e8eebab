//! Baidu's result page, in its desktop, mobile and news layouts. It ignores what is past 38 Chinese characters.

use bl_request::builder::{Operators, RequestBuilder};
use bl_request::http::RequestExt;
use bl_request::kind::{KindInfo, QueryLimit};
use bl_text::css;
use bl_types::{Failure, HttpRequest};
use serde_json::Value;

use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::{Reading, Row};
use crate::shared::layout::{Layout, RowElement};

pub struct Baidu;

const INFO: KindInfo =
    KindInfo { query_limit: Some(QueryLimit::Width(76)), ..KindInfo::engine("baidu", "https://www.baidu.com/s") };

/// The targets of rows that are Baidu's own widgets.
const WIDGETS: [&str; 2] = ["nourl.ubs.baidu.com", "recommend_list.baidu.com"];

impl Kind for Baidu {
    fn info(&self) -> &KindInfo {
        &INFO
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        builder.add_site_operators(Operators::OneSite);
        let times = match builder.days() {
            // Its days are Beijing's.
            Some((first, last)) => Some([first.start(), last.end()].map(|time| (time.as_second() - 8 * 3600).max(0))),
            None => builder.since().map(|since| [since.as_second(), builder.now().as_second()]),
        };
        let period = times.map(|[first, last]| format!("stf={first},{last}|stftype=2"));
        builder
            .request()
            .header("Accept-Language", "zh-CN,zh;q=0.9")
            .param("wd", builder.query())
            .param("ie", "utf-8")
            .optional_param("gpc", period)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        let layout = Layout {
            row: css!(
                "#content_left .result.c-container, .result-op[tpl=news-normal], .c-result[tpl^=www], \
                 #content_left .result-op[mu*='//baike.baidu.com/']"
            ),
            ad: Some(css!("[data-tuiguang], .ec-tuiguang, [data-click*=tuiguang]")),
            empty: Some(css!(".content_none, .nors")),
            blocked: None,
            correction: Some(css!("#super_se_tip strong")),
            noise: Some(css!(".c-icon")),
        };
        layout.read(exchange, read_row)
    }

    fn is_result(&self, link: &str) -> bool {
        let host = link.split('/').nth(2).unwrap_or_default();
        !WIDGETS.iter().any(|widget| host.ends_with(widget))
    }
}

fn read_row(row: &RowElement<'_>) -> Option<Row> {
    let target = row.attribute("mu").map(str::to_owned).or_else(|| logged_target(row));
    let target = target.filter(|target| target.starts_with("http"));
    // The anchor is Baidu's own redirect, so it is the last resort.
    let link = target.unwrap_or_else(|| row.link(css!("h3")));
    if !Baidu.is_result(&link) {
        return None;
    }
    let snippet = row.text(&[
        css!("[class*=summary-text]"),
        css!("[class*=content-right_]"),
        css!(".c-abstract"),
        css!("[data-module*=baiketext]"),
        css!(".c-color-text"),
        css!(".c-font-normal"),
    ]);
    let date =
        row.text(&[css!(".c-color-gray2"), css!("[class*=cos-space-mr-3xs]"), css!("[class*=cosc-source-caption]")]);
    let snippet = snippet.strip_prefix(&date).unwrap_or(&snippet).trim_start_matches([' ', '-']).to_owned();
    let title = row.text(&[css!("h3"), css!(".cu-title")]);
    Some(Row::new(link, title, snippet).dated(date))
}

fn logged_target(row: &RowElement<'_>) -> Option<String> {
    let log: Value = bl_text::json::parse(row.attribute("data-log")?).ok()?;
    log["mu"].as_str().map(str::to_owned)
}
