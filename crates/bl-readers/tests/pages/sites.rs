//! The readers of particular sites, on replies in their documented shapes.

use bl_readers::{Converted, SITES};
use serde_json::{Value, json};

use crate::lab::*;

const DAY: &str = "2024-02-10T08:00:00Z";

#[test]
fn each_address_has_its_reader_and_no_other() {
    for (address, expected) in [
        ("https://github.com/kiln/glaze", "github_repository"),
        ("https://www.github.com/kiln/glaze/tree/main/src", "github_repository"),
        ("https://github.com/kiln/glaze/blob/fix/heat/a.py#L3", "github_file"),
        ("https://github.com/kiln/glaze/issues/7", "github_issue"),
        ("https://github.com/kiln/glaze/pull/7/files", "github_issue"),
        ("https://github.com/kiln/glaze/releases/latest", "github_release"),
        ("https://unix.stackexchange.com/a/12", "stackexchange"),
        ("https://arxiv.org/pdf/astro-ph/0601001.pdf", "arxiv"),
        ("https://news.ycombinator.com/item?id=1", "hackernews"),
        ("https://github.com/topics/pottery", ""),
        ("https://github.com/kiln/glaze/issues/new", ""),
        ("https://github.com.a.test/kiln/glaze", ""),
        ("https://notstackoverflow.com/questions/1", ""),
        ("https://stackoverflow.com/questions/tagged/rust", ""),
        ("https://arxiv.org/list/cs/new", ""),
    ] {
        let readers = SITES.iter().filter(|site| site.start(&address.parse().unwrap(), None).is_some());
        assert_eq!(String::from_iter(readers.map(|site| site.name())), expected, "{address}");
    }
}

#[test]
fn a_file_on_github_stays_source() {
    let script =
        vec![("raw.githubusercontent.com/kiln/glaze/fix/heat/a.html", reply(200, "text/plain", "<html>\n  <p>Hot"))];
    let text = by_reader("github_file", "https://github.com/kiln/glaze/blob/fix/heat/a.html", None, script).unwrap();
    assert_eq!(text.markdown(), "```html\n<html>\n  <p>Hot\n```");
}

#[test]
fn a_repository_has_its_facts_and_its_readme() {
    let facts = json!({"full_name": "kiln/glaze", "description": "Recipes", "stargazers_count": 5});
    let readme = json!({"name": "README.md", "content": "U2VlIFtpdF0o\nYS5tZCku", "html_url": "https://github.com/kiln/glaze/blob/main/README.md"});
    let script = vec![("api.github.com/repos/kiln/glaze Bearer", json(facts)), ("/readme", json(readme))];
    let text = by_reader("github_repository", "https://github.com/kiln/glaze", Some("KEY"), script).unwrap();
    assert_eq!(
        text.markdown(),
        "# kiln/glaze\n\nRecipes\n\n5 stars\n\nSee [it](https://github.com/kiln/glaze/blob/main/a.md)."
    );
}

#[test]
fn a_release_has_its_year() {
    let script = vec![("/releases/tags/v2", json(json!({"tag_name": "v2", "body": "Hotter.", "published_at": DAY})))];
    let text = by_reader("github_release", "https://github.com/kiln/glaze/releases/tag/v2", None, script).unwrap();
    assert_eq!(text.markdown(), "# v2\n\nRelease v2, 2024-02-10\n\nHotter.");
}

fn issue_page(has_more: bool) -> bl_types::RawReply {
    let comment =
        json!({"node": {"__typename": "IssueComment", "id": "c1", "author": {"login": "bob"}, "body": "Me too."}});
    let front = json!({"edges": [comment], "pageInfo": {"hasNextPage": has_more}});
    let issue = json!({"title": "It runs", "body": "Help.", "frontTimelineItems": front, "backTimelineItems": {"edges": [comment]}});
    let data = json!({"payload": {"preloadedQueries": [{"result": {"data": {"repository": {"issue": issue}}}}]}});
    html(&format!("<script data-target=react-app.embeddedData>{data}</script>"))
}

