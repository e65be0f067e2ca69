"""What to cook when the evening comes, planned or not, and what an unplanned dinner takes from the plan."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from kitchen import cookbook
from kitchen.audit import Verdict, audit
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.plan.larder import grams_of
from kitchen.plan.meal import Meal, Plan
from kitchen.plan.reserving import needs, reserve, set_aside, stocked
from kitchen.plan.writing import retold
from kitchen.recipe import Order, Recipe
from kitchen.stock.keeping import freezes_well
from kitchen.stock.watch import to_save

_MOST_WEIGHED = 40


def for_tonight(meal: Meal, plan: Plan, pantry: Pantry, order: Order) -> Verdict:
    """As planned; or else the same dish from what is there; or else as planned, with what must be bought first."""
    others = [other for other in plan.to_cook(order.today) if other.id != meal.id]
    planned = _with_spare_extras(meal, others, pantry, order)
    order = replace(order, servings=planned.servings)

    def versions() -> Iterator[Recipe | None]:
        yield planned
        if dish := cookbook.dishes().get(meal.dish):
            yield cookbook.fit(dish, reserve(others, pantry, order).free, replace(order, will_shop=False))

    verdicts = (audit(recipe, pantry, replace(order, will_shop=False)) for recipe in versions() if recipe)
    return next((one for one in verdicts if one.passed), None) or audit(planned, pantry, replace(order, will_shop=True))


def next_dinner(
    pantry: Pantry, order: Order, avoid: Sequence[str], banned: Collection[str] = (), liked: Collection[str] = ()
) -> Recipe | None:
    """Of the cookbook's best dishes that are not to `avoid`, the one that saves most of what is due.

    Where all are to avoid, the one that comes earliest in that list.
    """
    places, due = {name: place for place, name in enumerate(avoid, 1)}, to_save(pantry, order.today)
    worth = {lot.food: 1 if freezes_well(lot, order.today) else 3 for lot in due}  # the freezer is a second chance

    def staleness(recipe: Recipe) -> int:
        return max(places.get(recipe.dish, 0), places.get(recipe.title, 0))

    found = cookbook.dinners(pantry, order, avoid=[*avoid, *banned], liked=liked)
    allowed = (one for one in found if one.dish not in banned and one.title not in banned)
    if not (first := next(allowed, None)) or not (due or staleness(first)):
        return first
    return min(
        (first, *islice(allowed, _MOST_WEIGHED)),
        key=lambda one: (staleness(one), -sum(worth.get(line.food, 0) for line in one.ingredients)),
    )


def robbed_by(recipe: Recipe, meals: list[Meal], pantry: Pantry, order: Order) -> list[tuple[Meal, list[Item]]]:
    """The meals that would lack more if this were cooked tonight, and what they would then lack of it."""
    after = pantry.copy()
    set_aside(stocked(recipe.ingredients, order), after, order.today)
    return newly_short(meals, pantry, after, order)


def newly_short(meals: list[Meal], before: Pantry, after: Pantry, order: Order) -> list[tuple[Meal, list[Item]]]:
    was, now = (reserve(meals, pantry, order).missing for pantry in (before, after))

    def is_worse(item: Item, earlier: list[Item]) -> bool:
        same = [grams_of(one.food, one.quantity) for one in earlier if one.food == item.food]
        return not same or grams_of(item.food, item.quantity) > sum(same)

    found = ((meal, [one for one in now.get(meal.id, ()) if is_worse(one, was.get(meal.id, []))]) for meal in meals)
    return [(meal, items) for meal, items in found if items]


def _with_spare_extras(meal: Meal, others: list[Meal], pantry: Pantry, order: Order) -> Recipe:
    """An extra goes in if it is there, suits tonight's table, and no other meal needs it."""
    assert meal.recipe
    recipe, rest = retold(meal, order) or meal.recipe, pantry.copy()
    set_aside(needs(meal.but(day=order.today, recipe=recipe), rest, order), rest, order.today)
    free = reserve(others, rest, order).free
    lines = tuple(
        one
        for one in recipe.ingredients
        if not one.optional or (order.allows(one.food) and not free.shortages(stocked([one], order), order.today))
    )
    return retold(meal.but(recipe=recipe.but(ingredients=lines)), order) or recipe
