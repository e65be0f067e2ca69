"""Where a household keeps its shopping list and its minimums."""

from datetime import datetime, timedelta
from itertools import chain

from kitchen.food import FoodId
from kitchen.quantity import Quantity
from kitchen.shopping.shopping_list import ListLine, ShoppingList, reverted
from kitchen.shopping.spending import Trip
from kitchen.value import Value
from storage.home import CURRENCY, SHOPS, Home
from storage.redis.versioned_hash import MapField, ValueField
from storage.request_context import RequestContext

_A_TRIP = timedelta(hours=3)


class Sheet(Value):
    """The message in a chat that shows the list."""

    page: int = 0
    used: datetime | None = None
    shown: str = ""  # the edition of the list
    shop: str = ""  # whose part of the list it shows


SHEET = ValueField("sheet", Sheet(), journaled=False)
LINES = MapField("list", ListLine, revert=reverted)
WRITTEN = MapField("list_written", datetime, journaled=False)  # one value, or none
TRIPS = MapField("trips", Trip)
MINIMUMS = MapField("minimums", Quantity)  # by food


def shopping_list(home: Home) -> ShoppingList:
    return ShoppingList(home.state.map(LINES), home.state.map(WRITTEN).get(""))


def name_in_use(home: Home, food: FoodId) -> str:
    """The name under which a food is in stock, has just left it, or is listed. Empty for the catalogue's."""
    if food in home.pantry:
        return home.pantry.name_of(food)
    gone = (move.lot.name for entry in home.signed for move in entry.moves if move.food == food)
    return next(chain(gone, (line.name for line in home.state.copy_of(LINES).values() if line.food == food)), "")


def list_for(home: Home, shop: str) -> ShoppingList:
    """A copy of the lines that belong to a shop, or are usually bought there; with no shop, of them all."""
    usual, lines = home.state.map(SHOPS), home.state.map(LINES).items()
    return ShoppingList({key: one for key, one in lines if shop in ("", one.shop or usual.get(one.food))})


def is_shopping(request: RequestContext) -> bool:
    used = request.chat[SHEET].used
    return used is not None and request.moment - used < _A_TRIP


def keep_the_currency(home: Home, typed: str | None) -> None:
    """Sums are kept as numbers, and shown with the sign that was last typed beside one, unless it is part of theirs."""
    sign = next((sign for sign in "€£$" if sign in (typed or "")), None)
    if sign and sign not in home.state[CURRENCY]:
        home.state[CURRENCY] = sign


def minimums(home: Home) -> dict[FoodId, Quantity]:
    return {FoodId(food): least for food, least in home.state.map(MINIMUMS).items()}
