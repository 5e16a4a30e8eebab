//! What Python says of a report's types beyond their schemas. A new type needs no entry here.

/// Those that have another name in Python.
pub const RENAMED: [(&str, &str); 2] = [("SearchResult", "Result"), ("Warning", "SearchWarning")];

/// Those that are written out where they are used, and have no name in Python.
pub const UNNAMED: [(&str, &str); 4] = [
    ("PageCause", "str"),
    ("Phase", "str"),
    ("Status", r#"Literal["ok", "error"]"#),
    ("Timings", "dict[str, float | None]"),
];

/// Rust's comments on these lean on variants or neighbours that Python does not show beside them.
pub const REWORDED: [(&str, &str); 5] = [
    ("Outcome", r#"How a call or the reading of one page ended. All but "results" and "no_results" are failures."#),
    ("SourceOutcome", r#"As `Outcome`, or "skipped" if it was not asked, or "cancelled" if the search had enough."#),
    (
        "Result.content",
        "With the option `fetch`, the page's main text as Markdown, cut to what best matches the query.",
    ),
    ("Result.content_error", "Why the page could not be read."),
    ("Result.content_outcome", r#"How reading the page ended: "results" if it was read."#),
];

/// The example of any other class shows where a report has one.
#[rustfmt::skip]
pub const EXAMPLES: [(&str, &[&str]); 13] = [
    ("ErrorInfo", &[
        "if page.error and page.error.retryable:",
        "    time.sleep(page.error.retry_after_s or 1)",
    ]),
    ("FetchReport", &[
        "for page in bl_search.fetch([first_url, second_url]).pages:",
        "    print(page.url, page.outcome)",
    ]),
    ("Heading", &[
        r#"for heading in bl_search.fetch(url, view="outline").pages[0].outline:"#,
        "    print(heading.title, heading.offset)",
    ]),
    ("Image", &[
        r#"image = bl_search.fetch(file="report.pdf#page=3", view="image").pages[0].image"#,
        "print(image.mime, len(base64.b64decode(image.data)))",
    ]),
    ("Page", &[
        "page = bl_search.fetch(url).pages[0]",
        "if page.next_offset is not None:",
        "    rest = bl_search.fetch(url, offset=page.next_offset).pages[0]",
    ]),
    ("PageLink", &[
        r#"for link in bl_search.fetch(url, view="links").pages[0].links:"#,
        "    print(link.text, link.url)",
    ]),
    ("Passage", &[
        r#"for passage in bl_search.fetch(url, focus="spring tides").pages[0].passages:"#,
        r#"    print(passage.url, " > ".join(passage.section))"#,
    ]),
    ("QueryOutcome", &[
        r#"for one in bl_search.search("tide tables", also=["潮汐表"]).queries:"#,
        "    print(one.query, one.outcome)",
    ]),
    ("Report", &[
        r#"report = bl_search.search("tide tables")"#,
        r#"if report.outcome == "no_results":"#,
        "    print(report.advice)",
    ]),
    ("Result", &[
        r#"for result in bl_search.search("tide tables", fetch=1).results:"#,
        "    print(result.url, result.content or result.snippet)",
    ]),
    ("SearchWarning", &[
        "for warning in report.warnings:",
        "    print(warning.code, warning.message)",
    ]),
    ("SourceDebug", &[
        "for row in report.source_debug:",
        "    print(row.source, row.outcome, row.reason)",
    ]),
    ("Way", &[
        "for way in page.ways:",
        "    print(way.via, way.outcome, way.reason)",
    ]),
];

pub fn entry<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}
