"""What people say of a plan: its days, its length, its table. The words are in `data/<language>/plan.toml`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from kitchen.cookbook import dishes
from kitchen.cookbook.wish import is_a_dish_first
from kitchen.data import languages_from, read_toml
from kitchen.grammar.dates import read_date
from kitchen.grammar.days import may_name_a_day
from kitchen.lexicon import names
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold, tidy
from kitchen.plan.meal import LONGEST_ABSENCE, MOST_DAYS, Absence, Meal
from kitchen.plan.writing import title_in

_LONGEST = 200
_MOST_WORDS_IN_A_DAY = 6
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
    readings = (
        _request(" ".join(re.findall(r"[-\w]+", fold(text))), spoken, today) for spoken in languages_from(language)
    )
    return next(filter(None, readings), None) if len(text) <= _LONGEST else None


def read_day(text: str, language: str, today: date) -> date | None:
    """The whole text as a day. On a Friday "Friday" is tonight, and "next Friday" is not."""
    for spoken in languages_from(language):
        bare = _rule("day_tail", spoken).sub("", _rule("day_lead", spoken).sub("", fold(text).strip(" ,:.-")))
        if bare and (day := read_date(bare, spoken, today) or read_date(fold(text), spoken, today)):
            is_next = any(_rule("not_tonight", other).search(bare) for other in languages_from(language))
            return today if day == today + timedelta(days=_WEEK) and not is_next else day
    return None


def splits(
    text: str, language: str, today: date, *, leading: bool = False, trailing: bool = False
) -> Iterator[tuple[date, str]]:
    """Each way to read a day off the start or the end of the text, with the rest; the longest day first."""
    if not may_name_a_day(text[:_LONGEST], language, today):
        return
    words = tidy(text[:_LONGEST]).split()
    for at_the_start in (True,) if leading else (False,) if trailing else (True, False):
        for size in range(min(len(words) - 1, _MOST_WORDS_IN_A_DAY), 0, -1):
            said, rest = (words[:size], words[size:]) if at_the_start else (words[-size:], words[:-size])
            is_a_count = after("not_a_day", " ".join(said), language) == ""
            if not is_a_count and (day := read_day(" ".join(said), language, today)):
                yield day, " ".join(rest).strip(" ,:.-–")


def read_absence(text: str, language: str, today: date) -> Absence | None:
    """ "From Saturday for a week", "fino al 6", "next week"; None unless it is two nights or more."""
    readings = (_absence(fold(text[:_LONGEST]), spoken, today) for spoken in languages_from(language))
    absence = next(filter(None, readings), None)
    return absence if absence and 0 < (absence.last - absence.first).days <= LONGEST_ABSENCE else None


def meal_named(text: str, meals: list[Meal], language: str, today: date) -> Meal | None:
    """The one meal with all these words in its title. Not by a bare food: "drop the eggs" may mean the pantry's."""
    for day, rest in splits(text, language, today, trailing=True):
        if found := [meal for meal in meals if meal.day == day and _is_called(meal, rest, language)]:
            return found[0]
    found = [meal for meal in meals if not meal.cooked and _is_called(meal, text, language)]
    return found[0] if len(found) == 1 and not is_only_a_food(text, language) else None


def read_diners(text: str, language: str) -> int | None:
    """The whole text as a number at the table: "siamo in sei"."""
    return _people("diners", text, language)


def read_guests(text: str, language: str) -> int | None:
    """The whole text as a number of more diners than usual: "vengono tre amici"."""
    return _people("guests", text, language)


def _people(rule: str, text: str, language: str) -> int | None:
    for spoken in languages_from(language):
        match = _rule(rule, spoken).fullmatch(fold(text))
        if match and (number := read_number(match[1], spoken)) is not None and number.denominator == 1:
            return int(number)
    return None


def is_a_dated_pack(text: str, language: str) -> bool:
    return any(_rule("deadline", spoken).search(fold(text)) for spoken in languages_from(language))


