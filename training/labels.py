"""Tells from a page's labelled main text which of its blocks belong to it."""

from collections import Counter, defaultdict

RUN = 4
# A short block that stands in the text as a line counts only this near to a block that surely does.
NEARBY = 3

Words = list[str]


def runs(words: Words) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(RUN)), strict=False))


def shares_in_text(blocks: list[Words], lines: list[Words]) -> list[float]:
    """For each block, how much of it is in the text that has these lines, from 0 to 1."""
    text = [word for line in lines for word in line]
    known_runs = set(runs(text))
    known_lines = {tuple(line) for line in lines}
    joined = f" {' '.join(text)} "
    vocabulary = set(text)
    shares = [0.0] * len(blocks)
    whole_lines = []
    for at, block in enumerate(blocks):
        if len(block) >= RUN:
            shares[at] = share_in_runs(block, known_runs)
        elif block and vocabulary.issuperset(block):
            if fits_a_neighbour(blocks, at, joined):
                shares[at] = 1.0
            elif tuple(block) in known_lines:
                whole_lines.append(at)
    for at in whole_lines:
        shares[at] = float(max(shares[max(0, at - NEARBY) : at + NEARBY + 1]) > 0.7)
    drop_extra_copies(blocks, shares, joined)
    return shares


def share_in_runs(block: Words, known_runs: set[tuple[str, ...]]) -> float:
    covered: set[int] = set()
    for start, run in enumerate(runs(block)):
        if run in known_runs:
            covered.update(range(start, start + RUN))
    share = len(covered) / len(block)
    # A few words in common are chance.
    return share if share >= 0.4 else 0.0


def fits_a_neighbour(blocks: list[Words], at: int, joined: str) -> bool:
    before = next((block[-2:] for block in reversed(blocks[max(0, at - 2) : at]) if block), [])
    after = next((block[:2] for block in blocks[at + 1 : at + 3] if block), [])
    if before and f" {' '.join(before + blocks[at])} " in joined:
        return True
    return bool(after) and f" {' '.join(blocks[at] + after)} " in joined


def drop_extra_copies(blocks: list[Words], shares: list[float], joined: str) -> None:
    """A page may have a block more often than its text does. The copies with the most text around them stay."""
    places = defaultdict(list)
    for at, block in enumerate(blocks):
        if shares[at] > 0:
            places[" ".join(block)].append(at)
    copies = Counter({at: len(same) for same in places.values() for at in same})
    weights = [shares[at] * min(len(block), 40) / (copies[at] or 1) for at, block in enumerate(blocks)]
    for words, same in places.items():
        if len(same) > 1:
            same.sort(key=lambda at: -sum(weights[max(0, at - 4) : at + 5]))
            for at in same[max(1, joined.count(f" {words} ")) :]:
                shares[at] = 0.0
