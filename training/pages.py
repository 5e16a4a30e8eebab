"""The labelled pages: those of WCXB, and some of Debian's manuals, whose markup says where their text is."""

import gzip
import json
import random
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import lxml.html

# By its folder under usr/share/doc, where each manual has its text.
MANUALS = {
    "apache2-doc/manual/en": '//div[@id="preamble" or contains(@class, "section") or starts-with(@id, "directive-")]',
    "debian-handbook/html/zh-CN": '/html/body/div[not(@id="banner")]',
    "git-doc": '//div[@id="header" or @id="content"]',
    "nodejs/api": '//div[@id="apicontent"]',
    "postgresql-doc-15/html": '/html/body/div[not(starts-with(@class, "nav"))]',
    "python-django-doc/html": '//div[@id="yui-main"]',
    "python3.11/html": '//div[@role="main"]',
    "sqlite3": '/html/body/*[not(@class="nosearch")]',
}
PAGES_A_MANUAL = 25
CONTENTS_A_MANUAL = 10
FILES_SEARCHED = 200
MAX_MANUAL_BYTES = 200_000
BLOCK_TAGS = ("p", "div", "ul", "li", "td", "th", "dt", "dd", "pre", "br", "h1", "h2", "h3", "h4", "h5", "h6")


@dataclass
class Page:
    name: str
    site: str
    kind: str
    file: Path
    main_text: str

    def html(self) -> bytes:
        data = self.file.read_bytes()
        return gzip.decompress(data) if self.file.suffix == ".gz" else data


def of_wcxb(folder: Path) -> list[Page]:
    pages = []
    for path in sorted(folder.glob("ground-truth/*.json")):
        label = json.loads(path.read_bytes())
        site = (urlsplit(label.get("url") or "").hostname or path.stem).removeprefix("www.")
        kind = label.get("_internal", {}).get("page_type", {}).get("primary", "article")
        if main_text := label["ground_truth"].get("main_content"):
            pages.append(Page(path.stem, site, kind, folder / "html" / f"{path.stem}.html.gz", main_text))
    return pages


def of_manuals(folder: Path) -> list[Page]:
    pages = []
    for manual, place in MANUALS.items():
        files = [file for file in sorted((folder / manual).rglob("*.html")) if not file.is_symlink()]
        files = [file for file in files if file.stat().st_size <= MAX_MANUAL_BYTES]
        if len(files) < PAGES_A_MANUAL:
            raise SystemExit(f"{folder / manual} lacks its manual")
        random.Random(1).shuffle(files)
        # WCXB has few pages whose text is a list of contents.
        by_links = sorted(files[PAGES_A_MANUAL:FILES_SEARCHED], key=lambda file: -share_of_links(place, file))
        for file in files[:PAGES_A_MANUAL] + by_links[:CONTENTS_A_MANUAL]:
            if main_text := text_at(place, file):
                pages.append(Page(file.name, manual, "manual", file, main_text))
    return pages


def share_of_links(place: str, file: Path) -> float:
    parts = lxml.html.fromstring(file.read_bytes()).xpath(place)
    in_links = sum(len(link.text_content()) for part in parts for link in part.iter("a"))
    return in_links / (1 + sum(len(part.text_content()) for part in parts))


def text_at(place: str, file: Path) -> str:
    root = lxml.html.fromstring(file.read_bytes())
    for element in root.xpath("//script | //style"):
        element.drop_tree()
    for element in root.iter(*BLOCK_TAGS):
        element.text = "\n" + (element.text or "")
        element.tail = "\n" + (element.tail or "")
    return "\n".join(element.text_content() for element in root.xpath(place)).strip()
