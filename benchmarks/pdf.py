"""How well bl reads PDFs' tables, how far its words agree with PDFium's, and the CPU time of each.

FOLDER has the PDFs, at any depth. Tables are scored where NAME.pdf has ICDAR 2013's NAME-str.xml beside it.
"""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

import pypdfium2

import data
import tables
from lab import WHOLE_TEXT, Lab, open_lab
from words import markdown_words, score, words

# What PDFium puts where it has joined a word that was broken at a line's end.
JOINT = "\ufffe"


@dataclass
class Reading:
    word_f1: float
    cpu_ratio: float
    table_score: tables.Score | None


def compare(lab: Lab, path: Path) -> Reading:
    """A file that bl fails on has the worst of each figure."""
    body = path.read_bytes()
    started = time.process_time()
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(body)]
    pdfium_ms = 1000 * (time.process_time() - started)

    # PDFium keeps running headers, so they are asked for.
    address = lab.serve("/file", "application/pdf", body)
    run = lab.bl("fetch", address, *WHOLE_TEXT, "--view", "full", "--no-cache", "--format", "json")
    page = run.report()["pages"][0]
    content = page["content"] or ""
    labels = path.with_name(f"{path.stem}-str.xml")
    reading = Reading(
        word_f1=score(markdown_words(content), words("\n".join(pages).replace(JOINT, ""))).f1,
        cpu_ratio=run.cpu_ms / pdfium_ms if content else math.inf,
        table_score=tables.score(content, labels) if labels.exists() else None,
    )
    figures = f"words {reading.word_f1:.3f}, {reading.cpu_ratio:.1f} times PDFium's CPU"
    print(f"{path.name}, {len(pages)} pages: {page['outcome']}, {figures}")
    return reading


def main() -> None:
    data_set = data.from_arguments(__doc__)
    # A link would count its file twice.
    files = data_set.choose([path for path in sorted(data_set.folder.rglob("*.pdf")) if not path.is_symlink()])
    with open_lab() as lab:
        readings = [compare(lab, path) for path in files]
    f1s, ratios = [reading.word_f1 for reading in readings], [reading.cpu_ratio for reading in readings]
    print(f"Words of {len(files)} files: median F1 {median(f1s):.3f}, worst {min(f1s):.3f}")
    print(f"CPU: median {median(ratios):.1f} times PDFium's, worst {max(ratios):.1f}")
    scores = [reading.table_score for reading in readings if reading.table_score]
    if scores:
        precision, recall = mean(one.precision for one in scores), mean(one.recall for one in scores)
        f1 = 2 * precision * recall / (precision + recall or 1)
        print(f"Tables of {len(scores)} files: F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}")


if __name__ == "__main__":
    main()