#[test]
fn an_issue_comes_from_its_page_or_else_the_api_and_says_what_is_missing() {
    let read = |script| by_reader("github_issue", "https://github.com/kiln/glaze/issues/7", None, script).unwrap();
    let whole = "# It runs\n\nHelp.\n\n## bob\n\nMe too.";
    let issue = || ("api.github.com /issues/7", json(json!({"title": "It runs", "body": "Help.", "comments": 1})));
    let comments = ("/issues/7/comments", json(json!([{"user": {"login": "bob"}, "body": "Me too."}])));
    let spent = || reply(429, "application/json", r#"{"message": "API rate limit exceeded"}"#);
    for script in [vec![("", issue_page(false))], vec![("", reply(403, "text/html", "")), issue(), comments]] {
        let text = read(script);
        assert_eq!((&*text.markdown(), text.document.gaps.len()), (whole, 0));
    }
    assert!(read(vec![("", issue_page(true)), ("", spent())]).document.gaps[0].starts_with("comments may be missing"));
    assert!(
        read(vec![("", html("")), issue(), ("", spent())]).document.gaps[0]
            .starts_with("1 of its 1 comments are missing: HTTP 429")
    );
}

#[test]
fn a_pull_request_has_its_reviews_and_its_diff() {
    let read = |reviews: Vec<(&'static str, bl_types::RawReply)>| {
        let pull = json!({"title": "Cool it", "merged": true, "comments": 0, "review_comments": 1, "changed_files": 1});
        let mut script = vec![
            ("/pulls/7", json(pull)),
            ("/pulls/7/comments", json(json!([{"user": {"login": "bob"}, "path": "a.py", "body": "Why?"}]))),
            ("/pulls/7/files", json(json!([{"filename": "a.py", "patch": "-9\n+6"}]))),
        ];
        script.extend(reviews);
        by_reader("github_issue", "https://github.com/kiln/glaze/pull/7", None, script).unwrap()
    };
    let holder = json!({"user": {"login": "bob"}, "state": "COMMENTED", "body": ""});
    let review =
        json!({"user": {"login": "cy"}, "state": "CHANGES_REQUESTED", "body": "Too cold.", "submitted_at": DAY});
    let text =
        read(vec![("/pulls/7/reviews", json(vec![holder; 100].into())), ("/reviews &page=2", json(json!([review])))]);
    assert_eq!(
        text.markdown(),
        "# Cool it\n\nmerged\n\n## cy, 2024-02-10, review: changes requested\n\nToo cold.\n\n\
         ## bob, a.py\n\nWhy?\n\n## a.py\n\n```diff\n-9\n+6\n```"
    );
    assert!(text.document.gaps.is_empty());
    assert_eq!(read(vec![("/reviews", reply(500, "", ""))]).document.gaps, ["reviews may be missing: HTTP 500"]);
}

#[test]
fn a_folder_has_its_files_and_its_readme() {
    let read =
        |script| by_reader("github_repository", "https://github.com/kiln/glaze/tree/v2/src", None, script).unwrap();
    let files = |name: &str| ("/contents/src?ref=v2", json(json!([{"name": name, "type": "file"}])));
    let readme = json!({"name": "Readme.md", "content": "U2VlIFtpdF0oYS5tZCku", "html_url": "https://github.com/kiln/glaze/blob/v2/src/Readme.md"});
    assert_eq!(
        read(vec![files("Readme.md"), ("/readme/src?ref=v2", json(readme))]).markdown(),
        "# kiln/glaze/tree/v2/src\n\n- Readme.md\n\nSee [it](https://github.com/kiln/glaze/blob/v2/src/a.md)."
    );
    assert!(read(vec![files("a.py")]).document.gaps.is_empty());
    assert_eq!(
        read(vec![files("README"), ("", reply(500, "", ""))]).document.gaps,
        ["its README is missing: HTTP 500"]
    );
}

#[test]
fn a_closed_question_says_why() {
    let item = json!({"title": "Best kiln?", "body": "<p>Which?", "answer_count": 0, "closed_reason": "Opinion-based", "closed_date": 1_707_552_000});
    let text =
        by_reader("stackexchange", "https://superuser.com/q/1", None, vec![("", json(json!({"items": [item]})))]);
    assert!(text.unwrap().markdown().ends_with("Closed: Opinion-based, 2024-02-10\n\nWhich?"));
}

#[test]
fn a_question_names_its_authors_and_its_services_limits() {
    let read = |script| by_reader("stackexchange", "https://meta.stackoverflow.com/q/1", None, script);
    let item = json!({"question_id": 1, "title": "A &amp; B", "body": "<p>Why?", "owner": {"display_name": "Zo&#235;"}, "creation_date": 1_707_552_000});
    let question = || ("questions/1? site=meta.stackoverflow", json(json!({"items": [item]})));
    let answers = json!({"items": [{"body": "<p>So.", "is_accepted": true, "score": 9}], "backoff": 10});
    let text = read(vec![question(), ("questions/1/answers", json(answers))]).unwrap();
    assert_eq!(
        text.markdown(),
        "# A & B\n\nAsked by Zoë, 2024-02-10\n\nWhy?\n\n## Accepted answer by a deleted user, score 9\n\nSo."
    );
    assert_eq!(text.pause.unwrap().as_secs(), 10);

    let throttled =
        json!({"error_name": "throttle_violation", "error_message": "more requests available in 70 seconds"});
    let throttled = || ("", reply(400, "application/json", throttled.to_string()));
    assert_eq!(read(vec![throttled()]).unwrap_err().retry_after.unwrap().as_secs(), 70);
    assert!(read(vec![question(), throttled()]).unwrap().document.gaps[0].starts_with("its answers are missing"));
}

#[test]
fn a_paper_with_no_html_comes_as_its_pdf() {
    let script =
        vec![("/html/2601.1v2", reply(404, "text/html", "")), ("/pdf/2601.1v2", reply(200, "", "%PDF-1.7 cut"))];
    assert_eq!(why(by_reader("arxiv", "https://arxiv.org/abs/2601.1v2", None, script)), "damaged");
}

#[test]
fn a_reply_on_hacker_news_names_whom_it_answers() {
    let replies = json!([{"author": "bob", "text": "<p>No.", "children": [{"author": "cy", "text": "Yes."}]}]);
    let script = vec![("items/1", json(json!({"title": "Kilns", "author": "ann", "points": 3, "children": replies})))];
    let text = by_reader("hackernews", "https://news.ycombinator.com/item?id=1", None, script).unwrap();
    assert_eq!(text.markdown(), "# Kilns\n\nann, 3 points\n\n## bob\n\nNo.\n\n### cy, to bob\n\nYes.");
}

#[test]
fn a_discourse_topic_is_read_to_its_end_or_says_so() {
    let address = "https://a.test/forum/t/glaze/5/2";
    let page = || html(r#"<meta name="generator" content="Discourse 3.2">"#);
    assert!(matches!(convert(AS_A_PAGE, rules(address), page()), Ok(Converted::KnownTo(name)) if name == "discourse"));
    let post = |n: u32| json!({"id": n, "post_number": n, "username": format!("u{n}"), "cooked": "<p>Hi"});
    let topic = || json(json!({"title": "Glaze", "post_stream": {"posts": [post(1)], "stream": [1, 2]}}));
    let read = |last| {
        by_reader(
            "discourse",
            address,
            None,
            vec![("", page()), ("/forum/t/5.json", topic()), ("/t/5/posts.json =2", last)],
        )
    };
    assert_eq!(
        read(json(json!({"post_stream": {"posts": [post(2)]}}))).unwrap().markdown(),
        "# Glaze\n\n## u1\n\nHi\n\n## u2\n\nHi"
    );
    assert_eq!(read(reply(500, "", "")).unwrap().document.gaps, ["1 of its 2 posts are missing: HTTP 500"]);
}

#[test]
fn a_wechat_post_is_read_from_its_script_and_its_walls_are_named() {
    let read = |markup: &str| by_reader("wechat", "https://mp.weixin.qq.com/s/x", None, vec![("", html(markup))]);
    let data = r"window.cgiDataNew = { sub_title: 'x', title: JsDecode('潮汐'), nick_name: '港务局', item_show_type: '10' * 1,
        content_noencode: JsDecode('满潮\x0a\x0a在 \x26lt;正午\x26gt;'), ori_create_time: '1707552000' * 1 }";
    let text = read(&format!("<script>{data}</script>")).unwrap();
    assert_eq!(
        (&*text.markdown(), text.document.about.published_at.as_deref()),
        ("# 潮汐\n\n港务局\n\n满潮\n\n在 <正午>", Some(DAY))
    );
    assert_eq!(why(read("<h2 class=weui-msg__title>该内容已被发布者删除</h2>")), "not_found");
    assert_eq!(why(read("<h2 class=weui-msg__title>环境异常</h2>")), "challenge");
}

#[test]
fn nonsense_is_never_a_text() {
    for (name, address) in [
        ("github_repository", "https://github.com/a/b"),
        ("github_issue", "https://github.com/a/b/pull/1"),
        ("github_release", "https://github.com/a/b/releases/latest"),
        ("stackexchange", "https://superuser.com/q/1"),
        ("hackernews", "https://news.ycombinator.com/item?id=1"),
        ("wechat", "https://mp.weixin.qq.com/s/x"),
    ] {
        for nonsense in [json(Value::Null), json(json!({"items": []})), json(json!({"message": "no"})), html("<p>Hi")] {
            assert!(by_reader(name, address, None, vec![("", nonsense)]).is_err(), "{name}");
        }
    }
}
