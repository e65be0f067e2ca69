"""Days inside a longer sentence."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache, lru_cache

from kitchen.grammar.dates import date_at, read_date
from kitchen.grammar.shopping import pattern
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import Vocabulary, Words, table

_MOST_WORDS_IN_A_DAY = 5
_MOST_DAYS_AGO = 60
_WEEK = timedelta(days=7)
_NAMES_OF_TIME = ("weekdays", "months", "days_from_today", "days", "whole_months")


@lru_cache(maxsize=16)  # several features read the same message
def may_name_a_day(text: str, language: str, today: date) -> bool:
    """A quick look, to spare plain talk a search for its date."""
    words, names = Words(text, language), _names_of_time(language)
    return any(
        date_at(words, at, today) if word[0].isdecimal() else names.past(words, at) > at
        for at, word in enumerate(words.folded[: words.count])
    )


def past_days(text: str, language: str, today: date) -> Iterator[tuple[date, str]]:
    """Each way to read a day that has been, or today, off the start or the end of the text, with the rest."""
    words = tidy(text).strip(" .!").split()
    for size in range(min(len(words) - 1, _MOST_WORDS_IN_A_DAY), 0, -1):
        for said, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            day = _past_day(fold(" ".join(said)).strip(",:"), language, today)
            if day and not pattern("deadline").search(fold(text)):
                yield day, " ".join(rest).strip(" ,")


def _past_day(said: str, language: str, today: date) -> date | None:
    if pattern("earlier_today").fullmatch(said):
        return today
    if pattern("last_night").fullmatch(said):
        return today - timedelta(days=1)
    if (ago := pattern("days_ago").fullmatch(said)) and (count := read_number(ago[ago.lastindex or 0], language)):
        return today - timedelta(days=int(count)) if count <= _MOST_DAYS_AGO else None
    said = pattern("around_a_past_day").sub("", said).strip()
    if not (day := read_date(said, language, today)) or day <= today:
        return day
    is_a_weekday = not pattern("day_to_come").search(said) and day <= today + _WEEK
    return day - _WEEK if is_a_weekday else None


@cache
def _names_of_time(language: str) -> Vocabulary[str]:
    return Vocabulary(entry for key in _NAMES_OF_TIME for entry in table(language, "dates", key))
