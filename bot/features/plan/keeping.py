"""The plan in an export, and when two households become one."""

from pydantic import ValidationError

from bot.feature import Feature
from bot.features.family.notices import HouseholdsMerged
from bot.notices import Exporting, Importing
from bot.turn import Turn
from kitchen.plan.meal import Plan
from kitchen.value import Refusal
from storage.plan import PLAN

feature = Feature()


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["plan"] = turn.home.drawer[PLAN].model_dump(mode="json", exclude_defaults=True)


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    try:
        plan = Plan.model_validate(importing.sections.get("plan", {}))
    except (ValidationError, ZeroDivisionError):
        raise Refusal("importing.damaged_export") from None
    if not all(meal.is_sound for meal in plan.meals):
        raise Refusal("importing.damaged_export")
    turn.home.drawer[PLAN] = turn.home.drawer[PLAN].joined_by(plan, turn.today)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    """Only what they had chosen themselves: the rest was proposed for another table and another pantry."""
    pinned = tuple(meal for meal in merged.source.drawer[PLAN].meals if meal.pinned)
    turn.home.drawer[PLAN] = turn.home.drawer[PLAN].joined_by(Plan(meals=pinned), turn.today)
