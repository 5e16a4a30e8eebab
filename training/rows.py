"""The rows that the model learns from: a block's features, its label, and how much it matters."""

import random
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labels import shares_in_text
from pages import Page
from reader import Blocks, Numbers, Reader
from variants import variants_of
from words import words

# A block weighs its share of the page's text, as it does in F1. These give some weight to a block of a word or two,
# and keep a page of one paragraph from outweighing the others.
EXTRA_WORDS = 3
EXTRA_PAGE_WORDS = 200
MAX_WEIGHT = 0.15
# Lighter blocks, most of them in menus, are sampled and given this weight.
LEAST_WEIGHT = 0.01
VARIANT_WEIGHT = 0.4


@dataclass
class Examples:
    features: Numbers
    labels: Numbers
    weights: Numbers


def of_page(page: Page, reader: Reader) -> list[Examples]:
    """Those of the page and of its variants. None if most of its labelled text is not among its blocks."""
    lines = [line for line in map(words, page.main_text.replace("|", "\n").splitlines()) if line]
    html = page.html()
    blocks = reader.read(html)
    labels = label(blocks, lines)
    if labels @ sizes(blocks) < sum(map(len, lines)) / 2:
        return []
    chance = random.Random(page.name)
    examples = [sampled(blocks, labels, 1.0, chance)]
    for variant in map(reader.read, variants_of(html, chance)):
        labels = label(variant, lines)
        if labels.any():
            examples.append(sampled(variant, labels, VARIANT_WEIGHT, chance))
    return examples


def label(blocks: Blocks, lines: list[list[str]]) -> Numbers:
    return np.array(shares_in_text(blocks.words, lines), np.float32)


def sizes(blocks: Blocks) -> Numbers:
    return np.array([len(block) for block in blocks.words], np.float32)


def sampled(blocks: Blocks, labels: Numbers, page_weight: float, chance: random.Random) -> Examples:
    size = sizes(blocks)
    weights = page_weight * np.minimum((size + EXTRA_WORDS) / (labels @ size + EXTRA_PAGE_WORDS), MAX_WEIGHT)
    weights[(size == 0) | is_doubtful(blocks, labels)] = 0
    is_taken = np.array([chance.random() for _ in weights]) < weights / LEAST_WEIGHT
    return Examples(blocks.features[is_taken], labels[is_taken], np.maximum(weights[is_taken], LEAST_WEIGHT))


def is_doubtful(blocks: Blocks, labels: Numbers) -> NDArray[np.bool_]:
    """Many labels stop halfway through a long thread or manual, which must not teach the model to do so."""
    # Blocks that the same elements lead to agree in these two figures.
    kin_figures = np.stack([blocks.feature("kin: blocks"), blocks.feature("kin: letters a block")], axis=1)
    kin = np.unique(kin_figures, axis=0, return_inverse=True)[1].ravel()
    labelled = labels * sizes(blocks)
    is_kin_of_the_text = np.bincount(kin, labelled)[kin] >= 0.2 * labelled.sum()
    missed = np.flatnonzero(is_kin_of_the_text & (labels == 0))
    doubtful = np.zeros(len(labels), bool)
    if sizes(blocks)[missed].sum() >= 0.25 * labelled.sum():
        doubtful[missed] = True
        end_of_labels = np.flatnonzero(labels)[-1] + 1
        doubtful[end_of_labels : missed[-1]] = True
    return doubtful
