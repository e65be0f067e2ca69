"""Where a household's dinners are kept."""

from kitchen.recipes.dinner_log import Dinner, DinnerLog
from storage.home import Home
from storage.redis.versioned_hash import MapField

_DINNERS = MapField("dinners", Dinner)


def dinner_log(home: Home) -> DinnerLog:
    return DinnerLog(home.state.map(_DINNERS))
