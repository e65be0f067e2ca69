"""A recipe, and the order that it must fit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from kitchen.food import FoodId, Label, Portion
from kitchen.objections import objections
from kitchen.quantity import SOME, Quantity
from kitchen.restrictions import Restrictions
from kitchen.value import Value

STAPLES = frozenset(map(FoodId, ("water", "salt", "black_pepper", "oil")))


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class MealKind(StrEnum):
    BREAKFAST = "breakfast"
    LUNCH = "lunch"
    DINNER = "dinner"
    SNACK = "snack"
    BAKE = "bake"
    BATCH = "batch"


class Appliance(StrEnum):
    """What a kitchen may lack. A hob and a blender are taken for granted."""

    OVEN = "oven"
    AIR_FRYER = "air_fryer"
    PRESSURE_COOKER = "pressure_cooker"
    SLOW_COOKER = "slow_cooker"
    MICROWAVE = "microwave"


USUAL_APPLIANCES = frozenset({Appliance.OVEN})


class Ingredient(Value):
    food: FoodId
    quantity: Quantity = SOME
    optional: bool = False
    portion: Portion | None = None  # what one of it holds, where it is a dish that was put by
    name: str = ""  # as it was given, where that is not the catalogue's


class Recipe(Value):
    """In one language, for `servings` people."""

    title: str
    language: str
    minutes: int
    difficulty: Difficulty = Difficulty.EASY
    servings: int
    pans: int = 1
    ingredients: tuple[Ingredient, ...]
    steps: tuple[str, ...]
    tip: str = ""
    note: str = ""  # the Nutritionist's line
    dish: str = ""  # its id in the cookbook or the household's own recipes; empty for the Chef's


@dataclass(frozen=True, slots=True)
class Order:
    """What a meal must fit."""

    today: date
    language: str
    servings: int = 1
    minutes: int = 15
    pans: int = 1
    restrictions: Restrictions = field(default_factory=Restrictions)  # of everyone at the table
    staples: frozenset[FoodId] = STAPLES
    labels: Mapping[FoodId, Label] = field(default_factory=dict)
    will_shop: bool = False
    kind: MealKind = MealKind.DINNER
    appliances: frozenset[Appliance] = USUAL_APPLIANCES
    children_dislike: frozenset[FoodId] = frozenset()  # no rule for the others: it can be kept off a plate

    def allows(self, food: FoodId) -> bool:
        """Whether everyone at the table can eat it."""
        return not objections(food, self.restrictions, self.labels)

    def without(self, foods: Iterable[FoodId]) -> "Order":
        return replace(self, restrictions=self.restrictions | Restrictions(dislikes=frozenset(foods)))
