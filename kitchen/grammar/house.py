"""Sentences that change a setting: "di solito ho mezz'ora", "add butter to the staples"."""

from collections.abc import Callable, Collection, Mapping
from functools import cache

from kitchen.data import LANGUAGES, read_toml
from kitchen.food import FoodId
from kitchen.grammar import diets
from kitchen.grammar.phrases import phrases
from kitchen.lexicon import names
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.text import fold
from kitchen.lexicon.timewords import whole_number
from kitchen.value import Value


class Setting(Value):
    """One change; what it leaves unset stays."""

    minutes: int | None = None
    pans: int | None = None
    more_staples: frozenset[FoodId] = frozenset()
    fewer_staples: frozenset[FoodId] = frozenset()
    zone: str = ""  # as it was typed
    language: str | None = None  # empty for whichever the person writes in
    reset: bool = False


def read_setting(text: str, language: str, *, is_command: bool) -> Setting | None:
    """An intent that ends in `_bare` is too short to be sure of, except after the command."""
    for phrase in phrases(text, language):
        intent = phrase.intent.removesuffix("_bare") if is_command else phrase.intent
        if intent in _READERS:
            name, reader = _READERS[intent]
            if (value := reader(phrase.slots.get("value", ""), phrase.language)) is not None:
                return Setting.model_validate({name: value})
    if not is_command:
        return None
    alone = Setting(minutes=_minutes(text, language), language=diets.meaning("languages", text))
    return None if alone == Setting() else alone


def read_zone(text: str, zones: Collection[str]) -> str | None:
    """A time zone by its name or its city: "Europe/London", "new york", "Londra"."""
    wanted = "_".join(fold(text).strip(" .!").split())
    wanted = _cities().get(wanted, wanted).lower()
    return max((zone for zone in zones if wanted in (zone.lower(), zone.lower().rpartition("/")[2])), default=None)


def _minutes(text: str, language: str) -> int | None:
    return bare if (bare := whole_number(text, language)) is not None else read_minutes(text, language)


def _foods(text: str, language: str) -> list[FoodId] | None:
    foods = [names.exact(item, language) for item in diets.items(text)]
    return [food for food in foods if food] if foods and all(foods) else None


_READERS: Mapping[str, tuple[str, Callable[[str, str], object]]] = {
    "house.minutes": ("minutes", _minutes),
    "house.usual_time": ("minutes", read_minutes),
    "house.pans": ("pans", whole_number),
    "house.more_staples": ("more_staples", _foods),
    "house.fewer_staples": ("fewer_staples", _foods),
    "house.zone": ("zone", lambda text, _: text),
    "house.language": ("language", lambda text, _: diets.meaning("languages", text)),
    "house.reset": ("reset", lambda *_: True),
}


@cache
def _cities() -> dict[str, str]:
    return {city: zone for language in LANGUAGES for city, zone in read_toml(language, "when.toml")["zones"].items()}
