"""Trains the model that chooses a page's main text, after trying it on sites that took no part.

WCXB is dev/ of github.com/Murrough-Foley/web-content-extraction-benchmark. MANUALS is the usr/share/doc of Debian 12's
apache2-doc, debian-handbook, git-doc, nodejs-doc, postgresql-doc-15, python-django-doc, python3.11-doc and sqlite3-doc.
"""

import argparse
import tempfile
import zlib
from collections import defaultdict
from pathlib import Path
from statistics import mean

import trafilatura

import pages
import rows
import table
from pages import Page
from reader import open_reader
from rows import Examples
from words import Score, score, words

MODEL = Path(__file__).parent.parent / "crates/bl-convert/src/html/choice/model.bin"

Taught = list[tuple[Page, list[Examples]]]


def all_examples(taught: Taught) -> list[Examples]:
    return [some for _, of_page in taught for some in of_page]


def cross_validate(taught: Taught, feature_names: list[str], folds: int) -> list[tuple[Page, Score]]:
    """Each page is read by a model that has seen no page of its site."""
    scores = []
    for fold in range(folds):
        held_out = [page for page, _ in taught if zlib.crc32(page.site.encode()) % folds == fold]
        sites = {page.site for page in held_out}
        rest = [(page, of_page) for page, of_page in taught if page.site not in sites]
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "model.bin")
            model.write_bytes(table.fitted(all_examples(rest), feature_names))
            with open_reader(model) as reader:
                for page in held_out:
                    blocks = reader.read(page.html())
                    chosen = [block for block, is_main in zip(blocks.words, blocks.is_main, strict=True) if is_main]
                    scores.append((page, score([word for block in chosen for word in block], words(page.main_text))))
    return scores


def show(name: str, scores: list[tuple[Page, Score]], shown: set[Path]) -> None:
    """`shown` has the files of the pages that show most of their labelled text."""
    by_kind = defaultdict(list)
    for page, found in scores:
        by_kind[page.kind].append(found)
        if page.kind != "manual":
            by_kind["WCXB"].append(found)
        if page.kind != "manual" and page.file in shown:
            by_kind["WCXB, where its text is shown"].append(found)
    for kind, some in sorted(by_kind.items()):
        f1, halved = mean(found.f1 for found in some), mean(found.recall < 0.5 for found in some)
        print(f"{name}, {kind}: F1 {f1:.3f} on {len(some)} pages; {halved:.1%} lose over half")


def read_with_trafilatura(page: Page) -> Score:
    return score(words(trafilatura.extract(page.html()) or ""), words(page.main_text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wcxb", type=Path, metavar="WCXB")
    parser.add_argument("manuals", type=Path, metavar="MANUALS")
    parser.add_argument("--folds", type=int, default=3, help="of the cross-validation; 0 for none")
    arguments = parser.parse_args()
    labelled = pages.of_wcxb(arguments.wcxb)
    if not labelled:
        parser.error(f"{arguments.wcxb} has no labelled pages")
    labelled += pages.of_manuals(arguments.manuals)
    with open_reader() as reader:
        feature_names = reader.read(b"<p>Any page").feature_names
        taught = [(page, rows.of_page(page, reader)) for page in labelled]
    if arguments.folds:
        shown = {page.file for page, of_page in taught if of_page}
        show("bl", cross_validate(taught, feature_names, arguments.folds), shown)
        show("trafilatura", [(page, read_with_trafilatura(page)) for page in labelled], shown)
    MODEL.write_bytes(table.fitted(all_examples(taught), feature_names))


if __name__ == "__main__":
    main()
