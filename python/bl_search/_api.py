# Generated from the table of options by crates/bl-request/tests/python.rs. Do not edit it; run
#     BL_GENERATE=1 cargo test -p bl-request --test python
"""The client's methods and the package's functions, with a keyword argument for each option."""

from collections.abc import Iterable, Sequence
from typing import Literal, NoReturn

from . import _client
from ._reports import FetchReport, Report


class Client(_client.BaseClient):
    """Searches and fetches with its own configuration file and keys.

    One client can serve many threads, tasks and forked children.

    Example:
        client = bl_search.Client(config="bl.toml", keys={"brave": key})
        report = client.search("tide tables")
    """

    def search(
        self,
        query: str,
        *,
        max_results: int | None = None,
        source: str | Sequence[str] | None = None,
        lang: str | None = None,
        region: str | None = None,
        category: str | None = None,
        since: str | None = None,
        until: str | None = None,
        site: str | Sequence[str] | None = None,
        sites: str | Sequence[str] | None = None,
        exclude_site: str | Sequence[str] | None = None,
        exclude_sites: str | Sequence[str] | None = None,
        wait: Literal["enough", "all"] | None = None,
        fetch: int | None = None,
        fanout: int | None = None,
        hedge_after: float | None = None,
        grace: float | None = None,
        format: Literal["markdown", "json", "brief"] | None = None,
        max_chars: int | None = None,
        also: str | Sequence[str] | None = None,
        no_cache: bool | None = None,
        render: bool | None = None,
        timeout: float | None = None,
        source_timeout: float | None = None,
        connect_timeout: float | None = None,
        read_timeout: float | None = None,
        retries: int | None = None,
        exit_codes: Literal["default", "by-layer", "grep"] | None = None,
        **other: NoReturn,
    ) -> Report:
        """Searches the web. Raises `SearchError` unless there are results, or evidence that there are none.

        An option that is `None` comes from the environment, the configuration or its default.

        Args:
            query: What to search for
            max_results: How many results: 1 to 10 [default: 5]
            source: Ask exactly these sources, all at once; repeat it or use commas
            lang: The language of the results, such as zh, zh-TW or en
            region: The country to search from, such as cn or us
            category: Ask this route's specialists too, whatever the query's words: code, papers, wiki, news, docs,
                price or general
            since: Only pages of the last day, week, month or year, or from a date such as 2026-01-31 on
            until: Only pages up to this date, such as 2026-01-31
            site: Only pages on this domain, or under this path of it; repeatable
            sites: Another name for `site`
            exclude_site: No pages on this domain, or under this path of it; repeatable
            exclude_sites: Another name for `exclude_site`
            wait: Return with enough results, or wait for all started sources: enough, all [default: enough]
            fetch: Also read the pages of this many first results: 0 to 10 [default: 0]
            fanout: How many general sources start at once: 1 to 20
            hedge_after: The time with no results after which the next source starts: 0 to 3600 seconds [default: 1.5]
            grace: The time that other sources get once there are enough results: 0 to 3600 seconds [default: 0.2]
            format: Changes nothing here, since only the command prints a report
            max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
                fetch (20000): 1 to 100000000
            also: One more query for a search, or address for a fetch, within the same budget; up to four times
            no_cache: Neither read nor fill the cache
            render: Open a page in your own browser, headless, if it is empty without its scripts
            timeout: The time for everything: 1 to 30 seconds [default: 10]
            source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
                3600 seconds [default: 8]
            connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
            read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
            retries: Retries for each source or page: 0 to 5 [default: 2]
            exit_codes: The table of exit codes: default, by-layer, grep [default: default]

        Example:
            report = client.search("tide tables", max_results=3)
        """
        return self._search(query, _client.given_options(locals(), "query"))

    async def asearch(
        self,
        query: str,
        *,
        max_results: int | None = None,
        source: str | Sequence[str] | None = None,
        lang: str | None = None,
        region: str | None = None,
        category: str | None = None,
        since: str | None = None,
        until: str | None = None,
        site: str | Sequence[str] | None = None,
        sites: str | Sequence[str] | None = None,
        exclude_site: str | Sequence[str] | None = None,
        exclude_sites: str | Sequence[str] | None = None,
        wait: Literal["enough", "all"] | None = None,
        fetch: int | None = None,
        fanout: int | None = None,
        hedge_after: float | None = None,
        grace: float | None = None,
        format: Literal["markdown", "json", "brief"] | None = None,
        max_chars: int | None = None,
        also: str | Sequence[str] | None = None,
        no_cache: bool | None = None,
        render: bool | None = None,
        timeout: float | None = None,
        source_timeout: float | None = None,
        connect_timeout: float | None = None,
        read_timeout: float | None = None,
        retries: int | None = None,
        exit_codes: Literal["default", "by-layer", "grep"] | None = None,
        **other: NoReturn,
    ) -> Report:
        """Searches the web. Raises `SearchError` unless there are results, or evidence that there are none.

        Cancelling the task cancels its requests.
        An option that is `None` comes from the environment, the configuration or its default.

        Args:
            query: What to search for
            max_results: How many results: 1 to 10 [default: 5]
            source: Ask exactly these sources, all at once; repeat it or use commas
            lang: The language of the results, such as zh, zh-TW or en
            region: The country to search from, such as cn or us
            category: Ask this route's specialists too, whatever the query's words: code, papers, wiki, news, docs,
                price or general
            since: Only pages of the last day, week, month or year, or from a date such as 2026-01-31 on
            until: Only pages up to this date, such as 2026-01-31
            site: Only pages on this domain, or under this path of it; repeatable
            sites: Another name for `site`
            exclude_site: No pages on this domain, or under this path of it; repeatable
            exclude_sites: Another name for `exclude_site`
            wait: Return with enough results, or wait for all started sources: enough, all [default: enough]
            fetch: Also read the pages of this many first results: 0 to 10 [default: 0]
            fanout: How many general sources start at once: 1 to 20
            hedge_after: The time with no results after which the next source starts: 0 to 3600 seconds [default: 1.5]
            grace: The time that other sources get once there are enough results: 0 to 3600 seconds [default: 0.2]
            format: Changes nothing here, since only the command prints a report
            max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
                fetch (20000): 1 to 100000000
            also: One more query for a search, or address for a fetch, within the same budget; up to four times
            no_cache: Neither read nor fill the cache
            render: Open a page in your own browser, headless, if it is empty without its scripts
            timeout: The time for everything: 1 to 30 seconds [default: 10]
            source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
                3600 seconds [default: 8]
            connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
            read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
            retries: Retries for each source or page: 0 to 5 [default: 2]
            exit_codes: The table of exit codes: default, by-layer, grep [default: default]

        Example:
            report = await client.asearch("tide tables", max_results=3)
        """
        return await self._asearch(query, _client.given_options(locals(), "query"))

    def fetch(
        self,
        urls: str | Iterable[str],
        *,
        focus: str | None = None,
        find: str | None = None,
        view: Literal["outline", "links", "section"] | None = None,
        offset: int | None = None,
        encoding: str | None = None,
        max_chars: int | None = None,
        also: str | Sequence[str] | None = None,
        no_cache: bool | None = None,
        render: bool | None = None,
        timeout: float | None = None,
        source_timeout: float | None = None,
        connect_timeout: float | None = None,
        read_timeout: float | None = None,
        retries: int | None = None,
        exit_codes: Literal["default", "by-layer", "grep"] | None = None,
        **other: NoReturn,
    ) -> FetchReport:
        """Reads the main text of pages as Markdown. Raises `SearchError` if none could be read.

        An option that is `None` comes from the environment, the configuration or its default.

        Args:
            urls: One address, or several
            focus: Spend the budget on the passages that best match this
            find: Give the passages that hold exactly this, whatever its case, spacing or markup
            view: Give the headings, the links, or the text from the address's #fragment on: outline, links, section
            offset: Begin at this character, as given by an earlier next_offset: 0 to 100000000 [default: 0]
            encoding: Read the text in this encoding, such as gbk, whatever the page declares
            max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
                fetch (20000): 1 to 100000000
            also: One more query for a search, or address for a fetch, within the same budget; up to four times
            no_cache: Neither read nor fill the cache
            render: Open a page in your own browser, headless, if it is empty without its scripts
            timeout: The time for everything: 1 to 30 seconds [default: 10]
            source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
                3600 seconds [default: 8]
            connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
            read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
            retries: Retries for each source or page: 0 to 5 [default: 2]
            exit_codes: The table of exit codes: default, by-layer, grep [default: default]

        Example:
            report = client.fetch("https://example.com/tides", max_chars=2000)
        """
        return self._fetch(urls, _client.given_options(locals(), "urls"))

    async def afetch(
        self,
        urls: str | Iterable[str],
        *,
        focus: str | None = None,
        find: str | None = None,
        view: Literal["outline", "links", "section"] | None = None,
        offset: int | None = None,
        encoding: str | None = None,
        max_chars: int | None = None,
        also: str | Sequence[str] | None = None,
        no_cache: bool | None = None,
        render: bool | None = None,
        timeout: float | None = None,
        source_timeout: float | None = None,
        connect_timeout: float | None = None,
        read_timeout: float | None = None,
        retries: int | None = None,
        exit_codes: Literal["default", "by-layer", "grep"] | None = None,
        **other: NoReturn,
    ) -> FetchReport:
        """Reads the main text of pages as Markdown. Raises `SearchError` if none could be read.

        Cancelling the task cancels its requests.
        An option that is `None` comes from the environment, the configuration or its default.

        Args:
            urls: One address, or several
            focus: Spend the budget on the passages that best match this
            find: Give the passages that hold exactly this, whatever its case, spacing or markup
            view: Give the headings, the links, or the text from the address's #fragment on: outline, links, section
            offset: Begin at this character, as given by an earlier next_offset: 0 to 100000000 [default: 0]
            encoding: Read the text in this encoding, such as gbk, whatever the page declares
            max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
                fetch (20000): 1 to 100000000
            also: One more query for a search, or address for a fetch, within the same budget; up to four times
            no_cache: Neither read nor fill the cache
            render: Open a page in your own browser, headless, if it is empty without its scripts
            timeout: The time for everything: 1 to 30 seconds [default: 10]
            source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
                3600 seconds [default: 8]
            connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
            read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
            retries: Retries for each source or page: 0 to 5 [default: 2]
            exit_codes: The table of exit codes: default, by-layer, grep [default: default]

        Example:
            report = await client.afetch("https://example.com/tides", max_chars=2000)
        """
        return await self._afetch(urls, _client.given_options(locals(), "urls"))


