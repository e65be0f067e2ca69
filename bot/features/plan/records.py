"""The plan in an export, and when two households become one."""

from bot.feature import Feature
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.turn import Turn
from kitchen.importers.restoring import damaged, section
from kitchen.plan.meal import Plan
from storage.records.plan import PLAN

feature = Feature()


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["plan"] = turn.home.state[PLAN].model_dump(mode="json", exclude_defaults=True)


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    plan, ours = section(importing.sections, "plan", Plan, Plan()), turn.home.state[PLAN]
    if not all(meal.is_sound for meal in plan.meals) or not plan.kinds:
        raise damaged("plan")
    rest = {"away": ours.away or plan.away, "passed_over": ours.passed_over or plan.passed_over}
    kinds = plan.kinds if ours.kinds == Plan().kinds else ours.kinds
    turn.home.state[PLAN] = ours.joined_by(plan, turn.today).but(kinds=kinds, **rest)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    """Only what they had chosen themselves: the rest was proposed for another table and another pantry."""
    pinned = tuple(meal for meal in merged.source.state[PLAN].meals if meal.pinned)
    turn.home.state[PLAN] = turn.home.state[PLAN].joined_by(Plan(meals=pinned), turn.today)
