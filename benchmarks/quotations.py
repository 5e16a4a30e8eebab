"""Whether bl verify and bl fetch --find confirm true quotations of real pages, and no altered ones.

FOLDER is dev/ in a clone of github.com/Murrough-Foley/web-content-extraction-benchmark.
"""

import html
import json
import random
import re
import sys
from collections import Counter
from dataclasses import dataclass, field

import data
from lab import HTML, Lab, open_lab
from words import words

SENTENCES_A_PAGE = 3
# It has no brackets or quotation marks, which a writer would have to change.
SENTENCE = re.compile(r"(?:^|(?<=\. ))[A-Z](?:[\w ,;:'’%$()/–—-]|\.(?=\d)){50,200}(?=\.(?!\w))", re.MULTILINE)
UNSEEN = re.compile(r"<(script|style|noscript|template|head)\b.*?</\1>|<!--.*?-->|<[^>]*>", re.DOTALL | re.IGNORECASE)


@dataclass
class Counts:
    true: Counter[str] = field(default_factory=Counter)
    altered: Counter[str] = field(default_factory=Counter)
    finds: Counter[str] = field(default_factory=Counter)


def letters(text: str) -> str:
    return "".join(words(text))


def alterations(sentence: str) -> list[str]:
    """Small changes that the eye would pass over: a word put in, one left out, two swapped, and another digit."""
    parts = sentence.split(" ")
    middle = len(parts) // 2
    changed = [
        [*parts[:middle], "not", *parts[middle:]],
        [*parts[:middle], *parts[middle + 1 :]],
        [*parts[: middle - 1], parts[middle], parts[middle - 1], *parts[middle + 1 :]],
    ]
    other_digit = re.sub(r"\d", lambda digit: str((int(digit[0]) + 1) % 10), sentence, count=1)
    return [*(" ".join(one) for one in changed), other_digit]


def verdicts(lab: Lab, url: str, quotations: list[str]) -> list[str]:
    draft = lab.folder / "draft.md"
    draft.write_text("".join(f"- It says “{text}” ([source]({url})).\n" for text in quotations), "utf-8")
    run = lab.bl("verify", draft, "--timeout", "30")
    citations = json.loads(run.output)["citations"]
    if len(citations) != len(quotations):
        sys.exit(f"bl gave {len(citations)} verdicts on {len(quotations)} citations: {run.errors}")
    return [citation["verdict"] for citation in citations]


def measure(lab: Lab, page: data.LabelledPage, counts: Counts) -> None:
    """A sentence is true if the labelled text has it, and the page's markup has its letters in a row."""
    markup = page.html()
    on_page = letters(html.unescape(UNSEEN.sub("", markup.decode(errors="replace"))))
    true = [sentence for sentence in SENTENCE.findall(page.main_text) if letters(sentence) in on_page]
    true = random.Random(1).sample(true, min(SENTENCES_A_PAGE, len(true)))
    if not true:
        return
    altered = [other for sentence in true for other in alterations(sentence) if letters(other) not in on_page]
    url = lab.serve(f"/{page.file.stem}", HTML, markup)
    found = verdicts(lab, url, true + altered)
    counts.true.update(found[: len(true)])
    counts.altered.update(found[len(true) :])
    for sentence, verdict in zip(true, found):
        outcome = lab.bl("fetch", url, f"--find={sentence}", "--timeout", "30").report()["outcome"]
        counts.finds[outcome] += 1
        if verdict in ("missing", "unchecked") or outcome == "no_results":
            print(f"{page.file.name}: {verdict}, {outcome}: {sentence}")


def main() -> None:
    data_set = data.from_arguments(__doc__)
    counts = Counts()
    with open_lab() as lab:
        for page in data_set.choose(data.wcxb_pages(data_set.folder)):
            measure(lab, page, counts)
    for name, counted in [("True", counts.true), ("Altered", counts.altered), ("--find of true", counts.finds)]:
        shares = [f"{count} {kind} ({count / counted.total():.1%})" for kind, count in counted.most_common()]
        print(f"{name} quotations, {counted.total()}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
