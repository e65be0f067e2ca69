"""An amount as a cook says it: in which unit, and how exactly. The books keep the exact amount."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache

from kitchen import catalogue
from kitchen.data import read_toml
from kitchen.food import Aisle, Food, FoodId
from kitchen.quantity import CUSTOMARY, MILLILITRES, STORED_UNITS, Quantity, Unit
from kitchen.region import Measures, Region

_CHEESE = FoodId("cheese")
_COOKS_MEASURES = frozenset(Unit) - STORED_UNITS
_CONTAINERS = frozenset(
    {"jar", "tin", "can", "box", "bottle", "carton", "tub", "pot", "tube", "block", "brick", "bar", "sack", "case"}
)
_SCOOPED = frozenset(
    {"rice", "flour", "sugar", "icing_sugar", "oats", "couscous", "quinoa", "bulgur", "polenta", "breadcrumbs", "farro"}
    | {"barley", "dried_lentil", "red_lentil", "cooked_rice"}
)
_WHOLE_OUNCES = 4
_LEAST_CUPS = 0.22
_SIZES = {**CUSTOMARY, **{unit.value: (Fraction(size), Unit.ML) for unit, size in MILLILITRES.items()}}
# For an amount that came with no unit: the first of these of which it is at least so many.
_BY_WEIGHT = (("lb", 0.97), ("oz", 0.5))
_BY_SPOON = (("tbsp", 1), ("tsp", 0.1))
_LADDERS = {
    (Measures.US, Unit.G): _BY_WEIGHT,
    (Measures.UK, Unit.G): _BY_WEIGHT,
    (Measures.US, Unit.ML): (("gallon", 0.49), ("quart", 0.99), ("cup", 0.24), *_BY_SPOON),
    (Measures.UK, Unit.ML): (("pint", 0.49), ("fl_oz", 2), *_BY_SPOON),
}


def as_said(quantity: Quantity, region: Region, food: Food | None = None) -> tuple[Fraction, str]:
    """The rounded amount, which is 0 for a crumb, and the name of its unit in the messages."""
    amount, unit, given = quantity.amount or Fraction(0), quantity.unit, quantity.given
    if given in CUSTOMARY and CUSTOMARY[given][1] is unit:
        exact = amount / CUSTOMARY[given][0]
        if abs(exact) >= 1 or _is_plain(exact, given):
            return _rounded(exact, given), given
        return _on_a_ladder(quantity, Measures.UK if given == "pint" else Measures.US, food)
    if given in _COOKS_MEASURES and food:
        return _rounded(food.convert(quantity, Unit(given)) or amount, given), given
    if (unit is Unit.CONTAINER and given in _CONTAINERS) or (unit is Unit.PIECE and given == "head"):
        return _rounded(amount, unit), given
    return _on_a_ladder(quantity, Measures.METRIC if given == unit else region.measures, food)


def in_a_recipe(quantity: Quantity, region: Region, food: Food) -> Quantity:
    """An American cook does not weigh rice, flour or sugar."""
    is_scooped = food.density and not _SCOOPED.isdisjoint(catalogue.lineage(food.id))
    if region.measures is not Measures.US or quantity.unit is not Unit.G or quantity.given or not is_scooped:
        return quantity
    cups = food.convert(quantity, Unit.CUP) or 0
    return quantity.but(given=Unit.CUP.value if cups >= _LEAST_CUPS else Unit.TBSP.value)


def _on_a_ladder(quantity: Quantity, measures: Measures, food: Food | None) -> tuple[Fraction, str]:
    amount, ladder = quantity.amount or Fraction(0), _LADDERS.get((measures, quantity.unit), ())
    for name, least in ladder:
        if abs(amount) >= least * _SIZES[name][0]:
            said = amount / _SIZES[name][0]
            parts = 4 if name == "lb" else 1 if name == "oz" and abs(said) >= _WHOLE_OUNCES else 0
            return Fraction(round(said * parts), parts) if parts else _rounded(said, name), name
    if ladder and quantity.unit is Unit.G and food and food.density:  # too light for a kitchen scale
        return _on_a_ladder(Quantity(amount=amount / food.density, unit=Unit.ML), measures, None)
    return _rounded(amount, quantity.unit), quantity.unit.value


def _is_plain(amount: Fraction, unit: str) -> bool:
    """Whether someone may have typed it so."""
    if unit in ("oz", "lb", "fl_oz"):
        return 100 % amount.denominator == 0
    return amount.denominator <= 4 or amount % 1 == Fraction(1, 8)


def _rounded(amount: Fraction, unit: str) -> Fraction:
    if amount.denominator == 1:
        return amount
    if unit in (Unit.G, Unit.ML):
        return Fraction(round(amount)) if amount > 100 or (amount > 2 and amount.denominator > 2) else amount
    if _is_plain(amount, unit):
        return amount
    parts = 10 if unit == "lb" else 1 if abs(amount) >= 10 else 2 if unit in ("oz", "fl_oz") else 4
    return Fraction(round(amount * parts), parts) or Fraction(unit in MILLILITRES, 8)


@lru_cache(maxsize=2048)
def measure_of(food_id: FoodId, unit: Unit) -> str | None:
    """ "tin" for a container of beans and "loaf" for a piece of bread; None where the food's name counts: 2 eggs."""
    food = catalogue.food(food_id)
    if unit is Unit.CONTAINER:
        return _named(food_id, unit) or unit
    if unit is not Unit.PIECE:
        return unit
    if food.is_own or food.has_a_plural:
        return None
    if named := _named(food_id, unit):
        return None if named == "itself" else named
    if food.aisle in (Aisle.MEAT, Aisle.FISH) or catalogue.is_a(food_id, _CHEESE):
        return unit
    return None if Unit.PIECE in food.grams else measure_of(food_id, Unit.CONTAINER)


def _named(food: FoodId, unit: Unit) -> str | None:
    names = _names(unit)
    return next((names[kind] for kind in catalogue.lineage(food) if kind in names), None)


@cache
def _names(unit: Unit) -> Mapping[FoodId, str]:
    return {food: name for name, foods in read_toml("measures.toml")[unit].items() for food in foods}
