"""`python -m kitchen.training [TASK]` learns the classifiers' weights anew. It needs the development dependencies."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from random import Random

from kitchen.grammar import likely, masking
from kitchen.lexicon import classifier
from kitchen.lexicon.classifier import SCALE, Classifier

Row = tuple[str, set[str]]  # a label, and features

_BRACES = re.compile("[{}]")
_BLOTTED = 0.2  # the share of words
_WAYS = 3
_FEW_LABELS = 8
_FREEDOM, _NEAR_ENOUGH = 60, 0.01  # scikit-learn's C and tol
_LEAST_WEIGHT = 0.5  # a feature that says less than this of every label is left out, unless it is a word


def _mentions() -> list[tuple[str, list[str]]]:
    """Each example thrice: as it is, beside harmless talk, and with words blotted out, so that no one word decides."""
    masked = [
        (label, language, masking.masked(text, language)) for label, language, text in classifier.examples("mention")
    ]
    talk: dict[str, list[list[str]]] = {}
    for label, language, words in masked:
        if label == "harmless" and {masking.LABEL, masking.CONDITION, masking.NO_FOOD}.isdisjoint(words):
            talk.setdefault(language, []).append(words)
    dice, examples = Random(0), []
    for label, language, words in masked:
        other = dice.choice(talk.get(language, [[]]))
        joined = words + other if dice.random() < 0.5 else other + words
        blotted = [word if word.isupper() or dice.random() > _BLOTTED else "_" for word in words]
        examples += [(label, words), (label, joined), (label, blotted)]
    return examples


def _actions() -> list[Row]:
    """Each example as it is, about a food, about something unheard of, and with words blotted out."""
    dice, rows = Random(0), list[Row]()
    for label, language, text in classifier.examples(likely.TASK):
        parts = _BRACES.split(text)
        words, before, after = (likely.seen(one, language) for one in ("".join(parts), parts[0], parts[-1]))
        ways = [words, *([*before, filler, *after] for filler in (likely.FOOD, likely.UNKNOWN) if parts[1:])]
        while len(ways) < _WAYS:
            ways.append(_blotted(words, dice) if words[2:] else words)
        rows += [(label, classifier.features(way)) for way in ways]
    return rows


def _subjects() -> list[Row]:
    """Each word of each example: as it is, and with other subjects, strange words and idle talk beside it."""
    dice, rows, pools = Random(0), list[Row](), defaultdict[tuple[str, str], list[list[str]]](list)
    examples = [
        (label, language, [likely.tokens(part, language) for part in _BRACES.split(text)])
        for label, language, text in classifier.examples(likely.TASK)
    ]
    for label, language, parts in examples:
        pools[label, language] += parts if label == likely.IDLE else parts[1::2]
    for label, language, parts in examples:
        if label == likely.IDLE or not (pool := pools[label, language]):
            continue
        for way in range(_WAYS):
            words: list[tuple[str, bool]] = []
            for at, part in enumerate(parts):
                if way and at % 2:
                    more = [dice.choice([",", "and", "e"]), *dice.choice(pool)] if way == 2 else []
                    part = [likely.UNKNOWN if dice.random() < 0.3 else word for word in dice.choice(pool) + more]
                words += [(word, bool(at % 2)) for word in (_blotted(part, dice, 0.1) if way else part)]
            talk = _blotted(dice.choice(pools[likely.IDLE, language]), dice)
            words += [(word, False) for word in (",", *talk) if way == 1 and likely.FOOD not in talk]
            said = [word for word, _ in words]
            rows += [(likely.INSIDE * is_in, likely.clues(said, at, label)) for at, (_, is_in) in enumerate(words)]
    return rows


def _blotted(words: list[str], dice: Random, share: float = _BLOTTED) -> list[str]:
    return [likely.UNKNOWN if dice.random() < share else word for word in words]


# By classifier: its rows, and the task whose examples they are made of.
CLASSIFIERS: dict[str, tuple[Callable[[], list[Row]], str]] = {
    "mention": (lambda: [(label, classifier.features(words)) for label, words in _mentions()], "mention"),
    likely.TASK: (_actions, likely.TASK),
    likely.TAGGER: (_subjects, likely.TASK),
}


def train(rows: list[Row], task: str) -> Classifier:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    columns = DictVectorizer()
    table = columns.fit_transform(dict.fromkeys(sorted(found), classifier.worth(found)) for _, found in rows)
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")  # all that saga takes
    model = LogisticRegression(C=_FREEDOM, solver="saga", tol=_NEAR_ENOUGH, random_state=0)
    model.fit(table, [label for label, _ in rows])
    first = [0.0] * (len(model.classes_) == 2)  # of two labels, scikit-learn weighs only the second
    return Classifier(
        labels=model.classes_.tolist(),
        bias=[round(bias * SCALE) for bias in (*first, *model.intercept_)],
        weights={
            feature: _row(first + row)
            for feature, row in zip(columns.feature_names_, model.coef_.T.tolist(), strict=True)
            if feature.isalpha() or max(map(abs, row)) >= _LEAST_WEIGHT
        },
        fingerprint=classifier.fingerprint(task),
    )


def _row(weights: list[float]) -> list[int] | dict[str, int]:
    telling = {str(at): round(one * SCALE) for at, one in enumerate(weights) if abs(one) >= _LEAST_WEIGHT}
    return telling if len(weights) > _FEW_LABELS else [round(one * SCALE) for one in weights]


if __name__ == "__main__":
    for name, (rows, task) in CLASSIFIERS.items():
        if task in sys.argv[1:] or not sys.argv[1:]:
            learned = asdict(train(rows(), task))
            classifier.weights_file(name).write_text(json.dumps(learned, separators=(",", ":")) + "\n")