_shared = _client.SharedClient(Client)


def search(
    query: str,
    *,
    max_results: int | None = None,
    source: str | Sequence[str] | None = None,
    lang: str | None = None,
    region: str | None = None,
    category: str | None = None,
    since: str | None = None,
    until: str | None = None,
    site: str | Sequence[str] | None = None,
    sites: str | Sequence[str] | None = None,
    exclude_site: str | Sequence[str] | None = None,
    exclude_sites: str | Sequence[str] | None = None,
    wait: Literal["enough", "all"] | None = None,
    fetch: int | None = None,
    fanout: int | None = None,
    hedge_after: float | None = None,
    grace: float | None = None,
    format: Literal["markdown", "json", "brief"] | None = None,
    max_chars: int | None = None,
    also: str | Sequence[str] | None = None,
    no_cache: bool | None = None,
    render: bool | None = None,
    timeout: float | None = None,
    source_timeout: float | None = None,
    connect_timeout: float | None = None,
    read_timeout: float | None = None,
    retries: int | None = None,
    exit_codes: Literal["default", "by-layer", "grep"] | None = None,
    **other: NoReturn,
) -> Report:
    """Searches the web. Raises `SearchError` unless there are results, or evidence that there are none.

    An option that is `None` comes from the environment, the configuration or its default.

    Args:
        query: What to search for
        max_results: How many results: 1 to 10 [default: 5]
        source: Ask exactly these sources, all at once; repeat it or use commas
        lang: The language of the results, such as zh, zh-TW or en
        region: The country to search from, such as cn or us
        category: Ask this route's specialists too, whatever the query's words: code, papers, wiki, news, docs,
            price or general
        since: Only pages of the last day, week, month or year, or from a date such as 2026-01-31 on
        until: Only pages up to this date, such as 2026-01-31
        site: Only pages on this domain, or under this path of it; repeatable
        sites: Another name for `site`
        exclude_site: No pages on this domain, or under this path of it; repeatable
        exclude_sites: Another name for `exclude_site`
        wait: Return with enough results, or wait for all started sources: enough, all [default: enough]
        fetch: Also read the pages of this many first results: 0 to 10 [default: 0]
        fanout: How many general sources start at once: 1 to 20
        hedge_after: The time with no results after which the next source starts: 0 to 3600 seconds [default: 1.5]
        grace: The time that other sources get once there are enough results: 0 to 3600 seconds [default: 0.2]
        format: Changes nothing here, since only the command prints a report
        max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
            fetch (20000): 1 to 100000000
        also: One more query for a search, or address for a fetch, within the same budget; up to four times
        no_cache: Neither read nor fill the cache
        render: Open a page in your own browser, headless, if it is empty without its scripts
        timeout: The time for everything: 1 to 30 seconds [default: 10]
        source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
            3600 seconds [default: 8]
        connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
        read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
        retries: Retries for each source or page: 0 to 5 [default: 2]
        exit_codes: The table of exit codes: default, by-layer, grep [default: default]

    Example:
        report = bl_search.search("tide tables", max_results=3)
    """
    return _shared.client().search(query, **_client.given_options(locals(), "query"))


