"""Whether a plan still holds, now that the pantry or the table is no longer what it was made for."""

from datetime import timedelta
from functools import cache

from kitchen.audit import audit
from kitchen.audit.verdict import FOR_THE_DINERS
from kitchen.cookbook import Dish, dishes
from kitchen.food import FoodId, Place
from kitchen.pantry import Pantry
from kitchen.plan.meal import Meal, Plan
from kitchen.plan.planner import Household
from kitchen.plan.reserving import Reservation, set_aside, stocked
from kitchen.plan.writing import retold
from kitchen.recipe import Order
from kitchen.stock.leftovers import is_leftover

_DUE_SOON = timedelta(days=4)


def unfit_foods(meal: Meal, home: Household) -> list[FoodId]:
    """What in it someone at that day's table does not eat. An extra that can be left out does not count."""
    order, recipe = home.order_of(meal), meal.recipe
    foods = [one.food for one in recipe.ingredients] if recipe else [meal.leftover] if meal.leftover else []
    unfit = [food for food in foods if not order.allows(food)]
    if not unfit or not recipe:
        return unfit
    faults = audit(recipe, home.pantry, order).faults
    return [one.food for one in faults if one.food and one.kind in FOR_THE_DINERS]


def unfit_parts(dish: Dish, order: Order) -> list[FoodId]:
    """The usual food of each part that a dish needs, where the table eats nothing that could play it."""
    needed = (list(part.choices) for part in dish.parts if not part.optional)
    return [foods[0] for foods in needed if not any(map(order.allows, foods))]


def is_gone(meal: Meal, pantry: Pantry) -> bool:
    """Leftovers cannot be bought again."""
    return meal.leftover is not None and not any(lot.is_safe(meal.day) for lot in pantry.lots_of(meal.leftover))


def resized(plan: Plan, home: Household) -> Plan:
    """Each recipe for as many as now eat on its day."""
    orders = ((meal, home.order_of(meal)) for meal in plan.to_cook(home.today))
    return plan.holding(
        meal.but(recipe=retold(meal, order))
        for meal, order in orders
        if meal.recipe and meal.recipe.servings != order.servings
    )


def overlooked(meals: list[Meal], reservation: Reservation, home: Household) -> list[FoodId]:
    """The makings of a dinner that are due within days and that no meal touches, the most urgent first."""
    free, planned = reservation.free.copy(), {meal.leftover for meal in meals}
    for meal in meals:
        set_aside(stocked(meal.recipe.ingredients if meal.recipe else (), home.usual), free, meal.day)
    planned |= {one.food for meal in meals if meal.recipe for one in meal.recipe.ingredients}  # "some" never shrinks
    untouched = [lot for lot in free.lots.values() if home.pantry.lots.get(lot.id) == lot and lot.food not in planned]
    due = sorted((lot.expires, lot.food) for lot in untouched if lot.expires and lot.place is not Place.FREEZER)
    soon = (food for day, food in due if home.today <= day <= home.today + _DUE_SOON)
    return list(dict.fromkeys(food for food in soon if food in _dinner_foods() or is_leftover(food)))


@cache
def _dinner_foods() -> frozenset[FoodId]:
    needed = (part for dish in dishes().values() for part in dish.parts if not part.optional)
    return frozenset(food for part in needed for food in part.choices)
