"""Lengths of time: "mezz'ora", "an hour and a half", "1h30"."""

from bisect import bisect
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from math import ceil

from kitchen.data import languages_from
from kitchen.lexicon.text import tidy
from kitchen.lexicon.timewords import WORD_START, piece_at, plain, rule

_SECONDS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
# Far past any limit that a rule sets, and well within what a date can hold.
_MOST_SECONDS = 10**10
_WORDS_BEFORE_A_UNIT = 6


@dataclass(frozen=True, slots=True)
class Wait:
    length: timedelta
    each_side: bool = False


def read_duration(text: str, language: str) -> timedelta | None:
    """The length of time that the whole text is."""
    text = plain(tidy(text)).rstrip(" .!")
    found = duration_at(text, 0, language)
    return found[0] if found and found[1] == len(text) else None


def read_minutes(text: str, language: str) -> int | None:
    """In any language, rounded up."""
    waits = (wait for spoken in languages_from(language) if (wait := read_duration(text, spoken)) is not None)
    return next((ceil(wait.total_seconds() / 60) for wait in waits), None)


def find_duration(text: str, language: str) -> timedelta | None:
    """The longest wait that a recipe's step names; of "8-10 minutes" the 8, which is when to look."""
    return max((wait.length for wait in waits_in(text, language) if wait.length > timedelta()), default=None)


@lru_cache(maxsize=1024)  # the cookbook's steps come round every night
def waits_in(step: str, language: str) -> tuple[Wait, ...]:
    """The lengths of time that a cook spends waiting: not "every 3 minutes", nor "a minute before the end"."""
    text, waits, end = plain(step), [], 0
    starts = [word.start() for word in WORD_START.finditer(text)]
    for unit in rule("time_word", language).finditer(text):
        upto = bisect(starts, unit.start())
        for start in starts[max(0, upto - _WORDS_BEFORE_A_UNIT) : upto]:
            if start >= end and (found := duration_at(text, start, language) or _loose_at(text, start, language)):
                length, end = found
                if not (
                    rule("not_a_wait", language).search(text, 0, start) or rule("ahead", language).match(text, end)
                ):
                    waits.append(Wait(length, each_side=bool(rule("each_side", language).match(text, end))))
    return tuple(waits)


def _loose_at(text: str, start: int, language: str) -> tuple[timedelta, int] | None:
    """What only a recipe says: "a few minutes", "overnight"."""
    piece = piece_at(text, start, "waits", language)
    return (
        (_length(sum(amount * _SECONDS[unit] for unit, amount in piece.fields.items())), piece.end) if piece else None
    )


def duration_at(text: str, start: int, language: str) -> tuple[timedelta, int] | None:
    """The length of time that starts there in a `plain` text, and where it ends."""
    seconds, end, smallest = 0, start, _MOST_SECONDS
    while piece := piece_at(text, start, "durations", language):
        units = [_SECONDS[unit] for unit in piece.fields]
        if max(units) >= smallest:
            break
        seconds += sum(amount * _SECONDS[unit] for unit, amount in piece.fields.items())
        end, smallest = piece.end, min(units)
        start = joined.end() if (joined := rule("and", language).match(text, end)) else end
    if smallest == _MOST_SECONDS:
        return None
    return _length(seconds), end


def _length(seconds: float) -> timedelta:
    return timedelta(seconds=round(max(-_MOST_SECONDS, min(seconds, _MOST_SECONDS))))
