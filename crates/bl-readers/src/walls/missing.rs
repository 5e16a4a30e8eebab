//! Pages that say, under HTTP 200, that the page is not there.

use bl_types::{Failure, PageCause};

use super::evidence::Evidence;

/// The longer of two that overlap comes first.
#[rustfmt::skip]
const HEADLINES: [&str; 37] = [
    "file not found", "article not found", "post not found", "product not found", "content not found", "not found",
    "nothing found", "could not be found", "couldn't be found", "cannot be found", "can't be found", "can not be found",
    "can't find", "couldn't find", "cannot find", "could not find", "does not exist", "doesn't exist", "no longer exists",
    "no longer available", "isn't available", "looking for", "are", "were", "requested", "404",
    "文章不存在", "内容不存在", "不存在", "未找到", "没有找到", "找不到", "走丢", "不见", "被删除", "頁面", "或",
];
/// Of the list above, these only fill out a notice.
const ONLY_FILLING: [&str; 6] = ["looking for", "are", "were", "requested", "頁面", "或"];

/// What is missing.
#[rustfmt::skip]
const THE_PAGE: [&str; 19] = [
    "this page", "that page", "the page you", "the page that you", "page not found", "requested page", "requested url",
    "page requested", "content you", "article you", "what you're looking for", "what you are looking for",
    "what you were looking for", "页面", "网页", "该文章", "该内容", "此内容", "访问的",
];
#[rustfmt::skip]
const IS_GONE: [&str; 28] = [
    "not found", "not be found", "cannot be found", "can't be found", "couldn't be found", "can't find", "couldn't find",
    "cannot find", "could not find", "can't seem to find", "not exist", "not exists", "doesn't exist",
    "don't exist", "no longer exists", "no longer available", "is not here", "isn't here", "been removed", "been deleted",
    "been moved", "不存在", "未找到", "没有找到", "找不到", "走丢", "不见了", "被删除",
];
#[rustfmt::skip]
const WAYS_OUT: [&str; 13] = [
    "go back", "home page", "homepage", "front page", "check the address", "check the url", "check the spelling",
    "try searching", "try a search", "sorry", "返回", "首页", "抱歉",
];

pub fn find(evidence: &Evidence<'_>) -> Option<Failure> {
    if evidence.is_an_article() || evidence.explains() {
        return None;
    }
    let is_headed = evidence.is_headed(&HEADLINES) && !evidence.is_headed(&ONLY_FILLING);
    let says_so = evidence.says_any(&THE_PAGE) && evidence.says_any(&IS_GONE);
    let offers_way_out = evidence.says_any(&WAYS_OUT);
    // Under such a headline the text may be of any length, as sites list their other articles there.
    let is_missing = if evidence.is_thin || evidence.chars < 100 {
        is_headed || says_so
    } else if is_headed {
        says_so || offers_way_out || evidence.is_bare()
    } else {
        says_so && offers_way_out && evidence.is_bare()
    };
    is_missing.then(|| Failure::of_page(PageCause::NotFound, "the page says that it does not exist"))
}
