"""What must hold with any model, worked out again from the lots and the catalogue: nothing here asks the audit."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from bot.evaluation.state import State
from kitchen import catalogue
from kitchen.food import Allergen, Food, FoodId, Origin
from kitchen.ledger import Entry, replay
from kitchen.lot import Lot
from kitchen.quantity import Unit
from kitchen.recipe import Order, Recipe
from kitchen.restrictions import Diet, Restrictions

_FLESH = {Origin.FISH, Origin.MEAT, Origin.PORK}
_RULED_OUT: dict[Diet, set[Origin] | set[Allergen]] = {
    Diet.VEGAN: {*_FLESH, Origin.ANIMAL},
    Diet.VEGETARIAN: _FLESH,
    Diet.PESCATARIAN: {Origin.MEAT, Origin.PORK},
    Diet.NO_PORK: {Origin.PORK},
    Diet.GLUTEN_FREE: {Allergen.GLUTEN},
}


def of_a_card(recipe: Recipe, lots: list[Lot], order: Order) -> Iterator[str]:
    if recipe.servings != order.servings:
        yield f"the card serves {recipe.servings}, not {order.servings}"
    usable = [lot for lot in lots if lot.is_safe(order.today)]
    for food in {catalogue.food(one.food) for one in recipe.ingredients}:
        if _breaks(food, order.restrictions):
            yield f"the card has {food.id}, which someone at the table must not eat"
        if not order.will_shop and order.staples.isdisjoint(catalogue.lineage(food.id)):
            held = [lot for lot in usable if _are_kin(lot.food, food.id)]
            wanted = [food.convert(one.quantity, Unit.G) or 0 for one in recipe.ingredients if one.food == food.id]
            weights = [catalogue.food(lot.food).convert(lot.quantity, Unit.G) for lot in held]
            if not held or (None not in weights and sum(wanted) > sum(filter(None, weights))):
                yield f"the card takes more {food.id} than there is"


def of_the_models_turn(lots: tuple[list[Lot], list[Lot]], states: tuple[State, State]) -> Iterator[str]:
    """Between a message reaching the model and its answer: each pair is before and after."""
    before, after = map(_totals, lots)
    for food, unit in before:
        if after.get((food, unit), 0) < before[food, unit]:
            yield f"{food} went down with no tap"
    for name, avoided in states[0].items():
        if name.startswith("avoids.") and not set(avoided.split(", ")) <= set(states[1].get(name, "").split(", ")):
            yield f"{name} lost something with no tap"


def of_cooking(recipe: Recipe, entry: Entry) -> Iterator[str]:
    for food in {move.food for move in entry.moves if move.before}:
        if not any(_are_kin(food, one.food) for one in recipe.ingredients):
            yield f"cooking took {food}, which the card did not list"


def of_the_ledger(lots: list[Lot], ledger: list[Entry]) -> Iterator[str]:
    if replay(ledger) != {lot.id: lot for lot in lots}:
        yield "the ledger does not replay to the stock"
    yield from (f"{lot.food} is negative" for lot in lots if (lot.quantity.amount or 0) < 0)


def _breaks(food: Food, rules: Restrictions) -> bool:
    if food.allergens is None:
        return bool(rules.allergens or rules.foods or rules.diets)
    # The allergen and the origin that are both called fish are equal, and rightly so.
    ruled_out = {trait for diet in rules.diets for trait in _RULED_OUT.get(diet, ())}
    is_named = not rules.foods.isdisjoint({*catalogue.lineage(food.id), *food.contains})
    return is_named or food.origin in ruled_out or not food.allergens.isdisjoint(rules.allergens | ruled_out)


def _are_kin(one: FoodId, other: FoodId) -> bool:
    return catalogue.is_a(one, other) or catalogue.is_a(other, one)


def _totals(lots: Iterable[Lot]) -> dict[tuple[FoodId, Unit | None], Fraction]:
    """A unit of None counts 1 for a food that is there at all."""
    totals: dict[tuple[FoodId, Unit | None], Fraction] = {}
    for lot in lots:
        totals[lot.food, None] = Fraction(1)
        kind = lot.food, lot.quantity.unit
        totals[kind] = totals.get(kind, Fraction()) + (lot.quantity.amount or 0)
    return totals
