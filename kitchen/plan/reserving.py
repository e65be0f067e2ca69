"""What the planned meals hold of the stock between them, and what they lack.

Nothing of this is stored: it is worked out from the pantry of the moment, so it cannot drift from it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from math import ceil

from kitchen.audit.pinning import Counter, is_staple
from kitchen.lot import Item
from kitchen.pantry import Pantry, merged
from kitchen.plan.meal import Meal
from kitchen.quantity import Unit
from kitchen.recipe import Ingredient, Order


@dataclass(frozen=True, slots=True)
class Reservation:
    missing: dict[str, list[Item]]  # by the id of each meal that lacks something
    free: Pantry  # what no meal needs

    @property
    def shortfall(self) -> list[Item]:
        """Nobody buys half a courgette."""
        return [
            item.but(quantity=item.quantity.but(amount=Fraction(ceil(amount))))
            if (amount := item.quantity.amount) and item.quantity.unit is Unit.PIECE
            else item
            for item in merged(item for items in self.missing.values() for item in items)
        ]


def reserve(meals: Iterable[Meal], pantry: Pantry, order: Order) -> Reservation:
    """The earliest meal is served first, from the lots that are still safe on its day. What is optional holds none."""
    free, missing = pantry.copy(), {}
    for meal in sorted(meals, key=lambda meal: meal.slot):
        if lacking := set_aside(needs(meal, free, order), free, meal.day):
            missing[meal.id] = lacking
    return Reservation(missing, free)


def needs(meal: Meal, pantry: Pantry, order: Order) -> list[Item]:
    """What a meal cannot do without, as this pantry would supply it: its penne where the recipe says pasta."""
    required = [one for one in meal.recipe.ingredients if not one.optional] if meal.recipe else []
    return stocked(Counter(pantry, replace(order, today=meal.day, will_shop=True)).pin(required), order)


def stocked(ingredients: Iterable[Ingredient], order: Order) -> list[Item]:
    needed = (one for one in ingredients if not is_staple(one.food, order))
    return [Item(food=one.food, quantity=one.quantity, name=one.name) for one in needed]


def set_aside(items: Iterable[Item], pantry: Pantry, day: date) -> list[Item]:
    """Take as much of each as there is, and return the rest."""
    there, lacking = pantry.within(items, day)
    pantry.take(there, day)
    return lacking
