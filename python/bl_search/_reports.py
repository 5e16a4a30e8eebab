"""The reports, with the JSON's own fields. A test holds the fields and the outcomes to the Rust types."""

import dataclasses
import json
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

_T = TypeVar("_T")

Outcome = Literal[
    "results",
    "no_results",
    "invalid_request",
    "network",
    "timeout",
    "bad_response",
    "irrelevant",
    "blocked",
    "rate_limited",
    "auth",
    "quota",
    "http_error",
    "remote_error",
]
"""How a search, a fetch or the reading of one page ended. All but "results" and "no_results" are failures."""

SourceOutcome = Literal[Outcome, "skipped", "cancelled"]
"""How one source's part ended: also "skipped" if it was not asked, or "cancelled" if the search had enough."""


@dataclass(frozen=True, kw_only=True)
class ErrorInfo:
    """Why a search, a fetch or a page failed.

    Example:
        if page.error and page.error.retryable:
            time.sleep(page.error.retry_after_s or 1)
    """

    message: str
    """The cause, for a person or a model."""
    retryable: bool
    """Whether the same request may succeed later."""
    retry_after_s: int | None
    """The seconds to wait first, if that is known."""


@dataclass(frozen=True, kw_only=True)
class SearchWarning:
    """Something that the caller should know, though it did not decide the outcome.

    Example:
        for warning in report.warnings:
            print(warning.code, warning.message)
    """

    code: str
    """A fixed name such as "query_shortened". Later releases may add codes."""
    source: str | None
    """The source concerned, if it is one."""
    message: str
    """The detail, for a person or a model."""


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Where one passage of a page is.

    Example:
        for passage in bl_search.fetch(url, focus="spring tides").pages[0].passages:
            print(passage.url, " > ".join(passage.section))
    """

    offset: int
    """The `offset` that reads on from it."""
    section: list[str]
    """The headings above it, outermost first."""
    url: str
    """The page's address, with the nearest anchor."""
    page: int | None
    """Its page in a PDF, from 1."""


@dataclass(frozen=True, kw_only=True)
class Heading:
    """One heading of a page's outline.

    Example:
        for heading in bl_search.fetch(url, view="outline").pages[0].outline:
            print(heading.title, heading.offset)
    """

    level: int
    """From 1 to 6."""
    title: str
    """Plain text."""
    offset: int
    """The `offset` that reads from it."""


@dataclass(frozen=True, kw_only=True)
class PageLink:
    """One link on a page.

    Example:
        for link in bl_search.fetch(url, view="links").pages[0].links:
            print(link.text, link.url)
    """

    text: str
    """Plain text; empty if it has none."""
    url: str
    """An absolute http or https address."""


@dataclass(frozen=True, kw_only=True)
class QueryOutcome:
    """How one of a search's several queries ended.

    Example:
        for one in bl_search.search("tide tables", also=["潮汐表"]).queries:
            print(one.query, one.outcome)
    """

    query: str
    """After normalising."""
    outcome: Outcome
    """As a search for it alone would have ended."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """One page that a search found. The `content` fields are set if the option `fetch` had the page read.

    Example:
        for result in bl_search.search("tide tables", fetch=1).results:
            print(result.url, result.content or result.snippet)
    """

    title: str
    """Plain text; empty if the source gave none."""
    url: str
    """An http or https address, without tracking parameters."""
    snippet: str
    """Plain text; empty if the source gave none."""
    source: str
    """The source that ranked it highest."""
    sources: list[str]
    """Every source that returned it."""
    published_at: str | None
    """ISO 8601, as precise as the source was."""
    score: float
    """Above 0 and at most 1, and never rising down the list."""
    content: str | None = None
    """The page's main text as Markdown, cut to what best matches the query."""
    content_outcome: Outcome | None = None
    """How reading the page ended: "results" if it was read."""
    content_error: str | None = None
    """Why the page could not be read."""
    content_cause: str | None = None
    """As a page's `cause`."""
    content_truncated: bool = False
    """Whether a budget left some of the text out."""
    passages: list[Passage] = field(default_factory=list)
    """Where each passage of `content` is, if the budget left some of the text out."""
    queries: list[str] = field(default_factory=list)
    """With `also`, the queries that found it."""


@dataclass(frozen=True, kw_only=True)
class SourceDebug:
    """What happened with one source, which is one search engine or API.

    Example:
        for row in report.source_debug:
            print(row.source, row.outcome, row.reason)
    """

    source: str
    """Its name."""
    outcome: SourceOutcome
    """How its part ended."""
    reason: str | None
    """Why, unless it gave results."""
    sent_query: str | None
    """The query as it was sent, with any site operators."""
    http_status: int | None
    """The status of its last reply."""
    remote_code: str | None
    """The service's own error code."""
    attempts: int
    """How often it was asked."""
    result_count: int
    """Its usable rows, before merging."""
    dropped: int
    """Its rows that were unusable or filtered out."""
    body_bytes: int
    """The size of its last reply, decompressed."""
    text_chars: int
    """The characters of text in that reply; for HTML, those that a reader would see."""
    elapsed_ms: int
    """Its time, with waits and retries."""
    timeout_phase: str | None
    """Where time ran out, if it did: "queue", "dns", "connect", "first_byte" or "body"."""
    timings: dict[str, float | None]
    """The milliseconds in each phase of its last request, under names such as "connect_ms"."""


