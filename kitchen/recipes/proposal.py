"""A recipe card."""

from collections.abc import Mapping
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.people.sitting import TONIGHTS, Sitting
from kitchen.recipe import Ingredient, Recipe
from kitchen.value import Value


class Asked(Value):
    """What a card was asked for with. The card that takes its place is asked for in the same way."""

    wish: str = ""
    will_shop: bool = False
    sitting: Sitting = TONIGHTS
    without: frozenset[FoodId] = frozenset()
    meal: str = ""  # shared by the dishes of one meal


class Proposal(Asked):
    id: str = ""
    home: str = ""
    recipe: Recipe
    missing: tuple[Item, ...] = ()
    unmeasured: tuple[FoodId, ...] = ()  # the pantry has only "some"
    settled: bool = False
    evening: date | None = None  # the day that it was proposed for
    told: tuple[str, ...] = ()  # ledger entries, of a dish that was told in words while it was open
    limits: Mapping[str, int] = {}  # its meal's servings, minutes and pans when it was proposed


class Changes(Value):
    """How a dish differed from its recipe: `used` in place of its amounts, `added` on top of them."""

    used: tuple[Item, ...] = ()
    added: tuple[Item, ...] = ()
    left_out: tuple[FoodId, ...] = ()

    def applied_to(self, recipe: Recipe) -> Recipe:
        """What was not mentioned stays as the recipe had it."""
        changed = {*self.left_out, *(item.food for item in self.used)}
        kept = [one for one in recipe.ingredients if not any(catalogue.is_a(one.food, food) for food in changed)]
        told = (Ingredient(food=item.food, quantity=item.quantity) for item in self.used + self.added)
        return recipe.but(ingredients=(*told, *kept))
