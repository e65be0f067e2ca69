"""A restriction that was mentioned and that nobody has claimed: its foods are off the table until it is settled."""

from datetime import date
from functools import lru_cache

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.objections import objections
from kitchen.restrictions import NOTHING, Restrictions
from kitchen.value import Value


class Hold(Value):
    """It keeps none of the words that were said."""

    avoids: Restrictions = NOTHING
    teller: str = ""
    evening: date | None = None  # of a wish, which ends with that dinner
    is_a_guests: bool = False  # it was told of one evening, so a newcomer who claims it does not live here
    guest_comes: date | None = None  # where that is on a later evening

    @property
    def is_unclear(self) -> bool:
        """No food could be told, so no card is safe."""
        return self.avoids == NOTHING


def beyond(said: Restrictions, recorded: Restrictions) -> Restrictions:
    """The part of what was said that rules out some food which `recorded` lets through."""

    def is_new(kind: str, one: object) -> bool:
        if one in getattr(recorded, kind):
            return False
        return not all(objections(food, recorded, {}) for food in _ruled_out(Restrictions(**{kind: {one}})))

    return Restrictions(**{kind: {one for one in some if is_new(kind, one)} for kind, some in said})


@lru_cache(maxsize=256)
def _ruled_out(restrictions: Restrictions) -> tuple[FoodId, ...]:
    return tuple(food for food in catalogue.foods() if objections(food, restrictions, {}))
