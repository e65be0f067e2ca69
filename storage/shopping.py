"""Where a household keeps its shopping list and its minimums."""

from kitchen.food import FoodId
from kitchen.quantity import Quantity
from kitchen.shopping_list import Line, ShoppingList
from storage.drawer import Shelf
from storage.home import Home

LINES = Shelf("list", Line)
MINIMUMS = Shelf("minimums", Quantity)  # by food


def shopping_list(home: Home) -> ShoppingList:
    return ShoppingList(home.drawer.shelf(LINES))


def minimums(home: Home) -> dict[FoodId, Quantity]:
    return {FoodId(food): least for food, least in home.drawer.shelf(MINIMUMS).items()}