@dataclass(frozen=True, kw_only=True)
class Way:
    """One way in which the reading of a page was tried.

    Example:
        for way in page.ways:
            print(way.via, way.outcome, way.reason)
    """

    via: str
    """Its name, as in a page's `via`."""
    outcome: Outcome
    """How it ended: "results" if it gave the text."""
    cause: str | None
    """As a page's `cause`."""
    reason: str | None
    """Why it failed."""
    elapsed_ms: int
    """Its time, with waits and retries."""


@dataclass(frozen=True, kw_only=True)
class Page:
    """One page that a fetch was asked to read.

    Example:
        page = bl_search.fetch(url).pages[0]
        if page.next_offset is not None:
            rest = bl_search.fetch(url, offset=page.next_offset).pages[0]
    """

    url: str
    """The address as it was given."""
    final_url: str | None
    """Where its redirects led, if any reply came."""
    outcome: Outcome
    """How reading it ended: "results" if it was read, or "no_results" if it lacks what `find` looked for."""
    error: ErrorInfo | None
    """Why it could not be read."""
    title: str | None
    """As the page declares it."""
    published_at: str | None
    """ISO 8601, from the page's metadata only."""
    content: str | None
    """Its main text as Markdown, if it was read."""
    truncated: bool
    """Whether the budget left some of the text out."""
    next_offset: int | None
    """The `offset` that reads on, unless the text has ended or was cut to a focus."""
    cause: str | None = None
    """What stood in the way, such as "challenge" or "too_short". Later releases may add causes."""
    excerpt: str | None = None
    """Up to 300 characters of a page that was refused for what it says."""
    via: str | None = None
    """The way that gave the text: "site", "page", "embedded", "browser", or a remote reader's name."""
    ways: list[Way] = field(default_factory=list)
    """Each way that was tried, in order."""
    total_chars: int | None = None
    """The length of its whole text, in which offsets count."""
    cached: bool = False
    """Whether the text is that of an earlier read."""
    fragment_offset: int | None = None
    """The `offset` that the address's #fragment leads to."""
    passages: list[Passage] = field(default_factory=list)
    """Where each passage of `content` is, if `focus` or `find` chose them."""
    matches: int | None = None
    """With `find`, how often the page has that text."""
    outline: list[Heading] = field(default_factory=list)
    """With the view "outline", its headings."""
    links: list[PageLink] = field(default_factory=list)
    """With the view "links", its links."""


@dataclass(frozen=True, kw_only=True)
class _Common:
    """The fields that both reports have."""

    schema: int
    """The version of the report's layout."""
    status: Literal["ok", "error"]
    """Whether the search or the fetch did its job."""
    outcome: Outcome
    """How it ended."""
    exit_code: int
    """The code with which the `bl` command would exit."""
    partial: bool
    """Whether a source or a page failed although the whole did not."""
    elapsed_ms: int
    """The time that the whole took."""
    advice: str | None
    """What the caller should do, whenever nothing was found or read."""
    error: ErrorInfo | None
    """The cause, whenever the status is "error"."""
    warnings: list[SearchWarning]
    """What the caller should know even after a success."""
    _json: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The report as the command prints it.

        Example:
            print(json.dumps(report.to_dict()))
        """
        return dict(json.loads(self._json))


@dataclass(frozen=True, kw_only=True)
class Report(_Common):
    """A search's results, or the account of why there are none.

    Example:
        report = bl_search.search("tide tables")
        if report.outcome == "no_results":
            print(report.advice)
    """

    cached: bool
    """Whether the results came from the cache."""
    cache_age_s: int | None
    """The age of cached results, in seconds."""
    query: str
    """The query after normalising."""
    query_id: str
    """A short hash of `query`, the same in every run."""
    route: str
    """The kind of query that this was taken for when its sources were chosen, or "general"."""
    results: list[Result]
    """Best first. Empty unless the outcome is "results"."""
    source_debug: list[SourceDebug]
    """A row for each source that was asked or skipped."""
    queries: list[QueryOutcome] = field(default_factory=list)
    """With `also`, how each query ended."""


@dataclass(frozen=True, kw_only=True)
class FetchReport(_Common):
    """The pages of a fetch. Its outcome is "results" if any page was read, and otherwise the first page's.

    Example:
        for page in bl_search.fetch([first_url, second_url]).pages:
            print(page.url, page.outcome)
    """

    pages: list[Page]
    """One for each address, in the order given."""


# The fields that hold a list of objects, and the class of those objects.
_ITEM_CLASSES: dict[str, type] = {
    "warnings": SearchWarning,
    "results": Result,
    "source_debug": SourceDebug,
    "pages": Page,
    "ways": Way,
    "passages": Passage,
    "outline": Heading,
    "links": PageLink,
    "queries": QueryOutcome,
}


def read_report(text: str) -> Report:
    return _build(Report, json.loads(text) | {"_json": text})


def read_fetch_report(text: str) -> FetchReport:
    return _build(FetchReport, json.loads(text) | {"_json": text})


def _build(cls: type[_T], fields: dict[str, Any]) -> _T:
    """An unknown outcome is kept as it is. An unknown field is left to `to_dict()`."""
    known_names = _field_names(cls)
    arguments: dict[str, Any] = {}
    for name, value in fields.items():
        if name not in known_names:
            continue
        # A result's `queries` are strings, and a report's are objects.
        if name in _ITEM_CLASSES and all(isinstance(item, dict) for item in value):
            arguments[name] = [_build(_ITEM_CLASSES[name], item) for item in value]
        elif name == "error" and value is not None:
            arguments[name] = _build(ErrorInfo, value)
        else:
            arguments[name] = value
    return cls(**arguments)


def _field_names(cls: Any) -> set[str]:
    return {known.name for known in dataclasses.fields(cls)}
