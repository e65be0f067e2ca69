"""Who is eating, and so what a dinner must fit."""

from functools import reduce
from operator import or_

from kitchen.recipe import Order
from kitchen.restrictions import Restrictions
from storage import scopes
from storage.visit import PERSON, RULES, Visit


async def order_for(visit: Visit, *, will_shop: bool = False) -> Order:
    """Tonight's order, under the diets and allergies of everyone at the table."""
    tonight, members = visit.tonight, visit.home.members
    profiles = await visit.work.drawers(*map(scopes.profile, members))
    everyone = [profile[PERSON].restrictions for profile in profiles]
    rules = visit.home.drawer[RULES].over(visit.house[RULES])
    return Order(
        today=visit.today,
        language=visit.language,
        servings=tonight.diners or len(members) or 1,
        minutes=tonight.minutes or rules.minutes,
        pans=rules.pans,
        restrictions=reduce(or_, everyone, Restrictions(diets=tonight.diets)),
        staples=rules.staples,
        labels=visit.home.labels,
        will_shop=will_shop,
    )
