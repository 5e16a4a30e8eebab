"""The client, and the functions that use a shared one."""

import json
import os
import queue
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from . import _native
from ._reports import FetchReport, Report, read_fetch_report, read_report

Option = str | float | bool | Sequence[str] | None
_R = TypeVar("_R", Report, FetchReport)


class SearchError(Exception):
    """A search or a fetch that failed. It says nothing of whether results exist."""

    def __init__(self, report: Report | FetchReport) -> None:
        super().__init__(report)
        self.report = report
        self.outcome = report.outcome

    def __str__(self) -> str:
        return f"{self.outcome}: {self.report.error and self.report.error.message}"


class Client:
    """Searches as the `bl` command does. One client can serve many threads, tasks and forked children.

    `config` replaces the usual configuration file, and `keys` maps a source's name to its key.
    Options are the command's flags in snake case.
    """

    def __init__(self, config: str | os.PathLike[str] | None = None, keys: Mapping[str, str] | None = None) -> None:
        self._native = _native.Client(config, dict(keys or {}))
        if refusal := self._native.refusal():
            raise SearchError(read_report(refusal))
        _clients.add(self)

    def search(self, query: str, **options: Option) -> Report:
        return _unless_failed(read_report(self._run(False, _request([query], options))))

    async def asearch(self, query: str, **options: Option) -> Report:
        return _unless_failed(read_report(await self._arun(False, _request([query], options))))

    def fetch(self, urls: str | Iterable[str], **options: Option) -> FetchReport:
        return _unless_failed(read_fetch_report(self._run(True, _request(urls, options))))

    async def afetch(self, urls: str | Iterable[str], **options: Option) -> FetchReport:
        return _unless_failed(read_fetch_report(await self._arun(True, _request(urls, options))))

    def _run(self, is_fetch: bool, request: str) -> str:
        reports: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        task = self._native.start(is_fetch, request, reports.put)
        try:
            while True:
                try:
                    # Ctrl-C may reach another thread, and is then seen only between waits.
                    return _delivered(reports.get(timeout=0.05))
                except queue.Empty:
                    pass
        finally:
            task.cancel()

    async def _arun(self, is_fetch: bool, request: str) -> str:
        import asyncio  # It would double the time that importing this package takes.

        loop = asyncio.get_running_loop()
        report: asyncio.Future[str | None] = loop.create_future()

        def settle(text: str | None) -> None:
            if not report.done():
                report.set_result(text)

        def deliver(text: str | None) -> None:
            try:
                loop.call_soon_threadsafe(settle, text)
            except RuntimeError:
                pass  # The loop has closed, so nothing waits.

        task = self._native.start(is_fetch, request, deliver)
        try:
            return _delivered(await report)
        finally:
            task.cancel()


def _request(subjects: str | Iterable[str], options: Mapping[str, Option]) -> str:
    subjects = [subjects] if isinstance(subjects, str) else list(subjects)
    if not all(isinstance(subject, str) for subject in subjects):
        raise TypeError("a query or an address must be a str")
    lists = {name: value if isinstance(value, list | tuple | set) else [value] for name, value in options.items()}
    pairs = [(name, str(value)) for name, values in lists.items() for value in values if value is not None]
    return json.dumps([subjects, pairs])


def _delivered(text: str | None) -> str:
    if text is None:
        raise RuntimeError("bl failed before it could make a report")
    return text


def _unless_failed(report: _R) -> _R:
    if report.error:
        raise SearchError(report)
    return report


_clients: weakref.WeakSet[Client] = weakref.WeakSet()
_shared: tuple[dict[str, str], Client] | None = None


def _shared_client() -> Client:
    """Made again when the environment changes, so that a key set after a failure counts."""
    global _shared
    environment = dict(os.environ)
    if _shared is None or _shared[0] != environment:
        _shared = environment, Client()
    return _shared[1]


def _before_fork() -> None:
    for client in list(_clients):
        client._native.close_state_file()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork)


def search(query: str, **options: Option) -> Report:
    """Searches the web. Raises `SearchError` unless there are results, or evidence that there are none."""
    return _shared_client().search(query, **options)


async def asearch(query: str, **options: Option) -> Report:
    """As `search`. Cancelling the task cancels its requests."""
    return await _shared_client().asearch(query, **options)


def fetch(urls: str | Iterable[str], **options: Option) -> FetchReport:
    """Reads the main text of pages. Raises `SearchError` if none could be read."""
    return _shared_client().fetch(urls, **options)


async def afetch(urls: str | Iterable[str], **options: Option) -> FetchReport:
    """As `fetch`. Cancelling the task cancels its requests."""
    return await _shared_client().afetch(urls, **options)
