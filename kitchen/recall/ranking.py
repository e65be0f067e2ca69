"""Which of the things that match a question come first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from kitchen.recall.memory import Memory, clipped
from kitchen.recall.terms import Sense, senses, terms

OF_A_MEANING = 0.9  # what another word for the thing is worth, beside the word itself

_FRESH, _HALF_LIFE = 0.15, timedelta(days=90)
_WORTH_SHOWING = 0.35  # of the best score
_NEARLY = 0.7
_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n")


@dataclass(frozen=True, slots=True)
class Match:
    memory: Memory
    score: float  # BM25
    senses: int  # a bit for each word of the question that it answers to


def ranked(matches: Sequence[Match], now: datetime, most: int) -> list[Memory]:
    """The best first, each thing once. Of two statements that answer to the same words, the later leads."""

    def worth(match: Match) -> float:
        return float(match.score * (1 + _FRESH * 0.5 ** max(0, (now - match.memory.at) / _HALF_LIFE)))

    latest = {(one.memory.person, one.memory.text): one for one in sorted(matches, key=lambda one: one.memory.at)}
    best = sorted(latest.values(), key=worth, reverse=True)[:most]
    waiting, order = [match for match in best if match.score >= _WORTH_SHOWING * best[0].score], []
    while waiting:
        rivals = [match for match in waiting if _may_correct(match, waiting[0])]
        waiting.remove(first := max([waiting[0], *rivals], key=lambda match: match.memory.at))
        order.append(first.memory)
    return order


def closest(question: str, texts: Sequence[str]) -> list[int]:
    """The places of the texts that answer a loose question, the best first. For a few texts, with no index."""
    held, scores = [set(terms(text)) for text in texts], [0.0] * len(texts)
    for sense in senses(question):
        found = {place: worth for place, some in enumerate(held) if (worth := _worth(sense, some))}
        for place, worth in found.items():
            scores[place] += worth / len(found) ** 0.5
    return sorted((place for place, score in enumerate(scores) if score), key=lambda place: -scores[place])


def excerpt(text: str, question: str, most: int) -> str:
    """A long text from the sentence that answers best."""
    if len(text) <= most:
        return text
    sentences = _SENTENCE.split(text)
    start = next(iter(closest(question, sentences)), 0)
    return clipped(" ".join(["…"] * bool(start) + sentences[start:]), most)


def _worth(sense: Sense, held: set[str]) -> float:
    return 1 if sense[0] in held else 0 if held.isdisjoint(sense) else OF_A_MEANING


def _may_correct(one: Match, other: Match) -> bool:
    return one.senses == other.senses and one.score >= _NEARLY * other.score and not one.memory.is_question
