"""A plan's meals, a daily target, and how often. The words are in `data/<language>/planning.toml`."""

import re
from functools import cache

from kitchen.data import languages_from, read_toml
from kitchen.lexicon.text import fold
from kitchen.lexicon.timewords import whole_number
from kitchen.recipe import MealKind

_ALL = (MealKind.BREAKFAST, MealKind.LUNCH, MealKind.DINNER)
_PERIODS = {"day": 1, "week": 7, "month": 30}


def read_meals(text: str, language: str) -> tuple[tuple[MealKind, ...], bool, str]:
    """The meals that are named, whether they come on top of the plan's own, and the other words."""
    rest, found = fold(text), set()
    for word in ("all", *_ALL, MealKind.SNACK, "also", "only"):
        for spoken in languages_from(language):
            rest, count = _rule(spoken, word).subn(" ", rest)
            found |= {word} if count else set()
    meals = tuple(kind for kind in MealKind if kind in found or ("all" in found and kind in _ALL))
    # "Plan the lunches" is no reason to stop planning dinner.
    return meals, "also" in found or (len(meals) == 1 and "only" not in found), rest


def read_target(text: str, language: str) -> dict[str, int]:
    """By "kcal" and "protein"; nothing unless every word is understood."""
    rest, amounts = re.sub(r"(?<=\d)[.,](?=\d{3}\b)", "", fold(text)), {}
    for spoken in languages_from(language):
        for name in ("kcal", "protein"):
            if match := _rule(spoken, name).search(rest):
                amounts[name], rest = int(match[1]), rest.replace(match[0], " ")
    for spoken in languages_from(language):
        rest = _rule(spoken, "idle").sub(" ", rest)
    return {} if re.search(r"\w", rest) else amounts


def read_period(text: str, language: str) -> tuple[int, str, bool]:
    """The days of "a week" or "every 3 days" (0 for none), the other words, and whether it is for each person."""
    for spoken in languages_from(language):
        for name, days in _PERIODS.items():
            match = _rule(spoken, name).search(fold(text))
            if match and (count := whole_number(match[1], spoken) if match[1] else 1):
                rest, each = _rule(spoken, "each").subn(" ", f"{text[: match.start()]} {text[match.end() :]}")
                return days * count, rest.strip(" ,"), bool(each)
    return 0, text, False


@cache
def _rule(language: str, name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{read_toml(language, 'planning.toml')[name]})\b")
