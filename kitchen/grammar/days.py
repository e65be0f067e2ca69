"""Days inside a longer sentence."""

from datetime import date
from functools import cache, lru_cache

from kitchen.grammar.dates import date_at
from kitchen.grammar.words import Vocabulary, Words, table

_NAMES_OF_TIME = ("weekdays", "months", "days_from_today", "days", "whole_months")


@lru_cache(maxsize=16)  # several features read the same message
def may_name_a_day(text: str, language: str, today: date) -> bool:
    """A quick look, to spare plain talk a search for its date."""
    words, names = Words(text, language), _names_of_time(language)
    return any(
        date_at(words, at, today) if word[0].isdecimal() else names.past(words, at) > at
        for at, word in enumerate(words.folded[: words.count])
    )


@cache
def _names_of_time(language: str) -> Vocabulary[str]:
    return Vocabulary(entry for key in _NAMES_OF_TIME for entry in table(language, "dates", key))
