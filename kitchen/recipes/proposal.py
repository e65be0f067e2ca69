"""A recipe card."""

from collections.abc import Iterator, Mapping
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.people.sitting import TONIGHTS, Sitting
from kitchen.quantity import MILLILITRES, Quantity, Unit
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
        """What was not mentioned stays as the recipe had it. Whoever added an optional food has said how much."""
        changed = {*self.left_out, *(item.food for item in self.used)}
        changed |= {one.food for one in recipe.ingredients if one.optional} & {item.food for item in self.added}
        kept = [one for one in recipe.ingredients if not any(catalogue.is_a(one.food, food) for food in changed)]
        told = (Ingredient(food=one.food, quantity=one.quantity, name=one.name) for one in self._measured(recipe))
        return recipe.but(ingredients=(*told, *kept))

    def unmeasured_in(self, recipe: Recipe, pantry: Pantry) -> list[FoodId]:
        """The foods that went in, of which nobody can tell how much to take from a stock that is counted."""
        vague = (one.food for one in self._measured(recipe) if not one.quantity.amount)
        counted = (food for food in vague if food in pantry and not pantry.is_unmeasured(food))
        return [food for food in counted if "seasoning" not in catalogue.food(food).tags]

    def _measured(self, recipe: Recipe) -> Iterator[Item]:
        """A food with no amount stands in for one that was left out, in their order: as much by weight, or by count."""
        gone = (one for food in self.left_out for one in recipe.ingredients if catalogue.is_a(one.food, food))
        for item in self.used:
            kinds = [one.food for one in recipe.ingredients if catalogue.is_a(one.food, item.food)]
            item = item.but(food=kinds[0]) if len(kinds) == 1 else item  # its spaghetti are "the pasta"
            old = None if item.quantity.amount else next(gone, None)
            if not old:
                yield item
                continue
            food, grams = catalogue.food(item.food), catalogue.food(old.food).convert(old.quantity, Unit.G)
            is_alike = old.quantity.unit in MILLILITRES and food.density
            yield item.but(
                quantity=old.quantity if is_alike or not grams else Quantity.of(max(round(grams), 1), Unit.G)
            )
        yield from self.added
