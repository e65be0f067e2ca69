"""Where a household keeps its plan, and what the plan is made from."""

from dataclasses import replace

from kitchen.dinner_log import Liking
from kitchen.plan.meal import Plan
from kitchen.plan.planner import Household
from kitchen.recipe import Order
from storage.dinners import dinner_log
from storage.drawer import Slot
from storage.recipes import recipe_book
from storage.table import everyone, order_for, usual_order
from storage.visit import Visit

PLAN = Slot("plan", Plan())


async def household(visit: Visit) -> Household:
    """With a copy of the pantry, so that a thread may have it."""
    tonight, plan = await order_for(visit), visit.home.drawer[PLAN]
    if (servings := plan.tables.get(visit.today, plan.servings)) and not visit.tonight.diners:
        tonight = replace(tonight, servings=servings)
    return Household(visit.home.pantry.copy(), tonight, await _usual(visit), tables=plan.tables)


async def with_its_tastes(visit: Visit, home: Household) -> Household:
    """The recipe book is big, so it is read only to choose dishes."""
    pages, log = (await recipe_book(visit)).pages.values(), dinner_log(visit.home)
    loved, flops, recent = (
        {name for dinner in dinners for name in dinner.names}
        for dinners in (log.judged(Liking.LOVED), log.judged(Liking.FLOP), log.recent(visit.now))
    )
    return replace(
        home,
        pages=tuple(pages),
        liked=loved | {page.id for page in pages if page.favourite},
        tired_of=recent,
        disliked=flops,
    )


async def _usual(visit: Visit) -> Order:
    """Whoever is out tonight is back tomorrow, and tonight's guests and hurry are gone."""
    order = await usual_order(visit, [diner for diner in everyone(visit) if diner.regular])
    return replace(order, servings=visit.home.drawer[PLAN].servings or order.servings)
