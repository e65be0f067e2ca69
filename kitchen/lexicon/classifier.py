"""Gives a sentence one of a few labels, by weights that `python -m kitchen.training` learns from examples.

A task's examples are in `data/<language>/examples/<task>/<label>.txt`, one to a line. One set of weights serves every
language, since people mix them, and a language needs no examples of its own.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from kitchen.data import FOLDER

SCALE = 100  # weights are stored as whole hundredths
_REACH = 4  # words; two that are no further apart make a feature together
_STEM = 5  # letters


@dataclass(frozen=True, slots=True)
class Classifier:
    """Logistic regression. A row of `weights` has a number for each label, or for those that it says something of."""

    labels: list[str]
    bias: list[int]
    weights: dict[str, list[int] | dict[str, int]]
    fingerprint: str  # of what it was learned from

    def chances(self, words: Sequence[str]) -> dict[str, float]:
        """How likely each label is for a sentence. They add up to one."""
        return self.weigh(features(words))

    def weigh(self, found: set[str]) -> dict[str, float]:
        sums, each = [0.0] * len(self.labels), worth(found)
        for row in filter(None, map(self.weights.get, found)):
            for at, weight in row.items() if isinstance(row, dict) else enumerate(row):
                sums[int(at)] += weight * each
        odds = [math.exp((total + bias) / SCALE) for total, bias in zip(sums, self.bias, strict=True)]
        whole = sum(odds)
        return {label: one / whole for label, one in zip(self.labels, odds, strict=True)}

    def knows(self, word: str) -> bool:
        return word in self.weights


def features(words: Sequence[str]) -> set[str]:
    """Words, their pieces, neighbours and near pairs. A word in capitals is a placeholder, and has no pieces."""
    stems = ["^", *(word[:_STEM] for word in words), "$"]
    found = set(words)
    for word in words:
        if word.islower():
            found.update(f"#{f'<{word}>'[at : at + 4]}" for at in range(len(word) - 1))
    for at, stem in enumerate(stems[:-1]):
        found.update((" ".join(stems[at : at + 2]), " ".join(stems[at : at + 3])))
        found.update(f"{stem}~{later}" for later in stems[at + 1 : at + 1 + _REACH])
    return found


def worth(found: set[str]) -> float:
    """The value of each feature, such that long and short sentences weigh the same."""
    return 1 / math.sqrt(len(found))


def examples(task: str) -> list[tuple[str, str, str]]:
    """The label, language and text of each."""
    return [
        (path.stem, path.parents[2].name, line)
        for path in sorted(FOLDER.glob(f"*/examples/{task}/*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line and line[0] not in "#>"
    ]


def fingerprint(task: str) -> str:
    """It changes with the examples, and with the way in which features are made."""
    made = [(label, text, sorted(features(text.split()))) for label, _, text in examples(task)]
    return sha256(json.dumps(made).encode()).hexdigest()


def weights_file(task: str) -> Path:
    return FOLDER / "weights" / f"{task}.json"


@cache
def trained(task: str) -> Classifier:
    return Classifier(**json.loads(weights_file(task).read_bytes()))
