"""The week's plan, for Ubaldo."""

from datetime import date

from agent.tools import Answer, ask_for, fact, tool
from kitchen.actions.plan import MakePlan, PinMeal, ShowPlan
from kitchen.plan.meal import MOST_DAYS
from kitchen.value import Refusal
from storage.records.plan import PLAN
from storage.request_context import RequestContext


@tool
async def plan_week(request: RequestContext, day: date | None = None, dish: str = "") -> Answer:
    """Plan and show the week's dinners, or one `day` to change it. A `dish` is pinned to that day."""
    if dish and not day:
        raise Refusal("a dish needs its day")
    if not day:
        return await ask_for(request, MakePlan())
    return await ask_for(request, PinMeal(day=day, dish=dish) if dish else ShowPlan(day=day))


@fact
async def planned_dinners(request: RequestContext) -> dict[str, str]:
    meals = request.home.state[PLAN].to_cook(request.today)[:MOST_DAYS]
    return {str(meal.day): (meal.recipe.title if meal.recipe else meal.note or meal.dish)[:60] for meal in meals}
