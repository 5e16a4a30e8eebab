"""The reports, with the JSON's own fields."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True, kw_only=True)
class ErrorInfo:
    message: str
    retryable: bool
    retry_after_s: int | None


@dataclass(frozen=True, kw_only=True)
class SearchWarning:
    code: str
    source: str | None
    message: str


@dataclass(frozen=True, kw_only=True)
class Result:
    title: str
    url: str
    snippet: str
    source: str
    sources: list[str]
    published_at: str | None
    score: float
    content: str | None = None
    content_outcome: str | None = None
    content_error: str | None = None
    content_truncated: bool = False


@dataclass(frozen=True, kw_only=True)
class SourceDebug:
    source: str
    outcome: str
    reason: str | None
    sent_query: str | None
    http_status: int | None
    remote_code: str | None
    attempts: int
    result_count: int
    dropped: int
    body_bytes: int
    text_chars: int
    elapsed_ms: int
    timeout_phase: str | None
    timings: dict[str, float | None]


@dataclass(frozen=True, kw_only=True)
class Page:
    url: str
    final_url: str | None
    outcome: str
    error: ErrorInfo | None
    title: str | None
    published_at: str | None
    content: str | None
    truncated: bool
    next_offset: int | None


@dataclass(frozen=True, kw_only=True)
class _Common:
    schema: int
    status: Literal["ok", "error"]
    outcome: str
    exit_code: int
    partial: bool
    elapsed_ms: int
    advice: str | None
    error: ErrorInfo | None
    warnings: list[SearchWarning]
    _json: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The report as the command prints it."""
        return dict(json.loads(self._json))


@dataclass(frozen=True, kw_only=True)
class Report(_Common):
    """A search's results, or the account of why there are none."""

    cached: bool
    cache_age_s: int | None
    query: str
    query_id: str
    route: str
    results: list[Result]
    source_debug: list[SourceDebug]


@dataclass(frozen=True, kw_only=True)
class FetchReport(_Common):
    """The pages that were asked for, in order."""

    pages: list[Page]


def _typed(fields: dict[str, Any]) -> dict[str, Any]:
    lists = {"warnings": SearchWarning, "results": Result, "source_debug": SourceDebug, "pages": Page}
    for name in lists.keys() & fields.keys():
        fields[name] = [lists[name](**_typed(item)) for item in fields[name]]
    if fields.get("error"):
        fields["error"] = ErrorInfo(**fields["error"])
    return fields


def read_report(text: str) -> Report:
    return Report(**_typed(json.loads(text)), _json=text)


def read_fetch_report(text: str) -> FetchReport:
    return FetchReport(**_typed(json.loads(text)), _json=text)
