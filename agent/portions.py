"""How much of a food a table usually eats, by the cookbook. Shown only the stock, a small model cooks all of it."""

from collections import Counter, defaultdict
from functools import cache, lru_cache

from kitchen.cookbook import dishes
from kitchen.cookbook.dish import Measure
from kitchen.cookbook.portion import asked
from kitchen.food import FoodId
from kitchen.quantity import Quantity
from kitchen.recipe import MealKind


@lru_cache(maxsize=4096)
def usual_amount(food: FoodId, servings: int) -> Quantity | None:
    each = _servings().get(food)
    return asked(food, each, servings) if each else None


def times_cooked(food: FoodId) -> int:
    """How many of the cookbook's dinners can use it."""
    return _uses()[food]


@cache
def _uses() -> Counter[FoodId]:
    dinners = (dish for dish in dishes().values() if MealKind.DINNER in dish.meals)
    return Counter(food for dish in dinners for food in {food for part in dish.parts for food in part.choices})


@cache
def _servings() -> dict[FoodId, Measure]:
    """The measure that most dinners give each food."""
    counts: defaultdict[FoodId, Counter[Quantity]] = defaultdict(Counter)
    measures = {}
    for part in (part for dish in dishes().values() if MealKind.DINNER in dish.meals for part in dish.parts):
        for food, measure in part.choices.items():
            if measure.quantity.amount:
                counts[food][measure.quantity] += 1
                measures[measure.quantity] = measure
    return {food: measures[count.most_common(1)[0][0]] for food, count in counts.items()}
