"""A planned dish, and the plan that holds them by day and meal."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import product
from typing import Annotated

from pydantic import Field

from kitchen.food import FoodId
from kitchen.objections import objections
from kitchen.people.sitting import TONIGHTS, Sitting
from kitchen.people.tonight import MOST_DINERS
from kitchen.recipe import MealKind, Recipe
from kitchen.recipes.dinner_log import TOO_SOON
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value, new_id

MOST_DAYS = 7  # proposed at once
DAYS_AHEAD = 14
LONGEST_NOTE = 80
LONGEST_ABSENCE = 90  # days
PLANNED = (MealKind.DINNER, MealKind.LUNCH, MealKind.BREAKFAST, MealKind.SNACK)  # the first picks first
_MOST_PASSED_OVER = 30

Slot = tuple[date, int, int]  # a plan holds one dish in each, and in this order
_Diners = Annotated[int, Field(ge=1, le=MOST_DINERS)]


class Meal(Value):
    """A recipe, leftovers, or only a note: "pizza da Gino"."""

    id: str = Field(default_factory=new_id)
    day: date
    recipe: Recipe | None = None
    cast: dict[str, FoodId] = Field(default_factory=dict)  # by role, to write a cookbook dish again for another table
    leftover: FoodId | None = None
    note: str = Field(default="", max_length=LONGEST_NOTE)  # what was typed to pin it
    pinned: bool = False
    cooked: bool = False
    entry: str | None = None  # the ledger's, so that undoing it puts the meal back
    sitting: Sitting = TONIGHTS  # its kind, and the diners and minutes that are its own
    is_whole: bool = False  # a roast or a tray bake of their own, which is not cut down to its diners
    course: int = 0  # the further dishes of one meal count up from 1

    @property
    def kind(self) -> MealKind:
        return self.sitting.kind

    @property
    def slot(self) -> Slot:
        return self.day, [*MealKind].index(self.kind), self.course

    @property
    def is_the_dinner(self) -> bool:
        return self.kind is MealKind.DINNER and not self.course

    @property
    def dish(self) -> str:
        return self.recipe.dish if self.recipe else self.leftover or ""

    @property
    def has_a_dish(self) -> bool:
        """A lunch may be known only by how many will eat it."""
        return bool(self.recipe or self.leftover or self.note)

    @property
    def is_ours_to_change(self) -> bool:
        return not self.course and not self.pinned and not self.cooked

    def has(self, food: FoodId) -> bool:
        """In any form: mince is meat."""
        unwanted, lines = Restrictions(dislikes=frozenset({food})), self.recipe.ingredients if self.recipe else ()
        return any(objections(one.food, unwanted, {}) for one in lines)

    @property
    def is_sound(self) -> bool:
        """For one that comes from a file."""
        return OwnRecipe(recipe=self.recipe).is_sound if self.recipe else self.has_a_dish or not self.is_the_dinner


class Absence(Value):
    """The days on which nobody dines at home."""

    first: date
    last: date

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last


class Plan(Value):
    meals: tuple[Meal, ...] = ()  # by day; the last two weeks' stay, so that their dishes do not come straight back
    servings: _Diners | None = None  # None is whoever usually eats here
    tables: dict[date, _Diners] = Field(default_factory=dict)  # the days that have a number of their own
    passed_over: tuple[str, ...] = ()  # the dishes that were swapped away lately
    away: Absence | None = None
    kinds: tuple[MealKind, ...] = (MealKind.DINNER,)  # the meals that are chosen for them

    def on(self, day: date, kind: MealKind = MealKind.DINNER) -> Meal | None:
        """The meal's first dish."""
        return next(iter(self.dishes(day, kind)), None)

    def dishes(self, day: date, kind: MealKind | None = None) -> list[Meal]:
        """Of one meal, or of the whole day."""
        return [meal for meal in self.meals if meal.day == day and kind in (None, meal.kind)]

    def _in(self, slot: Slot) -> Meal | None:
        return next((meal for meal in self.meals if meal.slot == slot), None)

    def is_away(self, day: date) -> bool:
        return self.away is not None and day in self.away

    def blank(self, day: date, kind: MealKind) -> Meal:
        """A new meal for that slot, with the diners that the slot has."""
        return Meal(day=day, sitting=there.sitting if (there := self.on(day, kind)) else Sitting(kind=kind))

    def gaps(self, days: Iterable[date]) -> list[Meal]:
        """A blank for each meal of these days that still wants a dish."""
        slots = product((day for day in days if not self.is_away(day)), self.kinds)
        return [self.blank(*slot) for slot in slots if not any(meal.has_a_dish for meal in self.dishes(*slot))]

    def is_free(self, day: date) -> bool:
        return bool(self.gaps([day]))

    def is_running_out(self, today: date) -> bool:
        """Whether a plan from earlier days ends tonight or tomorrow."""
        return bool(self.meals) and self.meals[0].day < today and (self.meals[-1].day - today).days <= 1

    def since(self, day: date) -> list[Meal]:
        return [meal for meal in self.meals if meal.day >= day]

    def to_cook(self, today: date) -> list[Meal]:
        """The meals that hold stock. One whose day has gone by lets go of it."""
        return [meal for meal in self.since(today) if not meal.cooked]

    def holding(self, meals: Iterable[Meal]) -> "Plan":
        """With these dishes, each in place of what its slot had."""
        by_slot = {meal.slot: meal for meal in (*self.meals, *meals)}
        return self.but(meals=tuple(by_slot[slot] for slot in sorted(by_slot)))

    def without(self, meals: Iterable[Meal]) -> "Plan":
        slots = {meal.slot for meal in meals}
        return self.but(meals=tuple(meal for meal in self.meals if meal.slot not in slots))

    def moved(self, meal: Meal, day: date) -> "Plan":
        """A meal moves with all its dishes, and that day's meal of the same kind takes its place."""
        ours, theirs = self.dishes(meal.day, meal.kind), self.dishes(day, meal.kind)
        if any(one.cooked for one in (*ours, *theirs)):
            raise Refusal("plan.already_cooked")
        traded = [*(one.but(day=meal.day) for one in theirs), *(one.but(day=day) for one in ours)]
        return self.without([*ours, *theirs]).holding(traded)

    def passing_over(self, meals: Iterable[Meal]) -> "Plan":
        dishes = (*self.passed_over, *(meal.dish for meal in meals if meal.dish))
        return self.but(passed_over=dishes[-_MOST_PASSED_OVER:])

    def after_cooking(self, dish: str, today: date, entry: str | None, kind: MealKind | None = None) -> "Plan":
        """A dinner cooked before its day trades places with today's. Yesterday's may be confirmed after midnight."""
        waiting = [one for one in self.to_cook(today - timedelta(days=1)) if dish and one.dish == dish]
        waiting = [one for one in waiting if kind in (None, one.kind)]
        if not (meal := min(waiting, key=lambda meal: (meal.day != today, meal.day), default=None)):
            return self
        done = meal.but(cooked=True, entry=entry)
        is_alone = self.dishes(meal.day, meal.kind) == [meal]
        if meal.day > today and is_alone and not any(one.cooked or one.pinned for one in self.dishes(today, meal.kind)):
            return self.moved(meal, today).holding([done.but(day=today)])
        return self.holding([done])

    def after_undoing(self, entry: str) -> "Plan":
        return self.holding(meal.but(cooked=False, entry=None) for meal in self.meals if meal.entry == entry)

    def reverted(self, before: "Plan", after: "Plan") -> "Plan | None":
        """Without the change from `before` to `after`, on the days that have not been changed again since.

        None where nothing of it can be taken back, or where a meal that it moved can no longer return to its day.
        """

        def state(plan: Plan, slot: Slot) -> tuple[str, bool, bool, Sitting] | None:
            return (meal.id, meal.pinned, meal.cooked, meal.sitting) if (meal := plan._in(slot)) else None

        slots = {meal.slot for meal in (*before.meals, *after.meals)}
        changed = {slot for slot in slots if state(before, slot) != state(after, slot)}
        free = {slot for slot in changed if state(self, slot) == state(after, slot)}
        kept = {meal.id for meal in after.meals}
        moved = {meal.slot for meal in before.meals if meal.slot in changed and meal.id in kept}
        plan = self.without(meal for meal in self.meals if meal.slot in free)
        returning = [meal for meal in before.meals if meal.slot in free]
        if moved - free or {meal.id for meal in returning} & {meal.id for meal in plan.meals}:
            return None
        tables = {
            day: (before if self.tables.get(day) == after.tables.get(day) else self).tables.get(day)
            for day in before.tables | self.tables
        }
        rest = {name: getattr(before, name) for name, value in after if value == getattr(self, name)}
        rest |= {"meals": plan.holding(returning).meals, "tables": {day: one for day, one in tables.items() if one}}
        return None if (whole := self.but(**rest)) == self else whole

    def joined_by(self, other: "Plan", today: date) -> "Plan":
        """Another plan's meals go on the days that are empty here."""
        meals = (meal for meal in other.meals if not self._in(meal.slot) and (meal.day - today).days < DAYS_AHEAD)
        joined = self.holding(meal.but(id=new_id(), entry=None) for meal in meals).trimmed(today)
        return joined.but(servings=self.servings or other.servings, tables=other.tables | self.tables)

    def seating(self, day: date, diners: int) -> "Plan":
        if not 1 <= diners <= MOST_DINERS:
            raise Refusal("plan.how_many_people", most=MOST_DINERS)
        return self.but(tables=self.tables | {day: diners})

    def trimmed(self, today: date) -> "Plan":
        tables = {day: diners for day, diners in self.tables.items() if day >= today}
        return self.but(meals=tuple(self.since(today - TOO_SOON)), tables=tables)


def checked_day(day: date, today: date) -> date:
    if not today <= day < today + timedelta(days=DAYS_AHEAD):
        raise Refusal("plan.day_gone" if day < today else "plan.too_far", days=DAYS_AHEAD)
    return day
