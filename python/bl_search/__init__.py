"""Web search for agents and scripts: results, or an exact account of why there are none.

A failure raises `SearchError`. A search that finds nothing does not: its report's outcome is `no_results`.
"""

from typing import TYPE_CHECKING

from ._native import VERSION as __version__

if TYPE_CHECKING:
    from ._client import Client, SearchError, afetch, asearch, fetch, search
    from ._reports import ErrorInfo, FetchReport, Page, Report, Result, SearchWarning, SourceDebug
else:

    def __getattr__(name: str) -> object:
        """Loads the rest on first use, as `json` and `dataclasses` take longer to import than a search to run."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _client, _reports

        return getattr(_client, name, None) or getattr(_reports, name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Client",
    "ErrorInfo",
    "FetchReport",
    "Page",
    "Report",
    "Result",
    "SearchError",
    "SearchWarning",
    "SourceDebug",
    "__version__",
    "afetch",
    "asearch",
    "fetch",
    "search",
]
