//! A post of a WeChat official account. Text posts and picture posts have their text only in a script.

use bl_document::Piece;
use bl_text::html::{self, HtmlPage};
use bl_text::plain::{excerpt, one_line};
use bl_text::{css, decode};
use bl_types::{Failure, PageCause};
use html_escape::decode_html_entities;
use serde_json::Value;
use url::Url;

use crate::posts::{self, path_on};
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

const CHALLENGE_PHRASES: [&str; 2] = ["环境异常", "完成验证后即可继续访问"];

pub struct WeChat;

impl Reader for WeChat {
    fn name(&self) -> &'static str {
        "wechat"
    }

    fn start(&self, _: &Url, _: Option<&str>) -> Option<Ask> {
        None
    }

    fn knows_page(&self, url: &Url, _: &str) -> bool {
        let path = path_on(url, &["mp.weixin.qq.com"]).unwrap_or_default();
        matches!(path[..], ["s", ..] | ["mp", "wappoc_appmsgcaptcha"])
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let reply = &inquiry.last().reply;
        let markup = decode::text(&reply.body, reply.header("content-type"));
        let data = markup.split_once("cgiDataNew =").map(|(_, data)| data).unwrap_or_default();
        let Some(content) = field(data, "content_noencode").filter(|content| !content.trim().is_empty()) else {
            return Err(why_it_has_no_text(&markup, inquiry.address));
        };
        let sent = field(data, "ori_create_time").and_then(|time| posts::date(&Value::from(time), inquiry.now));
        let title = field(data, "title").unwrap_or_default();
        // A text post has no title but its own first words.
        let mut draft = posts::titled(&excerpt(&decode_html_entities(&title), 80), sent);
        let names = ["nick_name", "author"].map(|name| field(data, name).unwrap_or_default());
        posts::credit(&mut draft, if names[1].is_empty() { &names[0] } else { &names[1] });
        posts::add_facts(&mut draft, &[&names[0], &names[1]]);
        let is_all_pictures = content.contains("<img") && bl_text::plain::from_markup(&content).chars().count() < 50;
        if matches!(field(data, "item_show_type").as_deref(), Some("8" | "10")) {
            draft.pieces.push(Piece::Html(content.replace('\n', "<br>")));
        } else {
            draft.pieces.push(Piece::Html(content));
        }
        if is_all_pictures {
            draft.gaps.push("the post is made of pictures, which are not read".into());
        }
        if field(data, "is_pay_subscribe").as_deref() == Some("1") {
            draft.gaps.push("it is a paid post, of which only the free part is here".into());
        }
        Ok(draft.into())
    }
}

/// A failure with no cause leaves the page to be read as any other.
fn why_it_has_no_text(markup: &str, url: &Url) -> Failure {
    let page = match HtmlPage::parse_document(markup) {
        Ok(page) if page.find(css!("#js_article, #js_content")).is_none() => page,
        _ => return Failure::bad_response("the post's data is not where it used to be"),
    };
    let text = one_line(&page.text());
    let notice =
        page.find(css!(".weui-msg__title, .mesg-block")).map(|notice| one_line(&html::text_of(notice, |_| false)));
    let is_challenge = url.path().contains("captcha") || CHALLENGE_PHRASES.iter().any(|phrase| text.contains(phrase));
    let failure = match &notice {
        _ if is_challenge => {
            Failure::of_page(PageCause::Challenge, "WeChat asks for a check that only a person can pass")
        }
        Some(_) => Failure::of_page(PageCause::NotFound, "WeChat says that the post is gone or cannot be shown"),
        None => return Failure::bad_response("the page holds no post"),
    };
    Failure { excerpt: Some(excerpt(&notice.unwrap_or(text), 300).into()), ..failure }
}

/// The first string that JavaScript's `data` gives to `name`, as in `name: JsDecode('…')` or `name: '…'`.
fn field(data: &str, name: &str) -> Option<String> {
    let key = format!("{name}:");
    let starts_a_name = |at: usize| !data[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let (at, _) = data.match_indices(&key).find(|(at, _)| starts_a_name(*at))?;
    let value = data[at + key.len()..].trim_start();
    let mut chars = value.trim_start_matches("JsDecode(").strip_prefix('\'')?.chars();
    let mut text = String::new();
    loop {
        text.push(match chars.next()? {
            '\'' => return Some(text),
            '\\' => match chars.next()? {
                'x' => char::from(u8::from_str_radix(&String::from_iter(chars.by_ref().take(2)), 16).ok()?),
                'n' => '\n',
                other => other,
            },
            other => other,
        });
    }
}