async def asearch(
    query: str,
    *,
    max_results: int | None = None,
    source: str | Sequence[str] | None = None,
    lang: str | None = None,
    region: str | None = None,
    category: str | None = None,
    since: str | None = None,
    until: str | None = None,
    site: str | Sequence[str] | None = None,
    sites: str | Sequence[str] | None = None,
    exclude_site: str | Sequence[str] | None = None,
    exclude_sites: str | Sequence[str] | None = None,
    wait: Literal["enough", "all"] | None = None,
    fetch: int | None = None,
    fanout: int | None = None,
    hedge_after: float | None = None,
    grace: float | None = None,
    format: Literal["markdown", "json", "brief"] | None = None,
    max_chars: int | None = None,
    also: str | Sequence[str] | None = None,
    no_cache: bool | None = None,
    render: bool | None = None,
    timeout: float | None = None,
    source_timeout: float | None = None,
    connect_timeout: float | None = None,
    read_timeout: float | None = None,
    retries: int | None = None,
    exit_codes: Literal["default", "by-layer", "grep"] | None = None,
    **other: NoReturn,
) -> Report:
    """Searches the web. Raises `SearchError` unless there are results, or evidence that there are none.

    Cancelling the task cancels its requests.
    An option that is `None` comes from the environment, the configuration or its default.

    Args:
        query: What to search for
        max_results: How many results: 1 to 10 [default: 5]
        source: Ask exactly these sources, all at once; repeat it or use commas
        lang: The language of the results, such as zh, zh-TW or en
        region: The country to search from, such as cn or us
        category: Ask this route's specialists too, whatever the query's words: code, papers, wiki, news, docs,
            price or general
        since: Only pages of the last day, week, month or year, or from a date such as 2026-01-31 on
        until: Only pages up to this date, such as 2026-01-31
        site: Only pages on this domain, or under this path of it; repeatable
        sites: Another name for `site`
        exclude_site: No pages on this domain, or under this path of it; repeatable
        exclude_sites: Another name for `exclude_site`
        wait: Return with enough results, or wait for all started sources: enough, all [default: enough]
        fetch: Also read the pages of this many first results: 0 to 10 [default: 0]
        fanout: How many general sources start at once: 1 to 20
        hedge_after: The time with no results after which the next source starts: 0 to 3600 seconds [default: 1.5]
        grace: The time that other sources get once there are enough results: 0 to 3600 seconds [default: 0.2]
        format: Changes nothing here, since only the command prints a report
        max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
            fetch (20000): 1 to 100000000
        also: One more query for a search, or address for a fetch, within the same budget; up to four times
        no_cache: Neither read nor fill the cache
        render: Open a page in your own browser, headless, if it is empty without its scripts
        timeout: The time for everything: 1 to 30 seconds [default: 10]
        source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
            3600 seconds [default: 8]
        connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
        read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
        retries: Retries for each source or page: 0 to 5 [default: 2]
        exit_codes: The table of exit codes: default, by-layer, grep [default: default]

    Example:
        report = await bl_search.asearch("tide tables", max_results=3)
    """
    return await _shared.client().asearch(query, **_client.given_options(locals(), "query"))


