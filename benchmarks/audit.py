"""Times the audit on the test recipes: python -m benchmarks.audit."""

import statistics
import sys
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from kitchen import catalogue
from kitchen.audit import audit
from kitchen.food import Allergen, FoodId
from kitchen.grammar.prose import looks_like_recipe
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.recipe import Ingredient, Order, Recipe
from kitchen.restrictions import Restrictions

_RECIPES = Path(__file__).parent.parent / "tests" / "kitchen" / "recipes" / "sound.txt"
_TODAY = date(2026, 3, 10)


def _recipe(line: str) -> Recipe:
    table, foods, title, steps, *tip = line.split(" | ")
    return Recipe(
        title=title,
        language=table[:2],
        minutes=15,
        servings=1,
        ingredients=tuple(Ingredient(food=FoodId(food), quantity=Quantity.of(50, Unit.G)) for food in foods.split()),
        steps=tuple(steps.split(" / ")),
        tip="".join(tip),
    )


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def main() -> None:
    first, *recipes = (_recipe(line) for line in _RECIPES.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    pantry = Pantry.of([Item(food=food, quantity=Quantity.of(500, Unit.G)) for food in catalogue.foods()], _TODAY)
    order = Order(_TODAY, "it", restrictions=Restrictions(allergens=frozenset({Allergen.SESAME})))
    lines = [f"first audit: {_milliseconds(partial(audit, first, pantry, order)):.0f} ms"]
    for name in ("new text", "text seen before"):
        times = [_milliseconds(partial(audit, recipe, pantry, order)) for recipe in recipes]
        lines.append(f"{name}: median {statistics.median(times):.2f} ms of {len(times)}, {len(pantry.lots)} lots")
    for length in (10_000, 100_000):
        text = "Sale e pepe, forte. " * (length // 20)
        lines.append(f"{length} characters of talk: {_milliseconds(partial(looks_like_recipe, text, 'it')):.0f} ms")
    sys.stdout.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
