"""What someone does not eat."""

from collections.abc import Iterable
from enum import StrEnum
from functools import reduce
from operator import or_

from kitchen.food import Allergen, FoodId
from kitchen.value import Value


class Diet(StrEnum):
    VEGETARIAN = "vegetarian"
    VEGAN = "vegan"
    PESCATARIAN = "pescatarian"
    NO_PORK = "no_pork"
    GLUTEN_FREE = "gluten_free"
    LACTOSE_FREE = "lactose_free"
    HALAL = "halal"
    KOSHER = "kosher"
    PREGNANCY = "pregnancy"


# Nobody follows these for one dinner. What each leaves out is listed in `data/families.toml`.
OBSERVED = frozenset({Diet.HALAL, Diet.KOSHER, Diet.PREGNANCY})


class Restrictions(Value):
    diets: frozenset[Diet] = frozenset()
    allergens: frozenset[Allergen] = frozenset()
    foods: frozenset[FoodId] = frozenset()  # allergies to a single food
    dislikes: frozenset[FoodId] = frozenset()

    def __or__(self, other: "Restrictions") -> "Restrictions":
        """What two people at one table do not eat."""
        if not any(vars(other).values()):
            return self
        return Restrictions(
            diets=self.diets | other.diets,
            allergens=self.allergens | other.allergens,
            foods=self.foods | other.foods,
            dislikes=self.dislikes | other.dislikes,
        )

    def __and__(self, other: "Restrictions") -> "Restrictions":
        return Restrictions(**{kind: held & getattr(other, kind) for kind, held in self})

    def __sub__(self, other: "Restrictions") -> "Restrictions":
        return Restrictions(**{kind: held - getattr(other, kind) for kind, held in self})


NOTHING = Restrictions()


def union(several: Iterable[Restrictions]) -> Restrictions:
    return reduce(or_, several, NOTHING)
