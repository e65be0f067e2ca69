"""What a cook knows of a food besides the catalogue's columns. The facts are in `data/facts.toml`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from kitchen import catalogue
from kitchen.data import read_toml
from kitchen.food import FoodId
from kitchen.lexicon import kinship


def boiling_minutes(food: FoodId) -> tuple[int, int] | None:
    """The least and the most, for the food or its nearest family."""
    return (minutes[0], minutes[1]) if (minutes := _nearest("boiling", food)) else None


def done_at(food: FoodId) -> int | None:
    """In °C, at the centre."""
    return int(degrees) if (degrees := _nearest("done_at", food)) else None


def stand_ins(food: FoodId) -> list[FoodId]:
    """The likeliest first: those that are listed for it or for its family, then the others of a narrow family."""
    return [other for other in dict.fromkeys(_stand_ins(food)) if not catalogue.is_a(other, food)]


def _stand_ins(food: FoodId) -> Iterator[FoodId]:
    for kind in catalogue.lineage(food):
        yield from _facts()["stand_ins"].get(kind, "").split()
    if (family := catalogue.food(food).family) and family in _facts()["alike"]:
        yield from (other for other in kinship.kinds(family) if catalogue.food(other).family == family)


def _nearest(table: str, food: FoodId) -> Any:
    return next(filter(None, map(_facts()[table].get, catalogue.lineage(food))), None)


@cache
def _facts() -> dict[str, Any]:
    return read_toml("facts.toml")
