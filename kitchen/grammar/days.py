"""Days inside a longer sentence."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from kitchen.grammar.dates import date_at, moments_at, read_moment
from kitchen.lexicon.text import tidy
from kitchen.lexicon.timewords import piece_at
from kitchen.lexicon.words import Words
from kitchen.people.moment import Moment

_MOST_WORDS_IN_A_DAY = 6
_LONGEST_AGO = timedelta(days=60)
_LONGEST = 200
_DAYS_IN = {"days": 1, "weeks": 7, "months": 30, "years": 365}


def read_day(text: str, language: str, today: date) -> date | None:
    """The whole text as the day of a dinner. On a Friday "Friday" is tonight, and "next Friday" is not."""
    moment = read_moment(text.strip(" ,:.-"), "evening", language, today)
    return moment.day(today) if moment else None


def day_among(words: list[str], language: str, today: date) -> tuple[str, date] | None:
    """The longest run of these words that names a dinner's day, and that day."""
    sizes = range(_MOST_WORDS_IN_A_DAY, 0, -1)
    runs = (" ".join(words[at : at + size]) for size in sizes for at in range(len(words) - size + 1))
    return next(((run, day) for run in runs if (day := read_day(run, language, today))), None)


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
    starts = range(words.count)
    if not any(piece_at(words, at, "past") for at in starts) or any(piece_at(words, at, "deadline") for at in starts):
        return
    for said, rest in sorted(_ends(text.strip(" .!")), key=lambda one: -one[0].count(" ")):
        if (moment := read_moment(said.strip(",:"), "past", language, today)) and (day := _behind(moment, today)):
            yield day, rest.strip(" ,")


def past_day_at(words: Words, at: int, today: date) -> tuple[date, int] | None:
    """The day that has been, or today, which starts here in the middle of a sentence; and where it ends."""
    found = ((_behind(moment, today), end) for moment, end in moments_at(words, at, "gone", today))
    return next(((day, end) for day, end in found if day), None)


def period_in(text: str, language: str) -> tuple[int, str]:
    """The days of "a week" or "every 3 days", 0 for none, and the other words."""
    words = Words(text[:_LONGEST], language)
    for at in range(words.count):
        if piece := piece_at(words, at, "period"):
            days = sum(piece.fields.get(unit, 0) * size for unit, size in _DAYS_IN.items())
            return max(int(days), 0), f"{words.cut(0, at)} {words.cut(piece.end, words.count)}".strip(" ,")
    return 0, text


def _behind(moment: Moment, today: date) -> date | None:
    is_a_weekday = moment.weekdays and not (moment.following or moment.date or moment.monthday)
    day = moment.day(today - timedelta(days=6) if is_a_weekday else today)
    return day if today - _LONGEST_AGO <= day <= today else None


def _ends(text: str, *, leading: bool = True, trailing: bool = True) -> Iterator[tuple[str, str]]:
    words = tidy(text).split()
    sizes = range(min(len(words) - 1, _MOST_WORDS_IN_A_DAY), 0, -1)
    yield from ((" ".join(words[:size]), " ".join(words[size:])) for size in sizes if leading)
    yield from ((" ".join(words[-size:]), " ".join(words[:-size])) for size in sizes if trailing)
