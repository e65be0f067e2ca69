"""Where a household keeps its shopping list and its minimums."""

from datetime import datetime, timedelta

from kitchen.food import FoodId
from kitchen.quantity import Quantity
from kitchen.shopping.shopping_list import Line, ShoppingList, reverted
from kitchen.value import Value
from storage.home import Home
from storage.redis.versioned_hash import Shelf, Slot
from storage.visit import Visit

_A_TRIP = timedelta(hours=3)


class Sheet(Value):
    """The message in a chat that shows the list."""

    page: int = 0
    used: datetime | None = None
    shown: str = ""  # the edition of the list


SHEET = Slot("sheet", Sheet(), journaled=False)
LINES = Shelf("list", Line, revert=reverted)
MINIMUMS = Shelf("minimums", Quantity)  # by food


def shopping_list(home: Home) -> ShoppingList:
    return ShoppingList(home.drawer.shelf(LINES))


def is_shopping(visit: Visit) -> bool:
    used = visit.room[SHEET].used
    return used is not None and visit.moment - used < _A_TRIP


def minimums(home: Home) -> dict[FoodId, Quantity]:
    return {FoodId(food): least for food, least in home.drawer.shelf(MINIMUMS).items()}
