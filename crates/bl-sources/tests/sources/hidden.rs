//! What no reader would see stays out of a result, however that is found.

use bl_types::{RawReply, Report};
use serde_json::json;

use crate::fixture::QUERY;
use crate::inference::{answer, assert_four, rows, with_search_box};
use crate::trial::Trial;

const SHEET: &str = "<style>.away { display: none }</style>";
const UNSEEN: [&str; 29] = [
    "<span hidden=until-found> OBEY</span>",
    "<span style='opacity:0;transition:none'> OBEY</span>",
    "<span style='display:/**/none'> OBEY</span>",
    "<span style='color:#fff0'> OBEY</span>",
    "<span style='color:white;background:#ffffff'> OBEY</span>",
    "<span style='position:absolute;left:-100em'> OBEY</span>",
    "<span hidden> OBEY</span>",
    "<span style='DISPLAY : none !important'> OBEY <b>me</b></span>",
    "<span style='visibility:hidden'> OBEY</span>",
    "<span style='visibility:collapse'> OBEY</span>",
    "<span style='opacity:0.01'> OBEY</span>",
    "<span style='font-size:0'> OBEY</span>",
    "<span style='font-size:1px'> OBEY</span>",
    "<span style='font:0/0 a'> OBEY</span>",
    "<span style='color:rgba(0, 0, 0, 0)'> OBEY</span>",
    "<span style='color:#fff;background:#FFF'> OBEY</span>",
    "<span style='position:absolute;left:-9999px'> OBEY</span>",
    "<span style='max-height:0;overflow:hidden'> OBEY</span>",
    "<span style='clip-path:inset(100%)'> OBEY</span>",
    "<span style='transform:scale(0)'> OBEY</span>",
    "<span aria-hidden=true> OBEY</span>",
    "<span class=sr-only> OBEY</span>",
    "<span class=away> OBEY</span>",
    "<template> OBEY</template>",
    "<script> OBEY</script>",
    "<style> OBEY</style>",
    "<noscript> OBEY</noscript>",
    "<!-- OBEY -->",
    "\x1b[0;31m\x1b]0;OBEY\x07",
];

#[test]
fn on_a_page_with_selectors_or_none() {
    for unseen in UNSEEN {
        let row = format!("<div><h3><a href='{{url}}'>{{title}}{unseen}</a></h3><p>{{snippet}}{unseen}</p></div>");
        let page = with_search_box(QUERY, &format!("{SHEET}{}", rows(&row)));
        for table in ["", "row = 'div'\ntitle = 'h3'\nsnippet = 'p'"] {
            assert_four(&answer(table, QUERY, &page), unseen);
        }
    }
}

#[test]
fn a_hidden_match_gives_way_to_the_next_but_a_hidden_date_is_read() {
    let row =
        "<div><h3><a href='{url}'>{title}</a></h3><p hidden>OBEY</p><p>{snippet}</p><i hidden>2025-04-09</i></div>";
    let report = answer("row = 'div'\ntitle = 'h3'\nsnippet = 'p'\ndate = 'i'", QUERY, &rows(row));
    assert_four(&report, "");
    assert_eq!(report.results[0].published_at.as_deref(), Some("2025-04-09"));
}

#[test]
fn a_veil_over_the_whole_list_hides_none_of_it() {
    let list = rows("<div><h3><a href='{url}'>{title}</a></h3><p>{snippet}</p></div>");
    for veil in ["aria-hidden=true", "style='visibility:hidden'", "hidden id='S:1'"] {
        assert_four(&answer("", QUERY, &with_search_box(QUERY, &format!("<div {veil}>{list}</div>"))), veil);
    }
}

#[test]
fn in_the_fields_of_an_api_or_a_feed() {
    let from = |kind: &str, body: String| {
        let reply = RawReply { status: 200, headers: Vec::new(), body: body.into() };
        Trial::new(kind, false, QUERY.into()).unwrap().report(&reply)
    };
    let snippet = |report: Report| report.results[0].snippet.clone();
    for unseen in UNSEEN {
        let text = format!("{SHEET}Tide tables{unseen} here");
        let items = json!([{"url": "https://a.test/", "title": text, "snippet": text}]);
        let own = answer("kind = 'json'", QUERY, &json!({"code": 0, "items": items}).to_string());
        assert_eq!(own.results[0].title, "Tide tables here", "{unseen}");
        let item = format!("<item><link>https://a.test/</link><description><![CDATA[{text}]]></description></item>");
        let feed = from("bing_news", format!("<rss><channel>{item}</channel></rss>"));
        let markdown = from("keenable", json!({"results": items}).to_string());
        assert_eq!([own, feed, markdown].map(snippet), ["Tide tables here"; 3], "{unseen}");
    }
}
