"""The measure of the ICDAR 2013 table competition: which cells with text are next to which."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from words import markdown_words, words

RULE_UNDER_HEADER = re.compile(r"[|\s:-]*---[|\s:-]*")
CELL_END = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Cell:
    letters: str
    rows: range
    columns: range


@dataclass
class Score:
    precision: float
    recall: float


def score(markdown: str, labels: Path) -> Score:
    found, wanted = neighbours(written_tables(markdown)), neighbours(labelled_tables(labels))
    shared = (found & wanted).total()
    return Score(precision=shared / (found.total() or 1), recall=shared / (wanted.total() or 1))


def written_tables(markdown: str) -> list[list[Cell]]:
    tables = []
    for table in re.findall(r"(?:^\|.*\n?)+", markdown, re.MULTILINE):
        cells = []
        for row, line in enumerate(line for line in table.splitlines() if not RULE_UNDER_HEADER.fullmatch(line)):
            for column, text in enumerate(CELL_END.split(line)):
                cells.append(Cell("".join(markdown_words(text)), range(row, row + 1), range(column, column + 1)))
        tables.append(cells)
    return tables


def labelled_tables(labels: Path) -> list[list[Cell]]:
    def span(cell: ElementTree.Element, axis: str) -> range:
        start = cell.attrib[f"start-{axis}"]
        return range(int(start), int(cell.get(f"end-{axis}", start)) + 1)

    def cell_of(cell: ElementTree.Element) -> Cell:
        return Cell("".join(words(cell.findtext("content", ""))), span(cell, "row"), span(cell, "col"))

    return [[cell_of(cell) for cell in region.iter("cell")] for region in ElementTree.parse(labels).iter("region")]


def neighbours(tables: list[list[Cell]]) -> Counter[tuple[str, str, str]]:
    """Each cell's letters with those of the next to its right, and the next below."""
    pairs: Counter[tuple[str, str, str]] = Counter()
    for cells in tables:
        lines: defaultdict[tuple[str, int], list[Cell]] = defaultdict(list)
        for cell in (cell for cell in cells if cell.letters):
            for line in [("across", row) for row in cell.rows] + [("down", column) for column in cell.columns]:
                lines[line].append(cell)
        # Two cells that span the same rows are one pair.
        adjacent = set()
        for (way, _), in_line in lines.items():
            in_line.sort(key=lambda cell: cell.columns.start if way == "across" else cell.rows.start)
            adjacent |= {(way, first, second) for first, second in pairwise(in_line)}
        pairs.update((way, first.letters, second.letters) for way, first, second in adjacent)
    return pairs
