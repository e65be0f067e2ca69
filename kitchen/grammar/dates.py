"""Dates as people type them. The household's region says whether the day or the month is first."""

import re
from calendar import monthrange
from datetime import date, timedelta
from functools import cache

from kitchen.lexicon.numbers import number_at
from kitchen.lexicon.words import Vocabulary, Words, listed, own, table
from kitchen.region import dialect_in_use

# A date with no year is the next such day, unless it has only just gone by.
_JUST_GONE = timedelta(days=30)
_YEARS_AROUND = 30
_MOST_LEADS = 4
_IN_FIGURES = re.compile(r"(\d{1,4})([-/.])(\d{1,4})(?:\2(\d{1,4}))?")

_Dated = tuple[date, int]


def read_date(text: str, language: str, today: date) -> date | None:
    """The whole text as a date."""
    words = Words(text, language)
    found = date_at(words, 0, today)
    return found[0] if found and words.past(found[1], ".") == words.count else None


def date_at(words: Words, at: int, today: date) -> _Dated | None:
    """The date that starts here, and where it ends."""
    for _ in range(_MOST_LEADS):
        try:
            for reader in (_relative, _weekday, _in_figures, _with_a_month, _day_alone):
                if found := reader(words, at, today):
                    return found if abs(found[0].year - today.year) <= _YEARS_AROUND else None
        except (ValueError, OverflowError):  # the 31st of February
            return None
        if (after := _past(words, at, "lead")) == at:
            break
        at = after
    return None


def _relative(words: Words, at: int, today: date) -> _Dated | None:
    if named := _numbered(words.language, "days_from_today").at(words, at):
        return today + timedelta(days=named[0]), named[1]
    if (after := _past(words, at, "end_of")) > at:
        end = _past(words, after, "this_month")
        return (_month_end(today.year, today.month), end) if end > after else _with_a_month(words, after, today)
    number = number_at(words, _past(words, at, "within"))
    if number is None or number.value is None or number.value.denominator > 1:
        return None
    after = listed(words.language, "numbers", "of").past(words, number.end)
    if days := _numbered(words.language, "days").at(words, after):
        return today + timedelta(days=int(number.value) * days[0]), days[1]
    if months := _numbered(words.language, "whole_months").at(words, after):
        last = _month_end(today.year, today.month + int(number.value) * months[0])
        return last.replace(day=min(today.day, last.day)), months[1]
    return None


def _weekday(words: Words, at: int, today: date) -> _Dated | None:
    if not (found := _numbered(words.language, "weekdays").at(words, at)):
        return None
    weekday, end = found
    if exact := _in_figures(words, end, today) or _with_a_month(words, end, today):
        return exact
    if (exact := _day_alone(words, end, today)) and exact[0].weekday() == weekday:
        return exact
    return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1), _past(words, end, "next")


def _in_figures(words: Words, at: int, today: date) -> _Dated | None:
    end = at + 3 if words.folded[at + 1] == "-" and words.is_glued(at + 1) else at + 1
    if not (figures := _IN_FIGURES.fullmatch("".join(words.folded[at:end]))):
        return None
    first, second, third = int(figures[1]), int(figures[3]), figures[4]
    if len(figures[1]) == 4:
        return date(first, second, int(third)) if third else _month_end(first, _checked(second)), end
    is_month_first = first <= 12 and dialect_in_use.get().region.month_first
    if third:
        day, month = (second, first) if second > 12 or is_month_first else (first, second)
        return date(_year(int(third)), month, day), end
    if is_month_first and second <= 31:
        return _next(today, first, second), end
    if second <= 12:
        return _next(today, second, first), end
    if second <= 31 and own(words.language, "dates")["month_then_day"]:
        return _next(today, first, second), end
    return (_month_end(_year(second), _checked(first)), end) if _year(second) >= today.year - 1 else None


def _with_a_month(words: Words, at: int, today: date) -> _Dated | None:
    """A month alone is its last day, as on a pack."""
    day, after = _day(words, at)
    if not (found := _numbered(words.language, "months").at(words, _past(words, after, "link") if day else at)):
        return None
    month, end = found[0] + 1, found[1]
    if not day and words.folded[after := _past(words, end, "link")].isdecimal():
        day, after = _day(words, after)
        end = after if day else end
    after = _past(words, words.past(end, ","), "link")
    year, is_last = words.folded[after], not words.folded[after + 1].isalpha()
    if year.isdecimal() and (
        (len(year) == 4 and year.startswith("20")) or (len(year) == 2 and is_last and words.folded[end] != ",")
    ):
        return date(_year(int(year)), month, day) if day else _month_end(_year(int(year)), month), after + 1
    return _next(today, month, day) if day else _month_end(today.year + (month < today.month), month), end


def _day_alone(words: Words, at: int, today: date) -> _Dated | None:
    """The next such day of a month: "the 28th". A bare number is one only after another word, and before none."""
    day, end = _day(words, at)
    if not day or not words.folded[at].isdecimal():
        return None
    is_announced = end > at + 1 or (at > 0 and _past(words, at - 1, "lead") == at)
    if not is_announced and (at == 0 or words.folded[end].isalpha()):
        return None
    months = (_month_end(today.year, today.month + ahead) for ahead in range(3))
    return next(last.replace(day=day) for last in months if day <= last.day and last.replace(day=day) >= today), end


def _day(words: Words, at: int) -> tuple[int, int]:
    """A day of the month and where it ends; 0 where there is none."""
    if (end := _past(words, at, "first")) > at:
        return 1, end
    number = number_at(words, at)
    if number and number.value and number.value.denominator == 1 and number.value <= 31:
        is_an_article = listed(words.language, "numbers", "one").past(words, at) == number.end
        return (0, at) if is_an_article else (int(number.value), _past(words, number.end, "ordinal"))
    return 0, at


def _next(today: date, month: int, day: int) -> date:
    since = today - _JUST_GONE
    return date(since.year + ((month, day) < (since.month, since.day)), month, day)


def _month_end(year: int, month: int) -> date:
    """Month 13 is next year's first."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return date(year, month, monthrange(year, month)[1])


def _checked(month: int) -> int:
    if not 1 <= month <= 12:
        raise ValueError(month)
    return month


def _year(year: int) -> int:
    return 2000 + year if year < 100 else year


def _past(words: Words, at: int, key: str) -> int:
    return listed(words.language, "dates", key).past(words, at)


@cache
def _numbered(language: str, key: str) -> Vocabulary[int]:
    return Vocabulary((phrases, int(number)) for phrases, number in table(language, "dates", key))
