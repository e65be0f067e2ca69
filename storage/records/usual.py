"""Where a household keeps what it has told of its habits. What is learned is read from the ledger each time."""

from collections.abc import Iterable
from datetime import date

from kitchen.food import FoodId
from kitchen.stock.usual import Habits, Pace
from storage.redis.versioned_hash import MapField
from storage.request_context import RequestContext

_ENTRIES_READ = 400

PACES = MapField("paces", Pace)  # by food
_COUNTED = MapField("counted", date, journaled=False)  # by food: a count that changes nothing leaves no entry


async def habits(request: RequestContext) -> Habits:
    home = request.home
    told = {FoodId(food): pace for food, pace in home.state.map(PACES).items()}
    counted = {FoodId(food): day for food, day in home.state.map(_COUNTED).items()}
    return Habits(home.pantry, await home.ledger(-_ENTRIES_READ), request.now, told, counted)


def note_counted(request: RequestContext, foods: Iterable[FoodId]) -> None:
    counted = request.home.state.map(_COUNTED)
    counted.update(dict.fromkeys(foods, request.today))
    for food in [food for food in counted if FoodId(food) not in request.home.pantry]:
        del counted[food]
