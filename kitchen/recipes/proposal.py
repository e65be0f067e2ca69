"""A recipe card."""

from collections.abc import Mapping
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.recipe import Ingredient, Recipe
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
    limits: Mapping[str, int] = {}  # the evening's servings, minutes and pans when it was proposed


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