def fetch(
    urls: str | Iterable[str],
    *,
    focus: str | None = None,
    find: str | None = None,
    view: Literal["outline", "links", "section"] | None = None,
    offset: int | None = None,
    encoding: str | None = None,
    max_chars: int | None = None,
    also: str | Sequence[str] | None = None,
    no_cache: bool | None = None,
    render: bool | None = None,
    timeout: float | None = None,
    source_timeout: float | None = None,
    connect_timeout: float | None = None,
    read_timeout: float | None = None,
    retries: int | None = None,
    exit_codes: Literal["default", "by-layer", "grep"] | None = None,
    **other: NoReturn,
) -> FetchReport:
    """Reads the main text of pages as Markdown. Raises `SearchError` if none could be read.

    An option that is `None` comes from the environment, the configuration or its default.

    Args:
        urls: One address, or several
        focus: Spend the budget on the passages that best match this
        find: Give the passages that hold exactly this, whatever its case, spacing or markup
        view: Give the headings, the links, or the text from the address's #fragment on: outline, links, section
        offset: Begin at this character, as given by an earlier next_offset: 0 to 100000000 [default: 0]
        encoding: Read the text in this encoding, such as gbk, whatever the page declares
        max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
            fetch (20000): 1 to 100000000
        also: One more query for a search, or address for a fetch, within the same budget; up to four times
        no_cache: Neither read nor fill the cache
        render: Open a page in your own browser, headless, if it is empty without its scripts
        timeout: The time for everything: 1 to 30 seconds [default: 10]
        source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
            3600 seconds [default: 8]
        connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
        read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
        retries: Retries for each source or page: 0 to 5 [default: 2]
        exit_codes: The table of exit codes: default, by-layer, grep [default: default]

    Example:
        report = bl_search.fetch("https://example.com/tides", max_chars=2000)
    """
    return _shared.client().fetch(urls, **_client.given_options(locals(), "urls"))


