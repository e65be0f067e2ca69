"""The minutes, pans and appliances that a recipe's steps own up to."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from kitchen.data import LANGUAGES
from kitchen.lexicon.durations import waits_in
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import pattern, visible
from kitchen.recipe import Appliance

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


def appliances_used(steps: Sequence[str]) -> set[Appliance]:
    """Not one that is only a choice: "in the oven, or in a pan"."""
    sentences = [
        one for step in steps for one in _SENTENCE_END.split(fold(step)) if not pattern("a_choice").search(one)
    ]
    return {one for one in Appliance if any(pattern(f"uses_{one}").search(sentence) for sentence in sentences)}


def _waits(sentence: str) -> Iterator[Fraction]:
    """In minutes, in whichever language: a model may answer in another than it was asked in."""
    for language in LANGUAGES:
        waits = waits_in(sentence, language)
        if waits and not pattern("keeping", language).search(sentence):
            minutes = (Fraction(wait.length.total_seconds()) / 60 * (2 if wait.each_side else 1) for wait in waits)
            yield from (one for one in minutes if one >= 1)  # "un secondo" is more often a main course
