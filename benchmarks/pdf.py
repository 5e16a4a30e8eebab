"""How far bl's words agree with PDFium's, and the CPU time of each.

FOLDER has the PDFs, at any depth.
"""

import math
import time
from pathlib import Path
from statistics import median

import pypdfium2

import data
from lab import WHOLE_TEXT, Lab, open_lab
from words import markdown_words, score, words

# What PDFium puts where it has joined a word that was broken at a line's end.
JOINT = "\ufffe"


def compare(lab: Lab, path: Path) -> tuple[float, float]:
    """The F1, and bl's CPU time as a multiple of PDFium's. A file that bl fails on has the worst of both."""
    body = path.read_bytes()
    started = time.process_time()
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(body)]
    pdfium_ms = 1000 * (time.process_time() - started)

    run = lab.bl("fetch", lab.serve("/file", "application/pdf", body), *WHOLE_TEXT, "--format", "json")
    read = run.report()["pages"][0]
    if read["outcome"] != "results":
        print(f"{path.name}, {len(pages)} pages: {read['outcome']}")
        return 0, math.inf
    f1 = score(markdown_words(read["content"]), words("\n".join(pages).replace(JOINT, ""))).f1
    ratio = run.cpu_ms / pdfium_ms
    print(f"{path.name}, {len(pages)} pages: F1 {f1:.3f}, {ratio:.1f} times PDFium's CPU")
    return f1, ratio


def main() -> None:
    data_set = data.from_arguments(__doc__)
    # A link would count its file twice.
    files = data_set.choose([path for path in sorted(data_set.folder.rglob("*.pdf")) if not path.is_symlink()])
    with open_lab() as lab:
        f1s, ratios = zip(*(compare(lab, path) for path in files), strict=True)
    print(f"The median of {len(files)} files: F1 {median(f1s):.3f}, {median(ratios):.1f} times PDFium's CPU")


if __name__ == "__main__":
    main()
