"""What Ubaldo says, from `messages/<language>/<topic>.toml`.

A key is `<topic>.<name>`. A message is Telegram HTML with `{fields}`; a list is variants, one picked at random; a table
of `one` and `other` is chosen from by the field `count`.
"""

import random
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import numeric

from bot.rendering.markup import Html, escape, join
from kitchen import catalogue
from kitchen.food import Food
from kitchen.lot import Item, Lot
from kitchen.pantry import Shortage
from kitchen.quantity import Quantity, Unit
from kitchen.recipe import Ingredient
from kitchen.stock.leftovers import dish_of, is_leftover
from kitchen.stock.measures import measure_of
from kitchen.value import Refusal

_FOLDER = Path(__file__).parents[1] / "messages"
_GLYPHS = {Fraction(numeric(glyph)).limit_denominator(8): glyph for glyph in "½⅓⅔¼¾⅛"}
_ZERO_BEFORE_A_MONTH = re.compile(r"^0(?=\d \w)")  # "07 Apr", but not "07/04"
_SPOONS = (Unit.TSP, Unit.TBSP, Unit.CUP, Unit.GLASS)
_THOUSANDS = {Unit.G: "kg", Unit.ML: "l"}


@cache
def messages(language: str) -> Mapping[str, Any]:
    def flat(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        for name, value in table.items():
            if isinstance(value, dict) and value.keys() != {"one", "other"}:
                yield from flat(f"{prefix}.{name}", value)
            else:
                yield f"{prefix}.{name}", value

    files = sorted((_FOLDER / language).glob("*.toml"))
    return dict(pair for path in files for pair in flat(path.stem, tomllib.loads(path.read_text(encoding="utf-8"))))


class Words:
    """Fields are escaped unless they are `Html`. Foods, amounts, numbers, dates and lists are put in words."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._messages = messages(language)

    def __call__(self, key: str, /, **fields: object) -> Html:
        message = self._messages[key]
        if isinstance(message, dict):
            count = fields["count"]
            message = message["one" if isinstance(count, int | Fraction) and 0 < count <= 1 else "other"]
        if isinstance(message, list):
            message = random.choice(message)
        return Html(message.format_map({name: self.of(value) for name, value in fields.items()}))

    @staticmethod
    def has(key: str) -> bool:
        return key in messages("en")

    def refusal(self, refusal: Refusal) -> Html:
        return self(refusal.reason, **refusal.details)

    def of(self, value: object) -> Html:
        match value:
            case str():
                return escape(value)
            case int():
                return Html(value)
            case list() | tuple():
                return self.listed(value)
            case Food():
                return escape(value.name(self.language))
            case Item() | Ingredient() | Lot():
                return self.portion(catalogue.food(value.food), value.quantity)
            case Quantity():
                return self._quantity(value)
            case Shortage():
                held = self.listed(self._beside(value.needed, one) for one in value.held)
                wanted = self.portion(catalogue.food(value.food), value.needed)
                return self("amounts.short_of" if held else "amounts.none_of", wanted=wanted, held=held)
            case Fraction():
                return self._decimal(value)
            case datetime():
                return Html(value.strftime(self._messages["amounts.moment"]))
            case date():
                return Html(_ZERO_BEFORE_A_MONTH.sub("", value.strftime(self._messages["amounts.date"])))
        return escape(str(value))

    def listed(self, values: Iterable[object]) -> Html:
        """As in a sentence: eggs, milk and bread."""
        *first, last = [self.of(value) for value in values] or [Html()]
        return self("amounts.and", first=join(first, ", "), last=last) if first else last

    def bullets(self, values: Iterable[object]) -> Html:
        return join(Html(f"• {self.of(value)}") for value in values)

    def money(self, amount: Fraction) -> Html:
        """With its cents, and no currency."""
        return Html(f"{float(amount):.2f}".replace(".", self._messages["amounts.decimal_mark"]))

    def portion(self, food: Food, quantity: Quantity) -> Html:
        """2 eggs, 500 g of flour, 1 tin of chickpeas, rosemary."""
        amount, unit = quantity.amount, quantity.unit
        if amount is None:
            return self.of(food)
        if unit is Unit.PIECE and is_leftover(food.id):
            return self("leftovers.portions", count=amount, number=self._count(amount), dish=dish_of(food.id))
        measure = measure_of(food.id, unit) if unit in (Unit.PIECE, Unit.CONTAINER) else None
        if unit is Unit.PIECE and not measure:
            return self._pieces(food, amount)
        said = self._measured(measure, amount) if measure else self._quantity(quantity)
        return self("amounts.of", amount=said, food=food.name(self.language, one=food.is_weighed_as_one))

    def _pieces(self, food: Food, amount: Fraction) -> Html:
        """The name agrees with the figure right before it: "1 uovo e ½", but "1½ eggs"."""
        one = amount.numerator <= amount.denominator  # comparing fractions is slow
        if amount.denominator > 1 and not one and (part := _GLYPHS.get(amount % 1)):
            one = amount < 2 and "{whole} {food}" in self._messages["amounts.and_a_part"]
            return self("amounts.and_a_part", whole=int(amount), part=part, food=food.name(self.language, one=one))
        return escape(f"{self._count(amount)} {food.name(self.language, one=one)}")

    def _measured(self, measure: str, amount: Fraction) -> Html:
        return self(f"amounts.unit.{measure}", count=amount, number=self._count(amount))

    def _beside(self, other: Quantity, quantity: Quantity) -> Html:
        """After "20 eggs", six of them are "6" and not "6 pieces"."""
        are_both_counted = other.unit is quantity.unit is Unit.PIECE and other.amount
        return Html(self._count(quantity.amount)) if are_both_counted and quantity.amount else self._quantity(quantity)

    def _quantity(self, quantity: Quantity) -> Html:
        amount, unit = quantity.amount, quantity.unit
        if amount is None:
            return self("amounts.some")
        amount = amount if amount.denominator == 1 else _as_a_cook_measures(amount, unit)
        if unit not in _THOUSANDS:
            return self._measured(unit, amount)
        large = amount >= 1000 and amount % 10 == 0
        return Html(
            f"{self._decimal(amount / 1000)} {_THOUSANDS[unit]}" if large else f"{self._decimal(amount)} {unit}"
        )

    def _count(self, amount: Fraction) -> str:
        if amount.denominator == 1:
            return str(amount.numerator)
        whole, part = divmod(amount, 1)
        return f"{whole or ''}{_GLYPHS[part]}" if part in _GLYPHS else self._decimal(amount)

    def _decimal(self, number: Fraction) -> Html:
        if number.denominator == 1:
            return Html(number.numerator)
        text = (
            f"{float(number):.2f}".rstrip("0").rstrip(".") if abs(number) >= Fraction(1, 10) else f"{float(number):.2g}"
        )
        return Html(text.replace(".", self._messages["amounts.decimal_mark"]))


def _as_a_cook_measures(amount: Fraction, unit: Unit) -> Fraction:
    """Only in what is said: the books keep the exact amount."""
    if unit in _SPOONS and amount % 1 not in _GLYPHS:
        return max(Fraction(1, 8), Fraction(round(amount * 4), 4))
    if unit in _THOUSANDS and (amount > 100 or (amount > 2 and amount.denominator > 2)):
        return Fraction(round(amount))
    return amount
