"""`python -m kitchen.training [TASK]` learns the classifiers' weights anew. It needs the development dependencies."""

import json
import sys
from dataclasses import asdict
from random import Random

from kitchen.grammar import likely, masking
from kitchen.lexicon import classifier
from kitchen.lexicon.classifier import SCALE, Classifier

_BLOTTED = 0.2  # the share of words
_WAYS = 4
_FEW_LABELS = 8
_FREEDOM = 60  # scikit-learn's C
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


def _actions() -> list[tuple[str, list[str]]]:
    """Each example four times: as it is, about a food, about something unheard of, and with words blotted out."""
    dice, examples = Random(0), []
    for label, language, text in classifier.examples(likely.TASK):
        words = likely.seen(likely.unmarked(text), language)
        before, after = (likely.seen(part, language) for part in (text.split("{")[0], text.split("}")[-1]))
        ways = [words, *([*before, filler, *after] for filler in (likely.FOOD, likely.UNKNOWN) if "{" in text)]
        while len(ways) < _WAYS:
            ways.append([likely.UNKNOWN if dice.random() < _BLOTTED and words[2:] else word for word in words])
        examples += [(label, way) for way in ways]
    return examples


# Each gives its labels, and the words that its classifier is to see.
TASKS = {"mention": _mentions, likely.TASK: _actions}


def train(task: str) -> Classifier:
    """The task needs three labels or more."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    examples = TASKS[task]()
    found = [classifier.features(words) for _, words in examples]
    columns = DictVectorizer()
    table = columns.fit_transform(dict.fromkeys(sorted(one), classifier.worth(one)) for one in found)
    model = LogisticRegression(C=_FREEDOM, max_iter=1000).fit(table, [label for label, _ in examples])
    return Classifier(
        labels=model.classes_.tolist(),
        bias=[round(bias * SCALE) for bias in model.intercept_],
        weights={
            feature: _row(row)
            for feature, row in zip(columns.feature_names_, model.coef_.T.tolist(), strict=True)
            if feature.isalpha() or max(map(abs, row)) >= _LEAST_WEIGHT
        },
        fingerprint=classifier.fingerprint(task),
    )


def _row(weights: list[float]) -> list[int] | dict[str, int]:
    telling = {str(at): round(one * SCALE) for at, one in enumerate(weights) if abs(one) >= _LEAST_WEIGHT}
    return telling if len(weights) > _FEW_LABELS else [round(one * SCALE) for one in weights]


if __name__ == "__main__":
    for name in sys.argv[1:] or TASKS:
        classifier.weights_file(name).write_text(json.dumps(asdict(train(name)), separators=(",", ":")) + "\n")
