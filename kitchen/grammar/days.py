"""Days inside a longer sentence."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from kitchen.grammar.dates import date_at, read_moment
from kitchen.lexicon.text import tidy
from kitchen.lexicon.timewords import piece_at
from kitchen.lexicon.words import Words

_MOST_WORDS_IN_A_DAY = 6
_LONGEST_AGO = timedelta(days=60)
_LONGEST = 200


def read_day(text: str, language: str, today: date) -> date | None:
    """The whole text as the day of a dinner. On a Friday "Friday" is tonight, and "next Friday" is not."""
    moment = read_moment(text.strip(" ,:.-"), "evening", language, today)
    return moment.day(today) if moment else None


@lru_cache(maxsize=16)  # several features read the same message
def may_name_a_day(text: str, language: str, today: date) -> bool:
    words = Words(text, language)
    return any(date_at(words, at, today) for at in range(words.count)) and not text.strip().isdecimal()


def days_off(
    text: str, language: str, today: date, *, leading: bool = False, trailing: bool = False
) -> Iterator[tuple[date, str]]:
    """Each way to read a dinner's day off the start or the end of the text, with the rest; the longest day first."""
    if may_name_a_day(text[:_LONGEST], language, today):
        for said, rest in _ends(text[:_LONGEST], leading=not trailing, trailing=not leading):
            is_a_count = piece_at(words := Words(said, language), 0, "head_count")
            if not (is_a_count and is_a_count.end == words.count) and (day := read_day(said, language, today)):
                yield day, rest.strip(" ,:.-–")


def past_days(text: str, language: str, today: date) -> Iterator[tuple[date, str]]:
    """The same for a day that has been, or today."""
    words = Words(text, language)
    if any(piece_at(words, at, "deadline") for at in range(words.count)):
        return
    for said, rest in sorted(_ends(text.strip(" .!")), key=lambda one: -one[0].count(" ")):
        if moment := read_moment(said.strip(",:"), "past", language, today):
            is_a_weekday = moment.weekdays and not (moment.following or moment.date or moment.monthday)
            day = moment.day(today - timedelta(days=6) if is_a_weekday else today)
            if today - _LONGEST_AGO <= day <= today:
                yield day, rest.strip(" ,")


def _ends(text: str, *, leading: bool = True, trailing: bool = True) -> Iterator[tuple[str, str]]:
    words = tidy(text).split()
    sizes = range(min(len(words) - 1, _MOST_WORDS_IN_A_DAY), 0, -1)
    yield from ((" ".join(words[:size]), " ".join(words[size:])) for size in sizes if leading)
    yield from ((" ".join(words[-size:]), " ".join(words[:-size])) for size in sizes if trailing)
