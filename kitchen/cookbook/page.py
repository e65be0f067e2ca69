"""A dish's words, made to agree with the foods that go into it. `docs/dishes.md` gives the syntax."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from kitchen import catalogue
from kitchen.data import FOLDER, read_toml
from kitchen.food import Aisle, FoodId
from kitchen.quantity import Quantity, Unit

Cast = Mapping[str, tuple[FoodId, Quantity]]

_ABOUT_TWO = 1.5
_IF, _SINGULAR = "if", "one"
_PHRASE = re.compile(r"<(\w+)>")
_SLOT = re.compile(r"\{(?:(\S+) )?([\w+]+)\}")
_OPTION = re.compile(r"\[([^\[\]]*)\]")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))\w")


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    steps: tuple[str, ...]
    tip: str
    also: str  # other names that people ask for it by


def page(dish: str, language: str) -> Page:
    return _pages(language)[dish]


@cache
def words(language: str) -> Mapping[str, Any]:
    return read_toml(language, "cookbook", "words.toml")


def write(text: str, cast: Cast, language: str) -> str:
    def choose(option: re.Match[str]) -> str:
        return next((way for way in option[1].split("|") if _is_filled(way, cast)), "")

    def fill(slot: re.Match[str]) -> str:
        form, roles = slot[1], [role for role in slot[2].split("+") if role in cast]
        if form == _IF or not roles:
            return ""
        if form in words(language)["by_food"]:
            return _SLOT.sub(fill, _by_food(form, roles, cast, language))
        goes_on = re.match(words(language)["list_goes_on"], slot.string[slot.end() :]) is not None
        return _inflected(form, [_name(*cast[role], language) for role in roles], language, goes_on=goes_on)

    text = _PHRASE.sub(lambda name: str(words(language)["phrases"][name[1]]), text)
    written = " ".join(_SLOT.sub(fill, _OPTION.sub(choose, text)).split())
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), written)


@cache
def _pages(language: str) -> Mapping[str, Page]:
    return {
        dish: Page(entry["title"], tuple(entry["steps"]), entry["tip"], entry.get("also", ""))
        for path in sorted((FOLDER / language / "cookbook" / "dishes").glob("*.toml"))
        for dish, entry in read_toml(language, "cookbook", "dishes", path.name).items()
    }


def _is_filled(text: str, cast: Cast) -> bool:
    return all(any(role in cast for role in roles.split("+")) for _, roles in _SLOT.findall(text))


def _by_food(form: str, roles: list[str], cast: Cast, language: str) -> str:
    """A sentence for each way of treating these foods: "Slice the onion and leek. Drain the beans."."""
    known = _sentences(form, language)
    alike: dict[str, list[str]] = {}
    for role in roles:
        sentence = next((known[kind] for kind in catalogue.lineage(cast[role][0]) if kind in known), "")
        alike.setdefault(sentence, []).append(role)
    return " ".join(sentence.replace("food}", "+".join(group) + "}") for sentence, group in alike.items())


@cache
def _sentences(form: str, language: str) -> Mapping[str, str]:
    return {food: sentence for sentence, foods in words(language)["by_food"][form].items() for food in foods.split()}


def _name(food_id: FoodId, quantity: Quantity, language: str) -> tuple[str, str]:
    """The food as this much of it is called, and as one of it is."""
    food = catalogue.food(food_id)
    short = words(language)["names"].get(food_id)
    names = short.split("/") if short else [food.name(language, one=True), food.name(language)]
    pieces = food.convert(quantity, Unit.PIECE)
    # One tin holds many beans, and one bag many peas.
    is_counted = quantity.unit is Unit.PIECE or (Unit.PIECE in food.grams and food.aisle is not Aisle.TINS)
    is_one = is_counted and pieces is not None and pieces < _ABOUT_TWO
    return names[0 if is_one else -1], names[0]


def _inflected(form: str | None, called: list[tuple[str, str]], language: str, *, goes_on: bool) -> str:
    """Where the sentence `goes_on` with more things, the "and" is left for the last of those."""
    grammar = words(language)
    names = [singular if form == _SINGULAR else name for name, singular in called]
    if form and form != _SINGULAR:
        ways = grammar["forms"][form]
        classes = [_agreement(name, language) for name in names]
        if "{}" not in ways[0]:
            return str(ways[classes[0] if len(names) == 1 else _together(classes)])
        names = [_elided(ways[number].format(name), language) for name, number in zip(names, classes, strict=True)]
    if goes_on or len(names) == 1:
        return ", ".join(names)
    return f"{', '.join(names[:-1])} {grammar['and']} {names[-1]}"


def _agreement(name: str, language: str) -> int:
    """Which of a form's four ways goes with the name: masculine, feminine, then the plural of each."""
    return next((int(way) for pattern, way in words(language)["agreement"] if re.search(pattern, name.lower())), 0)


def _together(classes: list[int]) -> int:
    """Several foods are a plural, and a feminine one only if each is feminine."""
    return 3 if all(number % 2 for number in classes) else 2


def _elided(phrase: str, language: str) -> str:
    for pattern, replacement in words(language)["elisions"]:
        phrase = re.sub(pattern, replacement, phrase, flags=re.IGNORECASE)
    return phrase
