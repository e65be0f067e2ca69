"""The minutes and pans that a recipe's steps own up to."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from kitchen.data import LANGUAGES
from kitchen.grammar.text import fold
from kitchen.wording import pattern, source, visible, vocabulary

_SENTENCE_END = re.compile(r"[.;!](?!\d)")
# Waits overlap more often than a recipe says, so their sum counts for less than it reads.
_OVERLAP = Fraction(4, 5)


def least_minutes(steps: Sequence[str], pans: int) -> int:
    """The longest wait, or most of the waits' sum where they follow one another. A range counts at its low end."""
    longest = total = Fraction(0)
    for step in map(fold, map(visible, steps)):
        waits = [max(_waits(sentence), default=Fraction(0)) for sentence in _SENTENCE_END.split(step)]
        longest = max(longest, *waits)
        if any(waits) and not pattern("meanwhile").search(step):
            total += sum(waits)
    return math.ceil(max(longest, total * _OVERLAP / max(pans, 1)))


def needs_another_pan(steps: Sequence[str]) -> bool:
    return bool(pattern("another_pan").search(fold(" ".join(steps))))


def _waits(sentence: str) -> Iterator[Fraction]:
    for language in LANGUAGES:
        words = vocabulary(language)
        for match in _duration(language).finditer(sentence):
            if match["ignored"] or match["ahead"] or pattern("keeping", language).search(sentence):
                continue
            if match["phrase"]:
                yield Fraction(words["waits"][match["phrase"]])
            else:
                number = words["numbers"].get(match["number"]) or Fraction(match["number"].replace(",", "."))
                both_sides = 2 if match["each_side"] else 1
                yield Fraction(number * words["time_units"][match["unit"]] * both_sides)


@cache
def _duration(language: str) -> re.Pattern[str]:
    def choice(table: str) -> str:
        return "|".join(map(re.escape, sorted(vocabulary(language)[table], key=len, reverse=True)))

    def entry(key: str) -> str:
        return source(key, language)

    number = rf"\d{{1,4}}(?:[.,]\d{{1,2}}|/[1-9])?|{choice('numbers')}"
    counted = (
        rf"(?P<number>{number})(?:{entry('up_to')}(?:{number}))?{entry('before_unit')}(?P<unit>{choice('time_units')})"
    )
    return re.compile(
        rf"\b(?P<ignored>{entry('not_a_wait')})?(?:(?P<phrase>{choice('waits')})|{counted})\b"
        rf"(?:(?P<each_side>{entry('each_side')})|(?P<ahead>{entry('ahead')})\b)?"
    )
