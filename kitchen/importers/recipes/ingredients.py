"""A recipe's list of ingredients, line by line, with none lost."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from kitchen import catalogue
from kitchen.food import OWN, own_food
from kitchen.grammar.groceries import food_called
from kitchen.importers.recipes.remarks import read_whole_line
from kitchen.importers.recipes.words import any_of, one_line
from kitchen.lexicon.names import exact, mentions
from kitchen.lexicon.text import fold
from kitchen.quantity import SOME, Unit
from kitchen.recipe import Ingredient

_LONGEST_NAME = 60
_TOO_MANY_TO_COUNT = 50
_COOKS_FRACTIONS = (1, 2, 3, 4, 8)


@dataclass(frozen=True, slots=True)
class Fields:
    """An ingredient that its format keeps in parts."""

    amount: Decimal | str
    unit: str
    food: str
    note: str = ""
    optional: bool = False

    @property
    def number(self) -> str:
        return self.amount if isinstance(self.amount, str) else _number(self.amount)

    def __str__(self) -> str:
        """The line that a person would write."""
        unit = "" if not self.number or re.fullmatch(any_of("pieces"), fold(self.unit)) else self.unit
        return " ".join(filter(None, (self.number, unit, self.food, self.note and f"({self.note})")))


class Listed(NamedTuple):
    ingredients: tuple[Ingredient, ...]
    unread: tuple[str, ...]
    left_out: tuple[str, ...]


def read_ingredients(lines: Sequence[str | Fields], language: str) -> Listed:
    """An unread line still lists its foods, with no amount, so that stock and allergies are checked against it."""
    ingredients: list[Ingredient] = []
    unread, left_out = [], []
    texts = [one_line(str(line)) for line in lines]
    for line, text, following in zip(lines, texts, [*texts[1:], ""], strict=False):
        if not (text := _without_heading(text, following, language)):
            continue
        found, remarks = read_whole_line(text, language)
        if _is_equipment(found):
            left_out.append(text)
            continue
        if isinstance(line, Fields) and _is_misread(line, found[:1]):
            unread += [text] if line.amount else []
            found = [Ingredient(food=food_called(one_line(line.food)[:_LONGEST_NAME], language)), *found[1:]]
        elif not found:
            unread.append(text)
            foods = [mention.food for mention in mentions(text, language)] or [own_food(text[:_LONGEST_NAME])]
            found = [Ingredient(food=food) for food in foods]
        elif _has_lost_its_unit(text, found[0]):
            unread.append(text)
            found[0] = found[0].but(quantity=SOME)
        elif remarks:
            left_out.append(remarks)
        for one in found:
            if one.quantity.amount or one not in ingredients:
                ingredients.append(one.but(optional=True) if isinstance(line, Fields) and line.optional else one)
    return Listed(tuple(ingredients), tuple(unread), tuple(left_out))


def _is_equipment(found: list[Ingredient]) -> bool:
    """Whether the line lists only foil, a pan or the like. "Lamb skewers" are food."""
    if len(found) != 1 or not found[0].food.startswith(OWN):
        return False
    name = fold(found[0].food.removeprefix(OWN))
    return bool(re.fullmatch(rf"(?:\W*(?:{any_of('equipment', 'of_equipment')}|\d+)\b)*\W*{any_of('equipment')}", name))


def _has_lost_its_unit(text: str, first: Ingredient) -> bool:
    """As "80 of butter", "2 olive oil" and "1 inch ginger" have."""
    food, amount = catalogue.food(first.food), first.quantity.amount
    if not amount or first.quantity.unit is not Unit.PIECE:
        return not amount and text[0].isnumeric() and not food.is_own
    return amount >= _TOO_MANY_TO_COUNT or bool(food.density and Unit.PIECE not in food.grams)


def _is_misread(line: Fields, found: list[Ingredient]) -> bool:
    """An amount or a unit that the grammar does not know ends up in the name of the food, or the reverse."""
    if not line.amount:
        return line.food[:1].isdigit() and any(
            (one.quantity.amount or 0) >= 100 and one.food.startswith(OWN) for one in found
        )
    named = fold(one_line(line.food))
    own = (fold(one.food.removeprefix(OWN)) for one in found if one.food.startswith(OWN))
    return any(name.partition(" ")[0] not in named for name in own)


def _without_heading(line: str, following: str, language: str) -> str:
    """ "For the sauce:", and "TOPPING" above a measured line, name a part of the dish and no ingredient."""
    name, _, rest = line.partition(":")
    labels = ("part", "ingredients", "sections") if rest and not exact(name, language) else ("part", "ingredients")
    if re.fullmatch(any_of(*labels), fold(name).strip()):
        optional = re.search(any_of("optional"), fold(name))
        return f"{optional[0]} {rest.strip()}" if optional and rest.strip() else rest.strip()
    is_marked = line.endswith(":") or line.startswith((",", "#"))  # a comma is how Plan to Eat marks one
    is_shouted = line.isupper() and not following.isupper() and not exact(line, language)
    is_a_section = re.fullmatch(any_of("sections", languages=(language,)), fold(line).strip("*_-=[] "))
    is_worded_so = is_shouted or (is_a_section and not (" " in line and exact(line, language)))
    is_heading = (is_marked or (is_worded_so and following[:1].isnumeric())) and not re.search(r"^\W*\d|\d ", line)
    return "" if is_heading or not any(map(str.isalnum, line)) else line


def _number(amount: Decimal) -> str:
    """In a form that every language reads alike: 0.333 is a third, and 1.255 is not a thousand."""
    if amount <= 0:
        return str(amount or "")
    near = Fraction(amount).limit_denominator(max(_COOKS_FRACTIONS))
    is_a_third = near.denominator == 3 and abs(near - Fraction(amount)) < Fraction(1, 250)
    if is_a_third or (near == amount and near.denominator in _COOKS_FRACTIONS):
        return " ".join(str(number) for number in divmod(near, 1) if number)
    digits = f"{amount.normalize():f}"
    return digits + "0" if re.fullmatch(r"[1-9]\d*\.\d{3}", digits) else digits
