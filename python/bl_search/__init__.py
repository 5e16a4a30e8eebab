"""Web search for agents and scripts: results, or an exact account of why there are none.

A failure raises `SearchError`. A search that finds nothing does not: its report's outcome is `no_results`.
"""

from ._client import Client, SearchError, afetch, asearch, fetch, search
from ._native import VERSION as __version__
from ._reports import ErrorInfo, FetchReport, Page, Report, Result, SearchWarning, SourceDebug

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
