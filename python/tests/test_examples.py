import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)


@pytest.fixture
def model(lab, monkeypatch):
    for name, value in {"MODEL_URL": lab.url, "MODEL": "scripted", "MODEL_KEY": "none"}.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("question, status", [("tide", "ok"), ("none", "ok"), ("broken", "error")])
def test_the_model_hears_of_every_outcome(lab, model, question, status):
    assert json.loads(run(sys.executable, "examples/agent_loop.py", question).stdout)["status"] == status
    assert lab.asked == [(question, None)]


@pytest.mark.parametrize("words, printed", [("prints the times", "It "), ("prints the tides", "bad_citation")])
def test_a_misquotation_goes_back_to_the_model(lab, model, words, printed):
    assert printed in run(sys.executable, "examples/agent_loop.py", f'It "{words}" ({lab.url}/page).').stdout


def test_the_executor_reports_a_command_that_cannot_run(lab, monkeypatch):
    monkeypatch.setenv("PATH", "")
    reply = json.loads(run(sys.executable, "examples/executor.py", "bl_search_web", "{}").stdout)
    assert reply["status"] == "error" and "could not be run" in reply["advice"]


@pytest.mark.parametrize("query, code, requests", [("busy", 0, 2), ("broken", 8, 1), ("none", 4, 1)])
def test_the_script_retries_only_what_may_pass(lab, query, code, requests):
    assert (run("examples/search-with-retries.sh", query).returncode, len(lab.asked)) == (code, requests)


def test_the_rust_program(lab):
    """`cargo test` has built it."""
    program = ROOT / "target/debug/examples/search"
    assert run(program, "tide").stdout.splitlines() == [f"https://a.test/{n} tide" for n in range(3)]
    assert run(program, "broken").returncode == 8
