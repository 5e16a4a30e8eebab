"""Web search for agents and scripts: results, or an exact account of why there are none.

`search` finds pages and `fetch` reads them; `asearch` and `afetch` are their async forms. A `Client` has the same four,
with its own configuration file and keys.

A failure raises `SearchError`. A search that finds nothing does not: its report's outcome is `no_results`.

Example:
    report = bl_search.search("tide tables", max_results=3)
    for result in report.results:
        print(result.title, result.url)
"""

from typing import TYPE_CHECKING

from ._native import VERSION as __version__

if TYPE_CHECKING:
    from ._api import Client, afetch, asearch, fetch, search
    from ._client import SearchError
    from ._reports import (
        ErrorInfo,
        FetchReport,
        Heading,
        Outcome,
        Page,
        PageLink,
        Passage,
        QueryOutcome,
        Report,
        Result,
        SearchWarning,
        SourceDebug,
        SourceOutcome,
        Way,
    )
else:

    def __getattr__(name: str) -> object:
        """Loads the rest on first use, as `json` and `dataclasses` take longer to import than a search to run."""
        if name in __all__:
            from . import _api, _client, _reports

            for module in (_api, _client, _reports):
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Client",
    "ErrorInfo",
    "FetchReport",
    "Heading",
    "Outcome",
    "Page",
    "PageLink",
    "Passage",
    "QueryOutcome",
    "Report",
    "Result",
    "SearchError",
    "SearchWarning",
    "SourceDebug",
    "SourceOutcome",
    "Way",
    "__version__",
    "afetch",
    "asearch",
    "fetch",
    "search",
]
