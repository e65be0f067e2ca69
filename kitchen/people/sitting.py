"""One meal's own details, which no other meal sees."""

from collections.abc import Collection

from kitchen.people.tonight import MOST_DINERS, checked_minutes
from kitchen.recipe import MealKind
from kitchen.value import Refusal, Value

AT_THE_TABLE = (MealKind.LUNCH, MealKind.DINNER)  # the meals that a main dish or leftovers will do for
COOKED_AHEAD = (MealKind.BAKE, MealKind.BATCH)  # made in portions, whoever is at home


class Sitting(Value):
    """What is not said is as usual for a meal of its kind. Diners go by id."""

    kind: MealKind = MealKind.DINNER
    diners: int | None = None
    minutes: int | None = None
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()

    @property
    def is_split(self) -> bool:
        return bool(self.only_for or self.not_for)

    def feeds(self, diner: str) -> bool:
        return diner not in self.not_for and (diner in self.only_for or not self.only_for)

    def checked(self) -> "Sitting":
        if self.diners is not None and not 1 <= self.diners <= MOST_DINERS:
            raise Refusal("tonight.too_few" if self.diners < 1 else "tonight.too_many", most=MOST_DINERS)
        if self.minutes is not None:
            checked_minutes(self.minutes)
        return self

    def beside(self, other: "Sitting", table: Collection[str]) -> "Sitting | None":
        """Without those whom another dish feeds. None where that leaves nobody."""
        if other.not_for or self.only_for:
            left = tuple(one for one in self.only_for or table if self.feeds(one) and not other.feeds(one))
            return self.but(only_for=left, not_for=(), diners=None) if left else None
        leaving = tuple(one for one in other.only_for if one in table and self.feeds(one))
        return self.but(not_for=self.not_for + leaving, diners=self.diners and max(self.diners - len(leaving), 1))


TONIGHTS = Sitting()
