"""One input has one meaning, whichever way it comes in."""

import json
import subprocess

import bl_search
import pytest

FLAGS = {"sites": "site"}


def bl(*args, stdin=None):
    return json.loads(subprocess.run(["bl", *args], input=stdin, capture_output=True, text=True, check=False).stdout)


def by_command(keyword, **options):
    return bl(
        "search", "web", "-q", keyword, *(f"--{FLAGS.get(k, k).replace('_', '-')}={v}" for k, v in options.items())
    )


def by_tool_call(**arguments):
    return bl("tool", "call", json.dumps(arguments))


def by_batch(**arguments):
    return bl("search", "batch", "-", stdin=json.dumps(arguments))


def by_mcp(**arguments):
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    params = {"_meta": meta, "name": "bl_search_web", "arguments": arguments}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    return bl("mcp", stdin=json.dumps(call))["result"]["structuredContent"]


def by_python(keyword, **options):
    try:
        return bl_search.search(keyword, **{FLAGS.get(k, k): v for k, v in options.items()}).to_dict()
    except bl_search.SearchError as error:
        return error.report.to_dict()


@pytest.mark.parametrize(
    "arguments, outcome",
    [
        ({"keyword": ' "潮汐"\ttables '}, "results"),
        ({"keyword": "null", "max_results": "2"}, "results"),
        ({"keyword": "tide " * 90, "max_results": 4.0, "since": "Week", "lang": "zh_TW"}, "results"),
        ({"keyword": "none"}, "no_results"),
        ({"keyword": "broken"}, "http_error"),
        ({"keyword": "tide", "sites": "b.test"}, "irrelevant"),
        ({"keyword": "\u200b"}, "invalid_request"),
        ({"keyword": "x" * 401}, "invalid_request"),
        ({"keyword": "tide", "max_results": 11}, "invalid_request"),
        ({"keyword": "tide", "max_results": True}, "invalid_request"),
        ({"keyword": "tide", "since": "decade"}, "invalid_request"),
        ({"keyword": "tide", "colour": 1}, "invalid_request"),
    ],
)
def test_every_entry_agrees(lab, arguments, outcome):
    found = []
    for entry in (by_command, by_tool_call, by_batch, by_mcp, by_python):
        lab.asked.clear()
        report = entry(**arguments)
        warnings = [warning["code"] for warning in report.get("warnings", [])]
        found.append((report["outcome"], [result["url"] for result in report["results"]], warnings, [*lab.asked]))
    assert found[0][0] == outcome and found == found[:1] * 5
