"""Short ways to write a dish, a pantry and their audit."""

from datetime import date, timedelta

from kitchen.audit import audit
from kitchen.food import own_food
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity
from kitchen.recipe import Ingredient, Order, Recipe
from kitchen.restrictions import Restrictions

TODAY = date(2026, 3, 10)
SAUCE = own_food("intingolo della zia")


def amount(said):
    return Quantity.of(*said.split()) if said else SOME


def lot(food, said="", days=None):
    return Item(food=food, quantity=amount(said), expires=None if days is None else TODAY + timedelta(days))


def use(food, said="", optional=False):
    return Ingredient(food=food, quantity=amount(said), optional=optional)


def dish(*ingredients, **other):
    usual = {"title": "Cena", "language": "it", "minutes": 10, "servings": 1, "steps": ["Cuoci tutto."]}
    return Recipe(ingredients=ingredients, **usual | other)


def check(recipe, *lots, avoid=None, **order):
    return audit(recipe, Pantry.of(lots, TODAY), Order(TODAY, "it", restrictions=Restrictions(**avoid or {}), **order))


def faults(verdict):
    return [(fault.kind, fault.food) for fault in verdict.faults]
