"""The rules that every dinner follows, unless tonight says otherwise."""

from dataclasses import dataclass

from kitchen.food import FoodId
from kitchen.people.tonight import checked_minutes
from kitchen.recipe import STAPLES, USUAL_APPLIANCES, Appliance
from kitchen.value import Refusal, Value

MOST_PANS = 6
MOST_STAPLES = 30


@dataclass(frozen=True, slots=True)
class RulesInForce:
    staples: frozenset[FoodId] = STAPLES
    minutes: int = 15
    pans: int = 1
    weekend_minutes: int | None = None  # None is as on any day
    appliances: frozenset[Appliance] = USUAL_APPLIANCES


class HouseRules(Value):
    """What an installation or a household has set. None is "not set"."""

    staples: frozenset[FoodId] | None = None
    minutes: int | None = None
    pans: int | None = None
    weekend_minutes: int | None = None
    appliances: frozenset[Appliance] | None = None

    def over(self, other: "HouseRules") -> RulesInForce:
        """These rules, then the other's, then the defaults: `household.over(installation)`."""
        return RulesInForce(**{rule: value for rule, value in (*other, *self) if value is not None})

    def changed(self, change: "HouseRules") -> "HouseRules":
        """What the change sets replaces what was; the rest is kept."""
        for minutes in (change.minutes, change.weekend_minutes):
            if minutes is not None:
                checked_minutes(minutes)
        if change.pans is not None and not 1 <= change.pans <= MOST_PANS:
            raise Refusal("house.pans", most=MOST_PANS)
        if change.staples and len(change.staples) > MOST_STAPLES:
            raise Refusal("house.too_many_staples", most=MOST_STAPLES)
        return self.but(**{rule: value for rule, value in change if value is not None})
