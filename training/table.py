"""Fits the trees, and writes them as the table that bl ships.

The table's first line names the features, with `;` between them. Each tree then has six questions and 64 leaves. A
question is a byte, the place of a feature, and a 32-bit float that it must exceed. The answers, first to last, are the
bits of a leaf's place, high to low. A leaf is a 16-bit count of 4096ths. All numbers are little-endian.
"""

import json
import struct
import tempfile
from pathlib import Path

import numpy as np
from catboost import CatBoost, Pool

from rows import Examples

SETTINGS = {
    "loss_function": "CrossEntropy",
    "iterations": 600,
    "learning_rate": 0.08,
    "depth": 6,
    "border_count": 32,
    "rsm": 0.25,
    "l2_leaf_reg": 30,
    "leaf_estimation_iterations": 1,
    "boost_from_average": False,
    "random_seed": 1,
    "allow_writing_files": False,
    "verbose": False,
}
QUESTIONS = 6
UNITS = 4096


def fitted(examples: list[Examples], feature_names: list[str]) -> bytes:
    weights = np.concatenate([some.weights for some in examples])
    features = np.concatenate([some.features for some in examples])
    labels = np.concatenate([some.labels for some in examples])
    model = CatBoost(SETTINGS).fit(Pool(features, labels, weight=weights / weights.mean()))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trees.json")
        model.save_model(path, format="json")
        trees = json.loads(path.read_bytes())["oblivious_trees"]
    table = bytearray(";".join(feature_names).encode() + b"\n")
    for tree in trees:
        questions = [(split["float_feature_index"], split["border"]) for split in reversed(tree["splits"])]
        # A tree with fewer questions begins with some that no block passes.
        questions[:0] = [(0, float("inf"))] * (QUESTIONS - len(questions))
        leaves = [round(leaf * UNITS) for leaf in tree["leaf_values"]]
        leaves += [0] * (2**QUESTIONS - len(leaves))
        table += b"".join(struct.pack("<Bf", *question) for question in questions)
        table += struct.pack(f"<{len(leaves)}h", *leaves)
    return bytes(table)
