"""Where a household keeps its shopping list."""

from kitchen.shopping_list import Line, ShoppingList
from storage.drawer import Shelf
from storage.home import Home

LINES = Shelf("list", Line)


def shopping_list(home: Home) -> ShoppingList:
    return ShoppingList(home.drawer.shelf(LINES))
