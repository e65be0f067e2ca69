"""The foods that Ubaldo knows."""

from collections.abc import Mapping
from functools import cache

from kitchen.data import LANGUAGES
from kitchen.food import OWN, Food, FoodId, Names


@cache
def foods() -> Mapping[FoodId, Food]:
    return {}


def food(food_id: FoodId) -> Food:
    """Any id has a food: one outside the catalogue has a name and nothing else."""
    if known := foods().get(food_id):
        return known
    name = food_id.removeprefix(OWN)
    return Food(food_id, dict.fromkeys(LANGUAGES, Names(name, name)))


def lineage(food_id: FoodId) -> tuple[FoodId, ...]:
    """The food, then its family, then that one's: spaghetti, pasta."""
    known = foods().get(food_id)
    return (food_id, *lineage(known.family)) if known and known.family else (food_id,)


def is_a(food_id: FoodId, family: FoodId) -> bool:
    return family in lineage(food_id)
