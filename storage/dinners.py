"""Where a household's dinners are kept."""

from kitchen.dinner_log import Dinner, DinnerLog
from storage.drawer import Shelf
from storage.home import Home

_DINNERS = Shelf("dinners", Dinner)


def dinner_log(home: Home) -> DinnerLog:
    return DinnerLog(home.drawer.shelf(_DINNERS))
