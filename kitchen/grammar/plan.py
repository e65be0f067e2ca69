"""What people say of a plan: its length, its table, its meals, a daily target, and days away."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from kitchen.grammar.dates import read_date, read_moment
from kitchen.grammar.days import read_day
from kitchen.grammar.meal_words import Rest, after, found
from kitchen.lexicon.timewords import whole_number
from kitchen.plan.meal import LONGEST_ABSENCE, MOST_DAYS, PLANNED, Absence
from kitchen.recipe import MealKind

_SATURDAY, _WEEK = 5, 7


@dataclass(frozen=True, slots=True)
class Request:
    """None is "not said"."""

    days: int | None = None
    servings: int | None = None
    start: date | None = None

    def dates(self, first: date) -> list[date]:
        return [(self.start or first) + timedelta(days=ahead) for ahead in range(self.days or MOST_DAYS)]


def read_request(text: str, language: str, today: date) -> Request | None:
    """ "5", "three days for 4", "il weekend"; None unless every word is understood."""
    rest, start, days = Rest(text, language), None, None
    is_a_weekend = rest.take("weekend")
    if rest.take("next_week"):
        start = today + timedelta(days=_WEEK - today.weekday())
    if is_a_weekend:
        start = max(today, (start or today) + timedelta(days=_SATURDAY - (start or today).weekday()))
        days = _WEEK - start.weekday()
    rest.take("a_week")
    days, servings = days or rest.number("days"), rest.number("diners")
    servings = rest.number("people") if servings is None else servings
    rest.take("filler")
    if days is None and (days := whole_number(rest.text, language)) is not None:
        return Request(days, servings, start)
    return None if rest.text else Request(days, servings, start)


def read_meals(text: str, language: str) -> tuple[tuple[MealKind, ...], bool, str]:
    """The meals that are named, whether they come on top of the plan's own, and the other words."""
    rest = Rest(text, language)
    named = {*PLANNED} - {MealKind.SNACK} if rest.take("all_meals") else set()
    named |= {kind for kind in PLANNED if any([rest.take(kind), rest.take(f"every_{kind}")])}
    also, only = rest.take("also"), rest.take("only")
    # "Plan the lunches" is no reason to stop planning dinner.
    return tuple(kind for kind in MealKind if kind in named), also or (len(named) == 1 and not only), rest.text


def read_target(text: str, language: str) -> tuple[int | None, int | None]:
    """Calories and grams of protein; neither unless every word is understood."""
    rest = Rest(re.sub(r"(?<=\d)(?=[a-z])", " ", re.sub(r"(?<=\d)[.,](?=\d{3}\b)", "", text.lower())), language)
    target = rest.number("kcal"), rest.number("protein")
    rest.take("around_a_target")
    return (None, None) if rest.text else target


def read_count(key: str, text: str, language: str) -> int | None:
    """The whole text as a number of `we_are` ("siamo in sei") or of `guests` ("vengono tre amici")."""
    rest = Rest(text, language)
    count = rest.number(key)
    return None if rest.text else count


def read_absence(text: str, language: str, today: date) -> Absence | None:
    """ "From Saturday for a week", "fino al 6", "next week"; None unless it is two nights or more."""
    rest = Rest(text.replace(",", " "), language)
    rest.take("destination")
    request = read_request(rest.text, language, today)
    if request and request.start and not request.servings:
        return _checked(request.start, request.dates(today)[-1])
    for kind in ("back", "length", "until"):
        for start, end, _ in found(kind, rest.text, language):
            if not start and (since := next(found("since", end, language), None)):
                start, end = since.after, since.before
            first = _day(after("since", start, language) or start, language, today) if start else today
            if first and first >= today and (back := _end(kind, end, first, language, today)):
                return _checked(first, back - timedelta(days=kind != "until"))
    return None


def _end(kind: str, text: str, first: date, language: str, today: date) -> date | None:
    if kind == "length":
        return length.day(first) if (length := read_moment(text, "span", language, first)) else None
    day = _day(text, language, today)
    return _day(text, language, first + timedelta(days=1)) if day and day <= first else day


def _day(text: str, language: str, today: date) -> date | None:
    """After "dal" or "until", a bare number is a day of the month."""
    return read_day(text, language, today) or read_date(f": {text}", language, today)


def _checked(first: date, last: date) -> Absence | None:
    return Absence(first=first, last=last) if 0 < (last - first).days <= LONGEST_ABSENCE else None
