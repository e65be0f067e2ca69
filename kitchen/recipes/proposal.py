"""A recipe card."""

from datetime import date

from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.recipe import Recipe
from kitchen.value import Value


class Proposal(Value):
    id: str = ""
    home: str = ""
    recipe: Recipe
    missing: tuple[Item, ...] = ()
    unmeasured: tuple[FoodId, ...] = ()  # the pantry has only "some"
    wish: str = ""
    will_shop: bool = False
    settled: bool = False
    evening: date | None = None  # the one that it was proposed for
    told: tuple[str, ...] = ()  # ledger entries, of a dish that was told in words while it was open
