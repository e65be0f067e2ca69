"""Lengths of time: "mezz'ora", "an hour and a half", "1h30"."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from math import ceil

from kitchen.lexicon.timewords import Fields, piece_at
from kitchen.lexicon.words import Words, listed

_SECONDS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
# Far past any limit that a rule sets, and well within what a date can hold.
_MOST_SECONDS = 10**10
_MOST_WORDS = 8


@dataclass(frozen=True, slots=True)
class Wait:
    length: timedelta
    each_side: bool = False


def read_duration(text: str, language: str) -> timedelta | None:
    """The length of time that the whole text is, in any language."""
    words = Words(text.rstrip(" .!"), language)
    piece = piece_at(words, 0, "duration")
    return length_of(piece.fields) if piece and piece.end == words.count else None


def read_minutes(text: str, language: str) -> int | None:
    """Rounded up."""
    return None if (length := read_duration(text, language)) is None else ceil(length.total_seconds() / 60)


def find_duration(text: str, language: str) -> timedelta | None:
    """The longest wait that a recipe's step names; of "8-10 minutes" the 8, which is when to look."""
    return max((wait.length for wait in waits_in(text, language) if wait.length > timedelta()), default=None)


@lru_cache(maxsize=1024)  # the cookbook's steps come round every night
def waits_in(step: str, language: str) -> tuple[Wait, ...]:
    """The lengths of time that a cook spends waiting: not "every 3 minutes", nor "a minute before the end"."""
    words, units, waits, end = Words(step, language), listed(language, "when", "time_words").openers, [], 0
    for at in range(words.count):
        is_near = at >= end and not units.isdisjoint(words.folded[at : at + _MOST_WORDS])
        if is_near and (piece := piece_at(words, at, "wait", language)):
            end = piece.end
            if "is_idle" not in piece.fields:
                waits.append(Wait(length_of(piece.fields), each_side="each_side" in piece.fields))
    return tuple(waits)


def length_of(fields: Fields) -> timedelta:
    seconds = sum(fields.get(unit, 0) * size for unit, size in _SECONDS.items())
    return timedelta(seconds=round(max(-_MOST_SECONDS, min(seconds, _MOST_SECONDS))))
