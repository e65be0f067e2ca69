"""What a cook really used, where it was not what the card said."""

import re
from dataclasses import dataclass
from datetime import date

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import phrases
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.recipe import Ingredient, Recipe
from kitchen.stock.booking import meant

_CLAUSES = re.compile(r",(?!\d)|[;\n]")


@dataclass(frozen=True, slots=True)
class Amendment:
    used: tuple[Item, ...]
    left_out: frozenset[FoodId]

    def applied_to(self, recipe: Recipe) -> Recipe:
        """What was not mentioned stays as the card had it."""
        changed = self.left_out | {item.food for item in self.used}
        kept = [one for one in recipe.ingredients if not any(catalogue.is_a(one.food, food) for food in changed)]
        return recipe.but(
            ingredients=(*(Ingredient(food=item.food, quantity=item.quantity) for item in self.used), *kept)
        )


def read_amendment(text: str, pantry: Pantry, language: str, today: date) -> Amendment | None:
    """ "3 uova, niente ceci"; None unless all of it is understood."""
    used: list[Item] = []
    left_out: set[FoodId] = set()
    for clause in filter(str.strip, _CLAUSES.split(text)):
        said = next((phrase.slots for phrase in phrases(clause, language) if phrase.intent == "amendment"), None)
        slots = said or {"used": clause}
        for slot, foods in slots.items():
            groceries = read_items(foods, language, today)
            items = [_in_stock(item, pantry) for item in groceries.items]
            known = all(item.food in pantry or item.food in catalogue.foods() for item in items)
            if "?" in foods or groceries.doubts or groceries.unread or not known:
                return None
            if slot == "without":
                left_out |= {item.food for item in items}
            elif all(item.quantity.amount for item in items):
                used += items
            else:
                return None
    return Amendment(tuple(used), frozenset(left_out)) if used or left_out else None


def _in_stock(item: Item, pantry: Pantry) -> Item:
    foods = meant(pantry, item.food)
    return item.but(food=foods[0]) if len(foods) == 1 else item
