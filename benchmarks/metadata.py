"""How often bl gives a page's headline, author and date, and how often it refuses a page that has a text.

FOLDER is dev/ of github.com/Murrough-Foley/web-content-extraction-benchmark, or tests/ of github.com/adbar/htmldate.
The rules were tuned on half of the sites of each, so only the other half is read.
"""

import gzip
import json
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import data
from lab import HTML, Lab, open_lab
from words import words

PAGES_A_PROCESS = 10
DAY = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass
class Labels:
    file: Path
    url: str
    date: str
    title: str = ""
    author: str = ""
    text: str = ""

    def html(self) -> bytes:
        stored = self.file.read_bytes()
        return gzip.decompress(stored) if self.file.suffix == ".gz" else stored

    def is_tuned_on(self) -> bool:
        host = (urlsplit(self.url).hostname or "").removeprefix("www.")
        return zlib.crc32(host.encode()) % 2 == 0


def of_wcxb(folder: Path) -> list[Labels]:
    pages = []
    for path in sorted(folder.glob("ground-truth/*.json")):
        entry = json.loads(path.read_bytes())
        truth = entry["ground_truth"]
        labels = [str(truth.get(name) or "") for name in ("publish_date", "title", "author", "main_content")]
        pages.append(Labels(folder / "html" / f"{path.stem}.html.gz", entry.get("url", ""), *labels))
    return pages


def of_media_cloud(folder: Path) -> list[Labels]:
    index = folder / "eval_mediacloud_2020.json"
    entries = json.loads(index.read_bytes()) if index.exists() else {}
    return [Labels(folder / "test_set" / entry["file"], url, str(entry["date"])) for url, entry in entries.items()]


def read(lab: Lab, pages: list[Labels]) -> list[Any]:
    urls = [lab.serve(f"/{number}/", HTML, page.html()) for number, page in enumerate(pages)]
    return list(lab.bl("fetch", *urls, "--timeout", "30", "--format", "json").report()["pages"])


def verdict(found: str | None, wanted: str) -> str:
    """Case and punctuation do not count."""
    if not found:
        return "none"
    return "right" if "".join(words(found)) == "".join(words(wanted)) else "wrong"


def show(name: str, verdicts: list[str]) -> None:
    if verdicts:
        shares = [f"{count / len(verdicts):.1%} {kind}" for kind, count in Counter(verdicts).most_common()]
        print(f"{name}, of {len(verdicts)}: {', '.join(shares)}")


def main() -> None:
    data_set = data.from_arguments(__doc__)
    labelled = of_wcxb(data_set.folder) + of_media_cloud(data_set.folder)
    pages = data_set.choose([page for page in labelled if page.file.exists() and not page.is_tuned_on()])
    readings = []
    with open_lab() as lab:
        for start in range(0, len(pages), PAGES_A_PROCESS):
            readings += read(lab, pages[start : start + PAGES_A_PROCESS])
    pairs = list(zip(pages, readings, strict=True))
    show("Titles", [verdict(found["title"], page.title) for page, found in pairs if page.title])
    show("Authors", [verdict(found.get("author"), page.author) for page, found in pairs if page.author])
    dated = [(found["published_at"] or "", page.date) for page, found in pairs if DAY.match(page.date)]
    show("Dates", [verdict(found[:10], wanted[:10]) for found, wanted in dated])
    show("Pages with a text", [found["cause"] or found["outcome"] for page, found in pairs if page.text])


if __name__ == "__main__":
    main()
