"""Lengths of time: "mezz'ora", "an hour and a half", "1h30"."""

from datetime import timedelta
from math import ceil

from kitchen.data import languages_from
from kitchen.grammar.text import tidy
from kitchen.grammar.timewords import WORD_START, piece_at, plain, rule

_SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
# Far past any limit that a rule sets, and well within what a date can hold.
_MOST_SECONDS = 10**10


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
    text, waits, end = plain(text), [], 0
    for word in WORD_START.finditer(text):
        if word.start() >= end and (found := duration_at(text, word.start(), language)):
            waits.append(found[0])
            end = found[1]
    return max((wait for wait in waits if wait > timedelta()), default=None)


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
    return timedelta(seconds=round(max(-_MOST_SECONDS, min(seconds, _MOST_SECONDS)))), end
