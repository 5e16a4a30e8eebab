"""Texts compared by their words, whatever their case, punctuation and markup."""

import re
from collections import Counter
from dataclasses import dataclass

# Chinese and Japanese have no spaces, so each of their characters is a word.
UNSPACED = "\u3041-\u30fa\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
# The markup that has letters: a link's target, a code block's language and a break in a table's cell.
MARKUP = re.compile(r"\]\(<.*?>\)|\]\((?:\([^\s()]*\)|[^\s()])*\)|```\w+$|<br>", re.MULTILINE)


def words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def markdown_words(markdown: str) -> list[str]:
    return words(MARKUP.sub(" ", markdown))


@dataclass
class Score:
    f1: float
    recall: float


def score(found: list[str], wanted: list[str]) -> Score:
    """Each word counts as often as it occurs, and their order does not count."""
    if not wanted:
        return Score(f1=0 if found else 1, recall=1)
    shared = (Counter(found) & Counter(wanted)).total()
    return Score(f1=2 * shared / (len(found) + len(wanted)), recall=shared / len(wanted))
