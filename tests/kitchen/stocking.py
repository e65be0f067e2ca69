"""Short ways to stock a pantry."""

from datetime import date

from kitchen.food import own_food
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity

TODAY = date(2026, 3, 10)
JAM, BUNS = own_food("marmellata della zia"), own_food("panini dello zio")


def item(food, amount=None, unit="piece", **more):
    return Item(food=food, quantity=SOME if amount is None else Quantity.of(amount, unit), **more)


def stocked(*items):
    pantry = Pantry.of(items, TODAY)
    pantry.moves.clear()
    return pantry


def drained(pantry):
    moves, pantry.moves = pantry.moves, []
    return moves
