"""How often a known answer is in the passages that bl fetch --focus gives, or a tool with no budget, and at what cost.

FOLDER is a clone of github.com/deepset-ai/COVID-QA or of github.com/siagholami/aws-documentation.
"""

import csv
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

import data
from lab import Lab, open_lab
from words import markdown_words

BUDGETS = [1000, 2000, 4000]
COVID_QUESTIONS = "data/question-answering/200423_covidQA.json"
AWS_QUESTIONS = "QA_true.csv"
GAP = re.compile(r"…|^\[@\d+[^\]\n]*\]$", re.MULTILINE)


@dataclass
class Case:
    question: str
    answer: str
    text: str
    content_type: str

    def is_answered_by(self, text: str) -> bool:
        """The answer's words must stand in a row, with no gap between them."""
        answer = spaced(self.answer)
        return any(answer in spaced(passage) for passage in GAP.split(text))

    def is_fair(self) -> bool:
        """Every budget must cut the text, and the answer must be a quotation that the question does not give away."""
        is_long = len(self.text) > max(BUDGETS)
        return is_long and self.is_answered_by(self.text) and not self.is_answered_by(self.question)

    def was_fitted_on(self) -> bool:
        """The rule that ends a tool's reply was fitted on half of the texts, which their hashes chose."""
        return hashlib.md5(self.text.encode()).digest()[0] % 2 == 0


def spaced(markdown: str) -> str:
    return f" {' '.join(markdown_words(markdown))} "


def covid_cases(folder: Path) -> Iterator[Case]:
    for paper in json.loads((folder / COVID_QUESTIONS).read_bytes())["data"]:
        for part in paper["paragraphs"]:
            for asked in part["qas"]:
                yield Case(asked["question"], asked["answers"][0]["text"], part["context"], "text/plain")


def aws_cases(folder: Path) -> Iterator[Case]:
    with open(folder / AWS_QUESTIONS, encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table):
            guide, name = row["Document_True"].strip().split("/")
            text = (folder / "documents" / guide / "doc_source" / name).read_text("utf-8")
            yield Case(row["Question"], row["Answer_True"], text, "text/markdown")


def fair_cases(folder: Path) -> list[Case]:
    for questions, read in [(COVID_QUESTIONS, covid_cases), (AWS_QUESTIONS, aws_cases)]:
        if (folder / questions).exists():
            return [case for case in read(folder) if case.is_fair() and not case.was_fitted_on()]
    return []


def measure(lab: Lab, cases: list[Case], budget: int) -> None:
    kept = 0
    cpu_ms = []
    for case in cases:
        url = lab.serve("/text", f"{case.content_type}; charset=utf-8", case.text.encode())
        run = lab.bl("fetch", url, f"--focus={case.question}", f"--max-chars={budget}", "--format", "json")
        passages = run.report()["pages"][0]["content"] or ""
        if len(passages) > budget:
            sys.exit(f"bl gave {len(passages)} characters of {budget} for: {case.question}")
        kept += case.is_answered_by(passages)
        cpu_ms.append(run.cpu_ms)
    at_the_top = mean(case.is_answered_by(case.text[:budget]) for case in cases)
    print(
        f"{budget} characters: {kept / len(cases):.1%} kept, against {at_the_top:.1%} in the text's start; "
        f"{mean(cpu_ms):.1f} ms of CPU a read"
    )


def measure_tool(lab: Lab, cases: list[Case]) -> None:
    """A model gives no budget, and reads all of the reply."""
    kept = 0
    sizes = []
    for case in cases:
        url = lab.serve("/text", f"{case.content_type}; charset=utf-8", case.text.encode())
        run = lab.bl("tool", "call", "bl_fetch", json.dumps({"url": url, "focus": case.question}))
        kept += case.is_answered_by(run.report()["pages"][0].get("content", ""))
        sizes.append(len(run.output.decode()))
    print(
        f"no budget: {kept / len(cases):.1%} kept, in a mean of {mean(sizes):.0f} characters, median {median(sizes):.0f}"
    )


def main() -> None:
    data_set = data.from_arguments(__doc__)
    cases = data_set.choose(fair_cases(data_set.folder))
    print(f"{len(cases)} questions")
    with open_lab() as lab:
        for budget in BUDGETS:
            measure(lab, cases, budget)
        measure_tool(lab, cases)


if __name__ == "__main__":
    main()
