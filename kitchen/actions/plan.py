"""The week's plan. A button gives the id of the `meal` that it was made for, and does nothing once that has changed."""

from datetime import date

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.recipe import MealKind


class ShowPlan(Action):
    """Show the planned meals; or one day's, with its calories and protein."""

    name = "plan.show"
    risk = Risk.READS
    day: date | None = None


class MakePlan(Action):
    """Choose dishes for the empty days, of up to a week. With no arguments, a plan that is there is only shown.
    `meals`: those that it covers from now on (at first, dinner); with `also`, beside those that it covers already."""

    name = "plan.make"
    risk = Risk.REVERSIBLE
    days: int | None = None
    servings: int | None = None
    start: date | None = None
    meals: tuple[MealKind, ...] = ()
    also: bool = False


class StopPlanning(Action):
    """The plan covers these meals no more. What was pinned stays."""

    name = "plan.stop"
    risk = Risk.REVERSIBLE
    meals: tuple[MealKind, ...]


class Replan(Action):
    """Choose the unpinned dinners again: all, those with the food to do `without`, or to `rescue` what is due."""

    name = "plan.redo"
    risk = Risk.REVERSIBLE
    without: FoodId | None = None
    rescue: bool = False
    meal: str = ""


class ClearPlan(Action):
    """Delete every planned dinner."""

    name = "plan.clear"
    risk = Risk.TAKES_AWAY


class ShopForPlan(Action):
    """Put what the planned dinners lack on the shopping list."""

    name = "plan.shop"
    risk = Risk.ADDS


class PinMeal(Action):
    """Plan a day's meal: a recipe by name, leftovers, or any note such as "pizza at Gino's". With no dish, ask which.
    `diners`: where not as usual. `also`: one more dish beside what that meal has. Where some eat something else,
    call once for each dish, with their names in `only_for` and in `not_for`."""

    name = "plan.pin"
    risk = Risk.REVERSIBLE
    day: date
    dish: str = ""
    as_note: bool = False
    kind: MealKind = MealKind.DINNER
    diners: int | None = None
    also: bool = False
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()


class WriteMeal(Action):
    """Have the Chef write a recipe for a day's note, or for a `dish` that is in no book, and list what it lacks."""

    name = "plan.write"
    risk = Risk.REVERSIBLE
    day: date
    dish: str = ""
    meal: str = ""
    kind: MealKind = MealKind.DINNER


class SetPinned(Action):
    """Keep a day's dinner when the week is planned again, or let it change."""

    name = "plan.keep"
    risk = Risk.REVERSIBLE
    day: date
    pinned: bool = True
    meal: str = ""
    kind: MealKind = MealKind.DINNER


class SwapMeal(Action):
    """Replace a day's dinner with that dish, or else with one that Ubaldo chooses; for a `wish` such as "quicker",
    "fish" or "without onion", if they have one."""

    name = "plan.swap"
    risk = Risk.TAKES_AWAY
    day: date
    dish: str = ""
    wish: str = ""
    as_note: bool = False
    meal: str = ""
    kind: MealKind = MealKind.DINNER


class MoveMeal(Action):
    """Move a planned dinner to another day, whose dinner takes its place. With no `to`, ask where."""

    name = "plan.move"
    risk = Risk.REVERSIBLE
    day: date
    to: date | None = None
    meal: str = ""
    kind: MealKind = MealKind.DINNER


class DropMeal(Action):
    """Leave a day with no dinner."""

    name = "plan.drop"
    risk = Risk.TAKES_AWAY
    day: date
    meal: str = ""
    kind: MealKind = MealKind.DINNER


class CookPlanned(Action):
    """Make a day's planned dinner tonight's recipe card."""

    name = "plan.cook"
    risk = Risk.READS
    day: date
    meal: str = ""
    kind: MealKind = MealKind.DINNER


class SetDayDiners(Action):
    """Say how many dine on a later day: a number of `diners`, or so many `more` (or fewer) than usual."""

    name = "plan.diners"
    risk = Risk.REVERSIBLE
    day: date
    diners: int | None = None
    more: int = 0
    kind: MealKind = MealKind.DINNER


class SetTarget(Action):
    """The speaker's own daily target of calories or grams of protein. 0 removes one."""

    name = "plan.target"
    risk = Risk.REVERSIBLE
    personal = True
    kcal: int | None = None
    protein: int | None = None


class SetAway(Action):
    """Nobody dines at home from the first day to the last: their dinners go, and so does the daily note."""

    name = "plan.away"
    risk = Risk.TAKES_AWAY
    first: date
    last: date


class EndAway(Action):
    """The household is back, or its trip is `called_off`."""

    name = "plan.back"
    risk = Risk.REVERSIBLE
    called_off: bool = False
