"""How the screen's boxes read."""

from fractions import Fraction
from typing import NamedTuple

from bot.rendering.markup import plain
from bot.rendering.words import Words
from bot.views.card import ingredient
from kitchen import catalogue
from kitchen.food import Place
from kitchen.lot import Lot
from kitchen.quantity import CUSTOMARY, Quantity, Unit
from kitchen.recipe import Ingredient
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.measures import as_said, measure_of

_A_HANDY_AMOUNT = Fraction(200)  # shown in g and ml, or in the household's like of them


class AmountBox(NamedTuple):
    number: str  # empty for "some"
    unit: str  # as it is written beside the box
    one: Quantity  # what a 1 in the box stands for


def amount_box(words: Words, lot: Lot) -> AmountBox:
    food, quantity = catalogue.food(lot.food), lot.quantity
    if quantity.amount is None:
        quantity = Quantity(unit=food.pack.unit if food.pack else Unit.PIECE)
    if not quantity.amount or not as_said(quantity, words.dialect.region, food)[0]:  # too little to be written
        return amount_box(words, lot.but(quantity=quantity.but(amount=_A_HANDY_AMOUNT)))._replace(number="")
    number, _, written = plain(words.amount(quantity, food)).partition(" ")
    amount, name = as_said(quantity, words.dialect.region, food)
    if name == Unit.PIECE and is_leftover(food.id):
        written = plain(words("screen.pantry.portions", count=amount))
    elif name == Unit.PIECE and (measure := measure_of(food.id, Unit.PIECE)):
        written = plain(words(f"amounts.unit.{measure}", count=amount, number="")).strip()
    size, unit = CUSTOMARY.get(name) or (
        1000 if written in ("kg", "l") else 1,
        Unit(name) if name in set(Unit) else quantity.unit,
    )
    return AmountBox(number, written, Quantity.of(size, unit).but(given=name if name in CUSTOMARY else quantity.given))


def places(words: Words) -> dict[str, tuple[Place, str]]:
    """Each one's kind and own name, by what a form calls it."""
    own = {spot: (place, spot) for spot, place in sorted(words.dialect.places.items())}
    return {place.value: (place, "") for place in Place} | own


def ingredient_line(words: Words, one: Ingredient) -> str:
    return plain(ingredient(words, one))
