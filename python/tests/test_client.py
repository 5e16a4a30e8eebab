import asyncio
import json
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import bl_search
import pytest


def test_a_report_is_typed_and_has_the_jsons_fields(lab):
    report = bl_search.search("潮汐", max_results=2, site=["a.test", "b.test"], since=None, no_cache=True)
    assert [result.url for result in report.results] == ["https://a.test/0", "https://a.test/1"]
    assert (report.warnings[0].code, report.source_debug[0].sent_query) == ("filter_not_applied", "潮汐")
    assert all(hasattr(report, name) for name in report.to_dict())
    assert bl_search.search("none").outcome == "no_results"


def test_a_failure_raises_with_its_report(lab):
    with pytest.raises(bl_search.SearchError, match="http_error: a: HTTP 500") as raised:
        bl_search.search("broken")
    assert raised.value.outcome == raised.value.report.outcome == "http_error"
    with pytest.raises(bl_search.SearchError, match="UTF-8"):
        bl_search.search("\udcd6")
    with pytest.raises(bl_search.SearchError, match="missing.toml"):
        bl_search.Client(config="missing.toml")
    with pytest.raises(TypeError):
        bl_search.search(None)


def test_fetch(lab):
    page = bl_search.fetch(lab.url + "/page", max_chars=50).pages[0]
    assert (page.title, page.truncated, page.content[:11]) == ("Harbour", True, "The harbour")
    with pytest.raises(bl_search.SearchError) as raised:
        asyncio.run(bl_search.afetch(["nonsense"]))
    assert raised.value.report.pages[0].error.retryable is False


def test_passages_and_several_queries(lab):
    page = bl_search.fetch(lab.url + "/page", find="HIGH and low").pages[0]
    assert (page.matches, page.passages[0].offset) == (5, 0)
    assert bl_search.fetch(lab.url + "/page", find="kiln").outcome == "no_results"
    report = bl_search.search("tide", also=["Ebb, flood", "broken"])
    assert [one.outcome for one in report.queries] == ["results", "results", "http_error"]
    assert report.results[0].queries == ["tide", "Ebb, flood"]


def test_a_document_that_ends_its_reader_leaves_the_program(lab):
    with pytest.raises(bl_search.SearchError) as raised:
        bl_search.fetch(lab.url + "/chained")
    page = raised.value.report.pages[0]
    assert (page.cause, [way.via for way in page.ways]) == ("damaged", ["page"])


def test_keys_are_given_by_source(lab):
    lab.config.write_text(lab.config.read_text() + 'key_env = "A_KEY"\nheaders.X-Key = "{key}"')
    bl_search.Client(config=lab.config, keys={"a": "CANARY"}).search("tide")
    assert lab.asked == [("tide", "CANARY")]
    for name in ("nowhere", "bing"):
        with pytest.raises(bl_search.SearchError, match=name):
            bl_search.Client(keys={name: "CANARY"})


def test_threads_and_tasks_wait_together(lab):
    """The source answers only once four requests are in."""

    async def four():
        return await asyncio.gather(*(bl_search.asearch("together") for _ in range(4)))

    with ThreadPoolExecutor(4) as pool:
        reports = [*pool.map(bl_search.Client().search, ["together"] * 4), *asyncio.run(four())]
    assert [report.outcome for report in reports] == ["results"] * 8


def test_cancelling_a_task_drops_its_request(lab):
    async def cancel():
        task = asyncio.create_task(bl_search.asearch("hang"))
        await asyncio.to_thread(lab.wait_for_a_request)
        task.cancel()
        assert await asyncio.to_thread(lab.hung_up.wait, 15)

    asyncio.run(cancel())


def test_ctrl_c_interrupts_a_search(lab):
    program = (
        "import bl_search, signal; signal.signal(signal.SIGINT, signal.default_int_handler); bl_search.search('hang')"
    )
    child = subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True)
    lab.wait_for_a_request()
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=15)[1].endswith("KeyboardInterrupt\n")


def test_a_forked_child_searches_and_shares_the_state(lab):
    bl_search.search("before")
    with multiprocessing.get_context("fork").Pool(2) as pool:
        reports = pool.map_async(bl_search.search, ["tide"] * 4).get(20)
        with pytest.raises(bl_search.SearchError, match="http_error"):
            pool.apply_async(bl_search.search, ["broken"]).get(20)
    assert not any(report.warnings for report in [*reports, bl_search.search("after")])
    assert json.loads(subprocess.check_output(["bl", "stats", "--json"]))["searches"] == 7


def test_a_draft_is_verified(lab):
    assert bl_search.verify(f'It "prints the times" ({lab.url}/page).').citations[0].verdict == "found"
    with pytest.raises(bl_search.SearchError, match="bad_citation") as raised:
        bl_search.verify(f'It "prints the tides" ({lab.url}/page).')
    assert "prints the times" in raised.value.report.citations[0].nearest.text
