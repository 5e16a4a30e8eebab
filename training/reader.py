"""Pages as bl reads them: their blocks, with each one's features or a model's choice."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from words import words

Numbers = NDArray[np.float32]


@dataclass
class Blocks:
    words: list[list[str]]
    feature_names: list[str]
    # A row for each block.
    features: Numbers
    is_main: list[bool]

    def feature(self, name: str) -> Numbers:
        return self.features[:, self.feature_names.index(name)]


@dataclass
class Reader:
    requests: IO[bytes]
    answers: IO[bytes]

    def read(self, html: bytes) -> Blocks:
        self.requests.write(b"%d\n%b" % (len(html), html))
        self.requests.flush()
        answer = json.loads(self.answers.readline())
        columns, rows = len(answer["feature_names"]), len(answer["texts"])
        features = np.frombuffer(self.answers.read(4 * columns * rows), "<f4").reshape(columns, rows).T
        return Blocks([words(text) for text in answer["texts"]], answer["feature_names"], features, answer["is_main"])


@contextmanager
def open_reader(model: Path | None = None) -> Iterator[Reader]:
    """With a model it gives that one's choice, and else the features."""
    command = [os.environ["BL_BLOCKS"], *([str(model)] if model else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        yield Reader(process.stdin, process.stdout)
