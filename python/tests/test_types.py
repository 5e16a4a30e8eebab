"""What mypy makes of a user's program, and whether the types match the reports."""

import dataclasses
import json
import re
import subprocess
import sys
import typing
import urllib.request

import bl_search
import pytest
from bl_search._reading import read_report

# A line that mypy must reject ends with the code of its error.
PROGRAM = """\
from typing import Any

import bl_search
from bl_search import Client, Outcome, SearchError, SourceOutcome


async def main(options: dict[str, Any], client: Client, error: SearchError) -> None:
    report = bl_search.search("tide", max_results=3, since="week", site=["a.test"], timeout=5, no_cache=True)
    report = await client.asearch(query="tide", sites="a.test", lang=None, grace=0.5)
    report = bl_search.search("tide", **options)
    fetched = client.fetch(["http://a.test"], focus="tide", offset=10)
    fetched = await bl_search.afetch("http://a.test", **options)
    outcomes: list[Outcome] = [report.outcome, fetched.outcome, fetched.pages[0].outcome, error.outcome]
    of_source: SourceOutcome = report.source_debug[0].outcome
    as_text: str = report.outcome
    print(report.outcome == "no_results", of_source == "skipped")

    bl_search.search("tide", max_result=3)  # arg-type
    await client.asearch("tide", colour="red")  # arg-type
    bl_search.fetch("http://a.test", since="week")  # arg-type
    bl_search.search("tide", max_results="3")  # arg-type
    client.search("tide", format="json")  # arg-type
    client.search("tide", wait="never")  # arg-type
    print(report.outcome == "no_result")  # comparison-overlap
    print(fetched.pages[0].outcome == "skipped")  # comparison-overlap
    print(error.outcome == "time_out")  # comparison-overlap
"""


def test_mypy_rejects_the_mistakes_and_nothing_else(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "program.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    expected = []
    for number, line in enumerate(PROGRAM.splitlines(), start=1):
        if "  # " in line:
            expected.append((str(number), line.split("  # ")[1]))
    assert re.findall(r":(\d+): error: .*\[([\w-]+)\]$", output, re.MULTILINE) == expected, output


@pytest.fixture
def schemas(lab):
    """The server's OpenAPI schemas, which are derived from the Rust types."""
    with subprocess.Popen(["bl", "serve", "--listen", "127.0.0.1:0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = json.loads(server.stderr.readline())["address"]
            with urllib.request.urlopen(f"http://{address}/openapi.json", timeout=20) as reply:
                return json.load(reply)["components"]["schemas"]
        finally:
            server.kill()


def constants(schema, schemas):
    """The values of an enum's schema."""
    if "$ref" in schema:
        return constants(schemas[schema["$ref"].split("/")[-1]], schemas)
    if "const" in schema:
        return {schema["const"]}
    values = set(schema.get("enum", []))
    for variant in schema.get("oneOf", []) + schema.get("anyOf", []):
        values |= constants(variant, schemas)
    return values


@pytest.mark.parametrize("name", ["Outcome", "SourceOutcome"])
def test_the_outcomes_are_those_of_rust(schemas, name):
    assert set(typing.get_args(getattr(bl_search, name))) == constants(schemas[name], schemas)


@pytest.mark.parametrize(
    "name, rust_name",
    [
        ("Report", "Report"),
        ("FetchReport", "FetchReport"),
        ("VerifyReport", "VerifyReport"),
        ("Citation", "Citation"),
        ("Result", "SearchResult"),
        ("Page", "Page"),
        ("Way", "Way"),
        ("Passage", "Passage"),
        ("Heading", "Heading"),
        ("PageLink", "PageLink"),
        ("QueryOutcome", "QueryOutcome"),
        ("SourceDebug", "SourceDebug"),
        ("SearchWarning", "Warning"),
        ("ErrorInfo", "ErrorInfo"),
    ],
)
def test_the_fields_are_those_of_rust(schemas, name, rust_name):
    fields = {field.name for field in dataclasses.fields(getattr(bl_search, name))}
    assert fields - {"_json"} == set(schemas[rust_name]["properties"])


def test_a_later_versions_report_can_be_read(lab):
    later = bl_search.search("tide").to_dict()
    later["outcome"] = "something_new"
    later["source_debug"][0]["outcome"] = "something_else"
    later["new_field"] = 1
    later["results"][0]["new_field"] = 2
    report = read_report(bl_search.Report, json.dumps(later))
    assert report.outcome == "something_new"
    assert report.source_debug[0].outcome == "something_else"
    assert report.to_dict() == later
