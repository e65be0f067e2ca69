"""Portions that were put by, as the cookbook's ingredients: a household's own ragù does for a jar of it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from kitchen import catalogue, cookbook
from kitchen.cookbook.wish import Wish
from kitchen.food import FoodId
from kitchen.lexicon import kinship
from kitchen.lexicon.wording import foods_named
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.recipe import Ingredient, Order, Recipe
from kitchen.restrictions import Restrictions
from kitchen.stock.leftovers import dish_of, for_the_table

_MOST_TRIED = 12
_PLENTY = 200  # grams of a sauce for each portion, so that the dish sets the amount


def portions_wished(pantry: Pantry, order: Order, wish: str) -> dict[FoodId, FoodId]:
    """The portions that the wish names and the table may eat, each with the food of the catalogue that it is."""
    wanted = Wish.read(wish, order.language).wanted.foods if wish else frozenset()
    portions = {lot.food: _sold_as(lot.food, order.language) for lot in for_the_table(pantry, order)} if wanted else {}
    return {own: sold for own, sold in portions.items() if sold and not wanted.isdisjoint(catalogue.lineage(sold))}


def dishes_with_portions(pantry: Pantry, order: Order, wish: str) -> Iterator[Recipe]:
    """A portion for each diner goes where the dish has the bought food. None is audited."""
    for own, sold in portions_wished(pantry, order, wish).items():
        there = sum((held.amount or Fraction(0) for held in pantry.held(own)), Fraction(0))
        count = min(there, Fraction(order.servings))
        # The table's rules are about the portions, and not about whatever a shop puts in its jars.
        fit = (lot for lot in pantry.lots.values() if order.allows(lot.food))
        stocked = Pantry({lot.id: lot for lot in fit if lot.food != sold})
        stocked.add([Item(food=sold, quantity=Quantity.of(count * _PLENTY, Unit.G))], order.today)
        ours, best = (
            Ingredient(food=own, quantity=Quantity.of(count)),
            cookbook.dinners(stocked, replace(order, restrictions=Restrictions()), wish=wish),
        )
        for recipe in islice(best, _MOST_TRIED):
            if any(one.food == sold for one in recipe.ingredients):
                yield recipe.but(ingredients=tuple(ours if one.food == sold else one for one in recipe.ingredients))


def _sold_as(portions: FoodId, language: str) -> FoodId | None:
    """What their name begins with, where that is sold ready made. Penne with ragù is no sauce."""
    first = foods_named(dish_of(portions), language)[:1]
    return next((food for food in first if kinship.is_dish(food) or catalogue.food(food).contains), None)
