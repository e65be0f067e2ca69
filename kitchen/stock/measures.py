"""The word that an amount of a food is counted in, from `data/measures.toml`."""

from collections.abc import Mapping
from functools import cache, lru_cache

from kitchen import catalogue
from kitchen.data import read_toml
from kitchen.food import Aisle, FoodId
from kitchen.quantity import Unit

_CHEESE = FoodId("cheese")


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