def is_a_remark(text: str, language: str) -> bool:
    return any(_rule("remark", spoken).search(fold(text)) for spoken in languages_from(language))


def is_only_a_food(text: str, language: str) -> bool:
    """Eggs are; lasagne are a dish too."""
    name = after("article", text, language) or text
    for spoken in languages_from(language):
        name = name[: found.start()] if (found := _rule("is_meant", spoken).search(fold(name))) else name
    food = names.exact(name, language)
    return food is not None and {food, fold(name)}.isdisjoint(dishes()) and not is_a_dish_first(name)


def without_the_meal(text: str, language: str) -> str:
    """ "Frittata for dinner" is "frittata"."""
    found = (_rule("for_dinner", spoken).search(fold(text)) for spoken in languages_from(language))
    return next((text[: match.start()] for match in found if match), text)


def after(rule: str, text: str, language: str) -> str | None:
    """What follows, if the text opens with the words of that rule."""
    found = (_rule(rule, spoken).match(fold(text)) for spoken in languages_from(language))
    return next((text[match.end() :].strip() for match in found if match), None)


def _absence(text: str, language: str, today: date) -> Absence | None:
    text = " ".join(_rule("destination", language).sub(" ", text).replace(",", " ").split())
    is_named = _rule("weekend", language).search(text) or _rule("a_week", language).search(text)
    if is_named and (request := _request(text, language, today)) and request.start and not request.servings:
        days = request.dates(today)
        return Absence(first=days[0], last=days[-1])
    marks = list(_rule("absence", language).finditer(text))
    ends = [*(mark.start() for mark in marks), len(text)]
    said = {mark.lastgroup: text[mark.end() : end].strip() for mark, end in zip(marks, ends[1:], strict=True)}
    start = said.pop("start", "") or text[: ends[0]].strip()
    first = _day_or_number(start, language, today) if start else today
    if first is None or first < today or len(said) != 1:
        return None
    ((kind, end),) = said.items()
    if kind == "length":
        back = read_date(f"{read_toml(language, 'plan.toml')['within']} {end}", language, first)
    elif (back := _day_or_number(end, language, today)) and back <= first:
        back = _day_or_number(end, language, first + timedelta(days=1))
    return Absence(first=first, last=back - timedelta(days=kind != "until")) if back else None


def _day_or_number(text: str, language: str, today: date) -> date | None:
    """After "dal" or "until", a bare number is a day of the month."""
    return read_day(text, language, today) or read_date(f": {text}", language, today)


def _is_called(meal: Meal, text: str, language: str) -> bool:
    said = set(re.findall(r"\w{3,}", fold(after("article", text, language) or text)))
    return bool(said) and said <= set(re.findall(r"\w+", fold(f"{title_in(meal, language)} {meal.note}")))


def _request(text: str, language: str, today: date) -> Request | None:
    start, numbers = None, dict[str, int]()
    text, weekend = _rule("weekend", language).subn("", text)
    text, next_week = _rule("next_week", language).subn("", text)
    if next_week:
        start = today + timedelta(days=_WEEK - today.weekday())
    if weekend:
        start = max(today, (start or today) + timedelta(days=_SATURDAY - (start or today).weekday()))
        numbers["days"] = _WEEK - start.weekday()
    text = _rule("a_week", language).sub("", text)
    for rule, name in (("days", "days"), ("people", "servings"), ("for", "servings"), ("alone", "days")):
        text = _rule("filler", language).sub("", text).strip() if rule == "alone" else text
        for match in _rule(rule, language).finditer(text):
            number = read_number(match[1].lstrip("-"), language)
            if name not in numbers and number is not None and number.denominator == 1:
                numbers[name] = 0 if match[1].startswith("-") else int(number)
                text = text.replace(match[0], "", 1)
    return None if text.strip() else Request(numbers.get("days"), numbers.get("servings"), start)


@cache
def _rule(name: str, language: str) -> re.Pattern[str]:
    return re.compile(read_toml(language, "plan.toml")[name])
