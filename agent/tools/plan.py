"""The week's plan, for Ubaldo."""

from dataclasses import dataclass
from datetime import date

from agent.tools import SHOWN, Answer, fact, tool
from kitchen.plan.meal import MOST_DAYS, checked_day
from kitchen.value import Refusal
from storage.records.plan import PLAN
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class PlanWanted:
    """Notice: the model asks for the week, or for one day of it, or for a dish on that day."""

    day: date | None
    dish: str


@tool
async def plan_week(visit: Visit, day: date | None = None, dish: str = "") -> Answer:
    """Plan and show the week's dinners, or one `day` to change it. A `dish` is pinned to that day."""
    if dish and not day:
        raise Refusal("a dish needs its day")
    meal = day and visit.home.drawer[PLAN].on(checked_day(day, visit.today))
    # What a person pinned is replaced only by a person.
    await visit.announce(PlanWanted(day, "" if meal and not meal.is_ours_to_change else dish))
    return {SHOWN: "the plan"}


@fact
async def planned_dinners(visit: Visit) -> dict[str, str]:
    meals = visit.home.drawer[PLAN].to_cook(visit.today)[:MOST_DAYS]
    return {str(meal.day): (meal.recipe.title if meal.recipe else meal.note or meal.dish)[:60] for meal in meals}
