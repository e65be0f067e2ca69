"""What Ubaldo says, from `messages/<language>/<topic>.toml`.

A key is `<topic>.<name>`. A message is Telegram HTML with `{fields}`; a list is variants, one picked at random; a table
of `one` and `other` is chosen from by the field `count`.
"""

import random
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime, time
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import numeric

from babel.dates import format_date, format_datetime, format_time

from bot.rendering.markup import Html, escape, join
from kitchen import catalogue
from kitchen.food import Aisle, Food, FoodId
from kitchen.lexicon.names import exact, mentions
from kitchen.lexicon.plurals import inflected, names_its_piece, uncounted
from kitchen.lot import Item, Lot
from kitchen.pantry import Shortage
from kitchen.quantity import Quantity, Unit
from kitchen.recipe import Ingredient
from kitchen.region import Dialect, Measures, capitalised_as, in_american
from kitchen.stock.leftovers import dish_of, is_leftover
from kitchen.stock.measures import as_said, in_a_recipe, measure_of
from kitchen.value import Refusal

_FOLDER = Path(__file__).parents[1] / "messages"
_GLYPHS = {Fraction(numeric(glyph)).limit_denominator(8): glyph for glyph in "½⅓⅔¼¾⅛"}
_THOUSANDS = {"g": "kg", "ml": "l"}
_IN_DECIMALS = ("oz", "lb", "fl_oz")
_SAID_BY_THE_UNIT = {
    **dict.fromkeys(("tin", "small_tin", "can"), "^(?:tinned|canned) | in scatola$"),
    "slice": "^sliced | a fette$",
}
_CELSIUS = re.compile(r"(?<![\d.,])(\d{2,3})(?:\s?[-–]\s?(\d{2,3}))?\s?°\s?C\b")
_AN_OVEN = 120  # °C: its dial goes by 25 °F
_CENTIMETRES = re.compile(r"\b(a )?(?:(\d+) by )?(\d+) cm\b( (?:thick|high|deep|long|wide|apart)\b|[.,])?")
_A_PAN = 10  # cm: from here on, sizes are whole inches
# The fields that hold the title of a dish, in the messages of these topics.
_DISH_FIELDS = {"title", "dish", "old", "new"}
_DISH_TOPICS = ("dinner.", "plan.", "leftovers.", "memory.", "table.", "recipes.can.")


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
    """Fields are escaped unless they are `Html`. Foods, amounts, numbers, dates and lists are put in words, as the
    household says them.
    """

    def __init__(
        self, language: str, dialect: Dialect | None = None, called: Callable[[FoodId], str] = lambda _: ""
    ) -> None:
        """`called` gives the name under which the household has a food, if any."""
        self.language, self.dialect, self._called = language, dialect or Dialect(), called
        self._messages = messages(language)
        self._is_american = self.dialect.region.american_names and language == "en"

    def __call__(self, key: str, /, **fields: object) -> Html:
        message = self._messages[key]
        if isinstance(message, dict):
            count = fields["count"]
            message = message["one" if isinstance(count, int | Fraction) and 0 < count <= 1 else "other"]
        if isinstance(message, list):
            message = random.choice(message)
        message = self.temperatures(message)
        if self._is_american and not key.endswith(".name"):  # a command keeps its name
            message = _message_in_american(message)
            if key.startswith(_DISH_TOPICS):
                titles = {name: value for name, value in fields.items() if name in _DISH_FIELDS}
                fields |= {name: self.dish(title) for name, title in titles.items() if isinstance(title, str)}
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
                return escape(self.name(value.id, self._called(value.id)))
            case Lot():
                food = catalogue.food(value.food)
                name = value.name or self.dialect.usual_names(food, self.language).plural
                return self.portion(food, value.quantity, name)
            case Ingredient():
                food = catalogue.food(value.food)
                return self.portion(food, in_a_recipe(value.quantity, self.dialect.region, food), value.name)
            case Item():
                return self.portion(catalogue.food(value.food), value.quantity, value.name)
            case Quantity():
                return self.amount(value)
            case Shortage():
                held = self.listed(self._beside(value.needed, one) for one in value.held)
                wanted = self.portion(catalogue.food(value.food), value.needed, value.name)
                return self("amounts.short_of" if held else "amounts.none_of", wanted=wanted, held=held)
            case Fraction():
                return self._decimal(value)
            case datetime():
                return Html(format_datetime(value, self._pattern("moment"), locale=self.language))
            case time():
                return Html(self.clock(value))
            case date():
                return Html(format_date(value, self._pattern("date"), locale=self.language))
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

    def price(self, amount: Fraction) -> Html:
        """In the household's currency."""
        return self("amounts.price", sign=self.dialect.currency, money=self.money(amount))

    def day(self, day: date) -> Html:
        """Without its year."""
        return Html(format_date(day, self._pattern("day"), locale=self.language))

    def clock(self, moment: datetime | time) -> str:
        """4:00 PM where that is how the hour is written."""
        return str(format_time(time(moment.hour, moment.minute), self._pattern("time"), locale=self.language))

    def temperatures(self, text: str) -> str:
        """Plain text with its °C in °F, where the household cooks so and the text does not give both."""
        if not self.dialect.region.fahrenheit or "°F" in text:
            return text
        return _CELSIUS.sub(
            lambda found: "–".join(_fahrenheit(int(end)) for end in found.groups() if end) + " °F", text
        )

    def retold(self, text: str, foods: Iterable[FoodId]) -> str:
        """A line of one of Ubaldo's own recipes, whose ingredients these are, in the household's words and units."""
        text = self.temperatures(self._in_its_words(text, set(foods)))
        is_in_inches = self.dialect.region.measures is Measures.US and self.language == "en"
        return _CENTIMETRES.sub(self._inches, text) if is_in_inches else text

    def dish(self, title: str) -> str:
        """With its foods as they are called in this region, as on its card."""
        return type(title)(self._in_its_words(title, set()))

    def _in_its_words(self, text: str, foods: set[FoodId]) -> str:
        """A word with a meaning of its own there, as "biscuits" has, is swapped only for one of `foods`."""
        if not self._is_american:
            return text
        for one in reversed(mentions(text, self.language)):
            said, food = text[one.start : one.end], catalogue.food(one.food)
            written, usual = food.names[self.language], self.dialect.usual_names(food, self.language)
            name = {written.singular: usual.singular, written.plural: usual.plural}.get(said.lower())
            name = name and (self.dialect.own_name(one.food, self.language) or name)
            is_meant = one.food in foods or self.dialect.meaning(said) in (None, one.food)
            if " " in said and (after := text[one.end :].split()[:1]):  # "roast chicken thighs" are thighs
                is_meant &= not exact(f"{said.split()[-1]} {after[0]}", self.language)
            if name and is_meant and said.lower() not in name.split():  # a sauce of cream is not one of heavy cream
                text = text[: one.start] + capitalised_as(said, name) + text[one.end :]
        return in_american(text, "recipes")

    def _inches(self, found: re.Match[str]) -> str:
        """ "a 20 cm tin" is "an 8-inch tin", and "2 cm thick" is "¾ inch thick"."""
        article, width, length, after = found.groups("")
        sizes = [_in_inches(int(size)) for size in (width, length) if size]
        number = " by ".join(map(self._count, sizes))
        article = "an " if article and sizes[0] in (8, 11, 18) else article
        unit = "-inch" if not after else " inches" if sizes[-1] > 1 else " inch"
        return article + number + unit + after

    def name(self, food: FoodId, given: str = "", *, one: bool = False) -> str:
        """As plain text: the name that it was given, or else the household's, or else the region's."""
        known = catalogue.food(food)
        usual = self.dialect.usual_names(known, self.language)
        given = self.dialect.for_a_reader(given, known, self.language)
        name = given or self.dialect.own_name(food, self.language) or (usual.singular if one else usual.plural)
        return self.dish(name) if is_leftover(food) else name

    def portion(self, food: Food, quantity: Quantity, name: str = "") -> Html:
        """2 eggs, 500 g of flour, 1 tin of chickpeas, rosemary."""
        name = self.name(food.id, name)
        if quantity.amount is None:
            return escape(name)
        amount, unit = as_said(quantity, self.dialect.region, food)
        if unit == Unit.PIECE and is_leftover(food.id):
            return self("leftovers.portions", count=amount, number=self._count(amount), dish=dish_of(food.id))
        measure = measure_of(food.id, Unit(unit)) if unit in (Unit.PIECE, Unit.CONTAINER) else unit
        if not amount:
            return self("amounts.a_little", food=name)
        if not measure or (unit == Unit.PIECE and names_its_piece(name, self.language)):
            return self._pieces(food, amount, name)
        if measure != unit and self.dialect.region.american_names:
            measure = {"tin": "can", "small_tin": "can", "pot": "tub"}.get(measure, measure)
        usual = self.dialect.usual_names(food, self.language)
        if name == usual.plural and food.is_weighed_as_one:
            name = name if self.dialect.region.american_names and food.aisle is Aisle.MEAT else usual.singular
        said = self.amount(quantity) if quantity.each else self._measured(measure, amount)
        name = re.sub(_SAID_BY_THE_UNIT[measure], "", name) if measure in _SAID_BY_THE_UNIT else name
        return self("amounts.of", amount=said, food=uncounted(name, usual))

    def _pieces(self, food: Food, amount: Fraction, given: str) -> Html:
        """The name agrees with the figure right before it: "1 uovo e ½", but "1½ eggs"."""
        one = amount.numerator <= amount.denominator  # comparing fractions is slow
        part = _GLYPHS.get(amount % 1) if amount.denominator > 1 and not one else None
        one = one or bool(part and amount < 2 and "{whole} {food}" in self._messages["amounts.and_a_part"])
        usual = self.dialect.usual_names(food, self.language)
        usual = next((it for it in (usual, *food.names.values()) if given in (it.singular, it.plural)), usual)
        if (name := inflected(given, usual, self.language, one=one)) is None:
            return escape(f"{self._count(amount)} × {given}")
        if part:
            return self("amounts.and_a_part", whole=int(amount), part=part, food=name)
        return escape(f"{self._count(amount)} {name}")

    def _measured(self, measure: str, amount: Fraction) -> Html:
        if measure in _THOUSANDS:
            is_large = amount >= 1000 and amount % 10 == 0
            return Html(
                f"{self._decimal(amount / 1000)} {_THOUSANDS[measure]}"
                if is_large
                else f"{self._decimal(amount)} {measure}"
            )
        number = self._decimal(amount) if measure in _IN_DECIMALS and amount > 1 else self._count(amount)
        return self(f"amounts.unit.{measure}", count=amount, number=number)

    def _beside(self, other: Quantity, quantity: Quantity) -> Html:
        """After "20 eggs", six of them are "6" and not "6 pieces"."""
        are_both_counted = other.unit is quantity.unit is Unit.PIECE and other.amount
        return Html(self._count(quantity.amount)) if are_both_counted and quantity.amount else self.amount(quantity)

    def amount(self, quantity: Quantity, food: Food | None = None) -> Html:
        """Without the food, which only tells how much a cup or a bunch of it is."""
        if quantity.amount is None:
            return self("amounts.some")
        if quantity.each and (packs := quantity.amount / quantity.each) > 1 and packs.denominator == 1:
            return Html(f"{packs} × {self.amount(quantity.but(amount=quantity.each))}")
        amount, unit = as_said(quantity, self.dialect.region, food)
        return self._measured(unit, amount) if amount or not quantity.amount else self("amounts.some")

    def _pattern(self, name: str) -> str:
        return str(
            self._messages[f"amounts.{'month_first' if self.dialect.region.month_first else 'day_first'}.{name}"]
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


@cache
def _message_in_american(message: str) -> str:
    return in_american(message, "messages").replace("€", "$")


def _in_inches(centimetres: int) -> Fraction:
    exact = centimetres / Fraction("2.54")
    parts = 1 if centimetres >= _A_PAN else 2 if exact > 1 else 4
    return Fraction(round(exact * parts), parts)


def _fahrenheit(celsius: int) -> str:
    step = 25 if celsius >= _AN_OVEN else 5
    return str(round((celsius * 9 / 5 + 32) / step) * step)
