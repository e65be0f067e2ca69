"""What comes home from the shop for something on the list."""

from fractions import Fraction
from math import ceil

from kitchen import catalogue
from kitchen.food import Aisle, Food
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit

_SOLD_LOOSE = frozenset({Aisle.PRODUCE, Aisle.BAKERY, Aisle.MEAT, Aisle.FISH})
_LIGHTEST_LOOSE = 50  # grams: onions are bought by the piece, cherry tomatoes by the punnet


def enough_for(food: Food, need: Quantity) -> Quantity:
    """The least that a shop sells which covers the need: whole packs, or whole pieces of what is sold loose."""
    if need.amount is None:
        return food.pack or need
    is_loose = food.aisle in _SOLD_LOOSE and food.grams.get(Unit.PIECE, 0) >= _LIGHTEST_LOOSE
    if is_loose and (need.unit is Unit.PIECE or food.aisle is Aisle.PRODUCE):
        need = _in(food, need, Unit.PIECE)
    elif food.pack and (packs := food.convert(need, Unit.CONTAINER)):
        return food.pack.times(ceil(packs))
    need = food.storable(need)
    return need.but(amount=Fraction(ceil(need.amount or 1)))


def may_be_a_pack(item: Item) -> bool:
    """Not the half onion or the two eggs of someone who is filling a new pantry."""
    food, amount = catalogue.food(item.food), item.quantity.amount
    if not amount or (item.quantity.unit in (Unit.PIECE, Unit.CONTAINER) and amount.denominator > 1):
        return False
    return food.aisle in _SOLD_LOOSE or (food.convert(item.quantity, Unit.CONTAINER) or 1) >= Fraction(1, 2)


def _in(food: Food, quantity: Quantity, unit: Unit) -> Quantity:
    amount = food.convert(quantity, unit)
    return Quantity(amount=amount, unit=unit) if amount else quantity
