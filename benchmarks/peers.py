"""One search and a batch, beside curl's bare fetch and ddgs, on a constructed page in DuckDuckGo's layout."""

import argparse
import json
import ssl
import sys
from pathlib import Path
from statistics import median

import trustme

from lab import HTML, Lab, Run, open_lab

HOST = "html.duckduckgo.com"
QUERY = "tide tables"
ROWS = 10
ROUNDS = 15
SYSTEM_AUTHORITIES = Path("/etc/ssl/certs/ca-certificates.crt")
CONFIGURATION = """
[search]
sources = ["duckduckgo"]
[source.duckduckgo]
rate = 0
concurrency = 8
"""
DDGS_PROGRAM = f"""
import os, sys, ddgs
engine = ddgs.DDGS(os.environ["HTTPS_PROXY"], verify=os.environ["SSL_CERT_FILE"])
for query in sys.argv[1:]:
    assert len(engine.text(query, backend="duckduckgo")) == {ROWS}
"""
ROW = """
<div class="result results_links web-result">
  <div class="links_main result__body">
    <h2 class="result__title"><a rel="nofollow" class="result__a" href="{link}">Tide tables for {host}</a></h2>
    <div class="result__extras">
      <div class="result__extras__url">
        <span class="result__icon">
          <a rel="nofollow" href="{link}"><img width="16" height="16" alt="" src="/icons/{host}.ico"></a>
        </span>
        <a class="result__url" href="{link}">{host}</a>
      </div>
    </div>
    <a class="result__snippet" href="{link}">The <b>tide</b> <b>tables</b> of {host} give the time and height of high
      and low water for each day of the year. Pilots read the <b>tables</b> every morning, as a ship can cross the bar
      only near the top of the <b>tide</b>.</a>
    <div class="clear"></div>
  </div>
</div>
"""


def result_page() -> bytes:
    """It has about the size and the number of elements of a real one."""
    rows = ""
    for number in range(ROWS):
        host = f"harbour{number}.example"
        link = f"//duckduckgo.com/l/?uddg=https%3A%2F%2F{host}%2Ftides&amp;rut={number:064}"
        rows += ROW.format(host=host, link=link)
    regions = "".join(f'<option value="r{number}">Region {number}</option>\n' for number in range(140))
    form = f'<form><input name="q" value="{QUERY}"><select name="kl">{regions}</select></form>'
    page = f'<!doctype html><html><title>{QUERY}</title><body>{form}<div id="links">{rows}</div></body></html>'
    # A real one is deeply indented, and a parser must read that too.
    return page.replace("\n", "\n" + 30 * " ").encode()


def play_the_engine(lab: Lab) -> None:
    authority = trustme.CA()
    lab.server.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(HOST).configure_cert(lab.server.tls)
    lab.serve("/html/", HTML, result_page())
    # Loading the system's authorities is a large part of a real start.
    trusted = lab.folder / "authorities.pem"
    trusted.write_bytes(SYSTEM_AUTHORITIES.read_bytes() + authority.cert_pem.bytes())
    lab.environment |= {"HTTPS_PROXY": lab.server.url, "SSL_CERT_FILE": str(trusted)}
    lab.configure(CONFIGURATION)


def succeeded(run: Run) -> Run:
    if run.code != 0:
        sys.exit(f"A program ended with {run.code}: {run.errors}")
    return run


def ddgs(lab: Lab, queries: list[str]) -> Run:
    return succeeded(lab.run(sys.executable, "-c", DDGS_PROGRAM, *queries))


def one_search(lab: Lab) -> None:
    runs: dict[str, list[Run]] = {"bl": [], "curl": [], "ddgs": []}
    # They take turns, so that a busy moment slows all three.
    for _ in range(ROUNDS):
        runs["bl"].append(succeeded(lab.bl("search", "web", QUERY, "--no-cache", "--format", "json")))
        runs["curl"].append(succeeded(lab.run("curl", "--fail", "--no-progress-meter", f"https://{HOST}/html/")))
        runs["ddgs"].append(ddgs(lab, [QUERY]))
    if warnings := runs["bl"][0].report()["warnings"]:
        sys.exit(f"bl did not read the page as it reads a real one: {warnings}")
    for name, own in runs.items():
        wall_ms = median(run.wall_ms for run in own)
        peak_mib = median(run.peak_mib for run in own)
        print(f"One search, {name}: {wall_ms:.0f} ms, {peak_mib:.0f} MiB")


def batch(lab: Lab, count: int) -> None:
    # The queries differ, so that the cache answers none.
    queries = [f"{QUERY} -word{number}" for number in range(count)]
    file = lab.folder / "queries.txt"
    file.write_text("\n".join(queries), "utf-8")
    run = succeeded(lab.bl("search", "batch", file))
    if [json.loads(line)["outcome"] for line in run.output.splitlines()] != ["results"] * count:
        sys.exit("bl did not give results for every query")
    ours = run.cpu_ms / count
    # Python's start is not charged to its queries.
    theirs = (ddgs(lab, [QUERY, *queries]).cpu_ms - ddgs(lab, [QUERY]).cpu_ms) / count
    print(f"CPU a query in a batch of {count}: bl {ours:.2f} ms, ddgs {theirs:.2f} ms, a ratio of {ours / theirs:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch", type=int, default=5000, metavar="N", help="the number of queries in the batch")
    count = parser.parse_args().batch
    if count < 1:
        parser.error("--batch takes a number from 1 up")
    with open_lab() as lab:
        play_the_engine(lab)
        one_search(lab)
        batch(lab, count)


if __name__ == "__main__":
    main()
