"""The day that some words name. The household's region says whether the day or the month is first."""

import re
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from kitchen.lexicon.durations import length_of
from kitchen.lexicon.timewords import Fields, pieces_at
from kitchen.lexicon.words import Words, own
from kitchen.people.moment import Moment
from kitchen.region import dialect_in_use
from kitchen.value import Refusal

# A date with no year is the next such day, unless it has only just gone by.
_JUST_GONE = timedelta(days=30)
_YEARS_AROUND = 30
_LONGEST = 200


def read_date(text: str, language: str, today: date) -> date | None:
    """The whole text as the date on a pack: on a Friday, "Friday" is a week away."""
    moment = read_moment(text, "date", language, today)
    return _ahead(moment, today) if moment else None


def date_at(words: Words, at: int, today: date) -> tuple[date, int] | None:
    """The date on a pack that starts here, and where it ends."""
    return next(((_ahead(moment, today), end) for moment, end in moments_at(words, at, "date", today)), None)


def read_moment(text: str, table: str, language: str, today: date) -> Moment | None:
    """The whole text as a day of that table of `when.toml`. A number by itself is none."""
    words = Words(text[:_LONGEST].rstrip(" ."), language)
    moment, end = next(moments_at(words, 0, table, today), (None, 0))
    return moment if end == words.count and not words.text.isdecimal() else None


def moment_of(fields: Fields, language: str, today: date) -> Moment:
    """Refuses the 31st of February."""
    said = dict(fields)
    if said.keys() & {"hours", "minutes", "seconds"}:
        said["wait"] = length_of({unit: said.pop(unit, 0) for unit in ("hours", "minutes", "seconds")})
    if "years" in said:
        said["months"] = 12 * said.pop("years")
    if said.pop("ago", False):
        said["days"] = -said["days"]
    try:
        if "figures" in said:
            said["date"] = _in_figures(said.pop("figures"), language, today)
        elif "month" in said:
            said["date"] = _dated(today, said.pop("month"), said.pop("monthday", None), said.pop("year", None))
    except ValueError as error:
        raise Refusal("tasks.no_such_time") from error
    return Moment(**said)


def moments_at(words: Words, at: int, table: str, today: date) -> Iterator[tuple[Moment, int]]:
    """The longest first. Where that is no day of the calendar, a part of it is none either."""
    for end, fields in pieces_at(words, at, table):
        try:
            moment = moment_of(fields, words.language, today)
            day = moment.day(today)
        except (Refusal, ValueError, OverflowError):
            return
        if abs(day.year - today.year) > _YEARS_AROUND or (moment.days or moment.weeks or moment.months or 0) % 1:
            return
        if not (moment.monthday and moment.weekdays) or day.weekday() in moment.weekdays:  # not "Friday, 6 eggs"
            yield moment, end


def _ahead(moment: Moment, today: date) -> date:
    return replace(moment, following=bool(moment.weekdays and not moment.monthday)).day(today)


def _in_figures(text: str, language: str, today: date) -> date:
    first, second, *third = map(int, re.findall(r"\d+", text))
    if text[:4].isdecimal():
        return _dated(today, second, third[0] if third else None, first)
    is_month_first = first <= 12 and dialect_in_use.get().region.month_first
    if third:
        return _dated(today, *((first, second) if second > 12 or is_month_first else (second, first)), third[0])
    if second <= 12 and not is_month_first:
        return _dated(today, second, first)
    if second <= 31 and (is_month_first or own(language, "when")["month_then_day"]):
        return _dated(today, first, second)
    if (day := _dated(today, first, None, second)).year < today.year - 1:
        raise ValueError(text)
    return day


def _dated(today: date, month: int, day: int | None, year: int | None = None) -> date:
    """A month alone is its last day, as on a pack."""
    if year is None:
        since = today if day is None else today - _JUST_GONE
        year = since.year + ((month, day or 31) < (since.month, since.day))
    year += 2000 * (year < 100)
    return date(year, month, monthrange(year, month)[1] if day is None else day)