async def afetch(
    urls: str | Iterable[str],
    *,
    focus: str | None = None,
    find: str | None = None,
    view: Literal["outline", "links", "section"] | None = None,
    offset: int | None = None,
    encoding: str | None = None,
    max_chars: int | None = None,
    also: str | Sequence[str] | None = None,
    no_cache: bool | None = None,
    render: bool | None = None,
    timeout: float | None = None,
    source_timeout: float | None = None,
    connect_timeout: float | None = None,
    read_timeout: float | None = None,
    retries: int | None = None,
    exit_codes: Literal["default", "by-layer", "grep"] | None = None,
    **other: NoReturn,
) -> FetchReport:
    """Reads the main text of pages as Markdown. Raises `SearchError` if none could be read.

    Cancelling the task cancels its requests.
    An option that is `None` comes from the environment, the configuration or its default.

    Args:
        urls: One address, or several
        focus: Spend the budget on the passages that best match this
        find: Give the passages that hold exactly this, whatever its case, spacing or markup
        view: Give the headings, the links, or the text from the address's #fragment on: outline, links, section
        offset: Begin at this character, as given by an earlier next_offset: 0 to 100000000 [default: 0]
        encoding: Read the text in this encoding, such as gbk, whatever the page declares
        max_chars: A budget of characters: for all of a search's text (none unless given), or for each page of a
            fetch (20000): 1 to 100000000
        also: One more query for a search, or address for a fetch, within the same budget; up to four times
        no_cache: Neither read nor fill the cache
        render: Open a page in your own browser, headless, if it is empty without its scripts
        timeout: The time for everything: 1 to 30 seconds [default: 10]
        source_timeout: The time for one source with its retries; for a page, only if it is given: above 0 and up to
            3600 seconds [default: 8]
        connect_timeout: The time for one connection: above 0 and up to 3600 seconds [default: 3]
        read_timeout: The longest silence within a reply: above 0 and up to 3600 seconds [default: 5]
        retries: Retries for each source or page: 0 to 5 [default: 2]
        exit_codes: The table of exit codes: default, by-layer, grep [default: default]

    Example:
        report = await bl_search.afetch("https://example.com/tides", max_chars=2000)
    """
    return await _shared.client().afetch(urls, **_client.given_options(locals(), "urls"))
