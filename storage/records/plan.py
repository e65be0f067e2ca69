"""Where a household keeps its plan, and what the plan is made from."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from kitchen.audit import staples
from kitchen.people.sitting import TONIGHTS
from kitchen.people.tonight import MOST_DINERS
from kitchen.plan.meal import DAYS_AHEAD, Meal, Plan
from kitchen.plan.planner import Household, home_cooking
from kitchen.recipe import Order
from kitchen.recipes.dinner_log import Liking
from kitchen.region import dialect_in_use
from storage.records.dinners import dinner_log
from storage.records.recipes import recipe_book
from storage.records.table import diners, everyone, order_for, usual_order
from storage.redis.reverting import Overtaken
from storage.redis.versioned_hash import ValueField
from storage.request_context import RequestContext


def _revert(before: Plan | None, after: Plan | None, now: Plan | None) -> Plan:
    if not (plan := (now or Plan()).reverted(before or Plan(), after or Plan())):
        raise Overtaken
    return plan


PLAN = ValueField("plan", Plan(), revert=_revert)


async def household(request: RequestContext) -> Household:
    """With a copy of the pantry, so that a thread may have it. A staple with no safe kind in stock is shopped for."""
    tonight, plan = await order_for(request), request.home.state[PLAN]
    if (servings := plan.tables.get(request.today, plan.servings)) and not request.tonight.diners:
        tonight = replace(tonight, servings=servings)
    pantry = request.home.pantry.copy()
    tonight, usual = (staples.checked(pantry, order).order for order in (tonight, await _usual(request)))
    evenings = {day: staples.checked(pantry, order).order for day, order in (await _evenings(request)).items()}
    home = Household(pantry, tonight, usual, tables=plan.tables, evenings=evenings)
    return await laid_for(request, home, plan.since(request.today))


async def laid_for(request: RequestContext, home: Household, meals: Iterable[Meal]) -> Household:
    """With the orders of those meals that have details of their own."""
    own = {(meal.day, meal.sitting) for meal in meals if meal.sitting != TONIGHTS} - home.sittings.keys()
    orders = {(day, sitting): await order_for(request, sitting, day=day) for day, sitting in own}
    checked = {key: staples.checked(home.pantry, order).order for key, order in orders.items()}
    return replace(home, sittings={**home.sittings, **checked})


async def with_its_tastes(request: RequestContext, home: Household) -> Household:
    """The recipe book is big, so it is read only to choose dishes."""
    pages, log = (await recipe_book(request)).pages.values(), dinner_log(request.home)
    loved, flops = (
        {name for dinner in log.judged(liking) for name in dinner.names} for liking in (Liking.LOVED, Liking.FLOP)
    )
    cooked = {dinner.dish for dinner in log.dinners.values()} - flops
    return replace(
        home,
        cuisines=home_cooking(request.language, dialect_in_use.get().region.country, cooked),
        pages=tuple(pages),
        liked=loved | {page.id for page in pages if page.favourite},
        tired_of=log.lately(request.today),
        disliked=flops,
    )


async def _usual(request: RequestContext) -> Order:
    """Whoever is out tonight is back tomorrow, and tonight's guests and hurry are gone."""
    order = await usual_order(request, [diner for diner in everyone(request) if diner.regular])
    return replace(order, servings=request.home.state[PLAN].servings or order.servings)


async def _evenings(request: RequestContext) -> dict[date, Order]:
    """The later days on which others than usual are at the table."""
    regulars, servings = [diner for diner in everyone(request) if diner.regular], request.home.state[PLAN].servings
    evenings, usual = {}, await usual_order(request, regulars)
    for day in (request.today + timedelta(days=ahead) for ahead in range(1, DAYS_AHEAD)):
        order = await usual_order(request, eating := diners(request, day), day)
        if eating != regulars or (order.restrictions, order.minutes) != (usual.restrictions, usual.minutes):
            count = servings + len(eating) - len(regulars) if servings else order.servings
            evenings[day] = replace(order, servings=min(max(count, 1), MOST_DINERS))
    return evenings
