"""One line of a recipe's ingredients, as recipe sites and cookbooks write it."""

from dataclasses import replace
from datetime import date
from functools import cache
from itertools import takewhile

from kitchen.food import FoodId
from kitchen.grammar.amounts import MEASURES, Amount
from kitchen.grammar.entries import Entry, is_a_quality, without_articles
from kitchen.grammar.groceries import LONGEST_NAME, food_of, with_a_unit_after_the_name
from kitchen.grammar.names import Found, exact
from kitchen.grammar.parts import SEPARATORS, Kind, Part, Scanner, marks_of
from kitchen.grammar.words import Vocabulary, Words, expand, listed, spoken
from kitchen.quantity import Quantity, Unit
from kitchen.recipe import STAPLES, Ingredient

LONGEST = 600
_REMARKS = ("optional", "to_taste")


def read_line(text: str, language: str) -> Ingredient | None:
    """None for a heading, and for a line that cannot be read for sure. Of a range, the lower end."""
    if len(text) > LONGEST or text.rstrip().endswith(":"):
        return None
    words = Words(text, language)
    parts = Scanner(words, date.min, _marks(language)).parts()
    if not parts or (_says(words, "heading", parts[0].start) and not any(part.amount for part in parts)):
        return None
    entry, rest = _opening(words, parts)
    entry = with_a_unit_after_the_name(words, entry)
    name = entry.spelled(words)
    if len(name) > LONGEST_NAME or not any(character.isalpha() for character in name):
        return None
    amount = _amount(entry)
    if amount.reason or _names_another_food(rest):
        return None
    food = _shared_head(words, entry, rest) or _food(words, entry).food
    is_optional = any(_says(words, "optional", at) for at in range(words.count))
    return Ingredient(food=food, quantity=_weighed(amount.quantity, food, language), optional=is_optional)


def _opening(words: Words, parts: list[Part]) -> tuple[Entry, list[Part]]:
    """The amount and the name that the line opens with, and the remarks after them."""
    entry = Entry(0, 0)
    parts = without_articles(words, [part for part in parts if part.kind not in (Kind.NOTE, Kind.COLON)])
    for index, part in enumerate(parts):
        is_named = any(not _is_a_description(words, word) for word in entry.name)
        following = parts[index + 1] if index + 1 < len(parts) else None
        if part.kind in SEPARATORS and is_named:
            is_its_amount = part.kind is Kind.COMMA and not entry.amounts and following and following.amount
            if not is_its_amount:
                return entry, parts[index:]
        elif part.amount and entry.name and not entry.amounts and _is_after_a_part_of(words, entry):
            entry = Entry(part.start, part.end, amounts=[part])
        elif part.kind is Kind.WORD and is_named and entry.amounts and entry.amounts[0].start > entry.name[0].start:
            if not entry.amounts[0].in_brackets:
                return entry, parts[index:]
        elif part.kind is Kind.WORD or part.amount:
            entry.take(part)
    return entry, []


def _is_after_a_part_of(words: Words, entry: Entry) -> bool:
    return _says(words, "part_of", entry.name[-1].end - 1)


def _amount(entry: Entry) -> Amount:
    """A second amount is the size of a container, or else the first in other units: "1 cup (240 ml)"."""
    first, *others = [part.amount for part in entry.amounts if part.amount and part.amount != Amount()] or [Amount()]
    for other in others:
        if first.unit is Unit.CONTAINER or (first.unit in (None, Unit.PIECE) and other.is_factor):
            return first.times(other) if other.unit in MEASURES else first
        if first.unit is None and not any(part.in_brackets for part in entry.amounts):
            is_between = entry.amounts[1].start < entry.name[0].start
            return first.times(other) if is_between and other.unit in MEASURES else first
    return first


def _food(words: Words, entry: Entry) -> Found:
    """By the whole name where it is known, as "chopped tomatoes" is; else by the name less its preparation."""
    if food := exact(entry.spelled(words), words.language):
        entry = replace(entry, name=[replace(entry.name[0], end=entry.name[-1].end, food=food)])
    bare = [part for part in entry.name if not _is_preparation(words, part)] or entry.name
    return food_of(words, replace(entry, name=bare))


def _shared_head(words: Words, entry: Entry, rest: list[Part]) -> FoodId | None:
    """In "chicken or vegetable stock" the first choice is chicken stock."""
    if not rest or not listed(words.language, "numbers", "between").at(words, rest[0].start):
        return None
    second = list(takewhile(lambda part: part.kind is Kind.WORD, rest[1:]))
    if not second or second[-1].end - second[0].start < 2:
        return None
    last = words.cut(entry.name[-1].start, entry.name[-1].end)
    return exact(f"{last} {words.folded[second[-1].end - 1]}", words.language)


def _names_another_food(rest: list[Part]) -> bool:
    """ "Butter and flour" is two ingredients, and one would be lost. Salt and pepper are always there."""
    joined = takewhile(lambda part: part.kind is not Kind.STOP, rest if rest and rest[0].kind is Kind.AND else ())
    return any(part.food and part.food not in STAPLES for part in joined)


def _is_a_description(words: Words, part: Part) -> bool:
    return not part.food and (is_a_quality(words, part) or _is_preparation(words, part))


def _is_preparation(words: Words, part: Part) -> bool:
    return not part.food and listed(words.language, "lines", "preparation").past(words, part.start) >= part.end


def _weighed(quantity: Quantity, food: FoodId, language: str) -> Quantity:
    for file in spoken(language, "lines"):
        if quantity.amount and (grams := file["weights"].get(food, {}).get(quantity.unit)):
            return Quantity(amount=quantity.amount * grams, unit=Unit.G)
    return quantity


def _says(words: Words, key: str, at: int) -> bool:
    return listed(words.language, "lines", key).at(words, at) is not None


@cache
def _marks(language: str) -> Vocabulary[Kind]:
    remarks = ((expand(file[key], file), Kind.FILLER) for file in spoken(language, "lines") for key in _REMARKS)
    return Vocabulary([*remarks, *marks_of(language, "lines")])
