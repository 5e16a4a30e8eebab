"""How well bl and trafilatura find a page's main text.

FOLDER is dev/ of github.com/Murrough-Foley/web-content-extraction-benchmark. bl's model learned from those pages, so take
only the CPU time and the silent losses from here. scripts/train gives the F1 on sites that took no part.
"""

import time
from dataclasses import dataclass
from statistics import mean

import trafilatura

import data
from data import LabelledPage
from lab import HTML, WHOLE_TEXT, Lab, open_lab
from words import Score, markdown_words, score, words

PAGES_A_PROCESS = 10


@dataclass
class Reading:
    score: Score
    cpu_ms: float
    # By a failure or a warning, or by giving no text.
    admits_loss: bool


def read_with_bl(lab: Lab, pages: list[LabelledPage]) -> list[Reading]:
    urls = [lab.serve(f"/{number}/", HTML, page.html()) for number, page in enumerate(pages)]
    run = lab.bl("fetch", *urls, *WHOLE_TEXT, "--format", "json")
    report = run.report()
    readings = []
    for page, read in zip(pages, report["pages"], strict=True):
        found = markdown_words(read["content"] or "")
        is_warned_of = any(read["url"] in warning["message"] for warning in report["warnings"])
        admits_loss = is_warned_of or read["outcome"] != "results"
        readings.append(Reading(score(found, words(page.main_text)), run.cpu_ms / len(pages), admits_loss))
    return readings


def read_with_trafilatura(page: LabelledPage) -> Reading:
    html = page.html()
    started = time.process_time()
    text = trafilatura.extract(html) or ""
    cpu_ms = 1000 * (time.process_time() - started)
    return Reading(score(words(text), words(page.main_text)), cpu_ms, admits_loss=not text)


def show(name: str, readings: list[Reading]) -> None:
    f1 = mean(reading.score.f1 for reading in readings)
    halved = [reading for reading in readings if reading.score.recall < 0.5]
    silent = [reading for reading in halved if not reading.admits_loss]
    cpu_ms = mean(reading.cpu_ms for reading in readings)
    print(
        f"{name}: F1 {f1:.3f}; {len(halved) / len(readings):.1%} of pages lose over half, "
        f"{len(silent) / len(readings):.1%} in silence; {cpu_ms:.0f} ms of CPU a page"
    )


def main() -> None:
    data_set = data.from_arguments(__doc__)
    pages = data_set.choose(data.wcxb_pages(data_set.folder))
    print(f"{len(pages)} pages")
    readings = []
    with open_lab() as lab:
        for start in range(0, len(pages), PAGES_A_PROCESS):
            readings += read_with_bl(lab, pages[start : start + PAGES_A_PROCESS])
    show("bl", readings)
    show("trafilatura", [read_with_trafilatura(page) for page in pages])


if __name__ == "__main__":
    main()
