"""What a serving gives, computed from the catalogue."""

from dataclasses import dataclass
from fractions import Fraction

from kitchen import catalogue
from kitchen.quantity import Unit
from kitchen.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Serving:
    """Whole numbers, since the figures behind them are typical ones. `grams` is the raw weight, without water."""

    kcal: int
    protein: int
    grams: int
    complete: bool  # False where a food that matters has no weight or no figures: the numbers are then a floor


def per_serving(recipe: Recipe) -> Serving:
    kcal = protein = grams = Fraction(0)
    complete = True
    for ingredient in recipe.ingredients:
        food = catalogue.food(ingredient.food)
        if "water" in catalogue.lineage(food.id):
            continue
        if (each := ingredient.portion) and (count := food.convert(ingredient.quantity, Unit.PIECE)):
            kcal, protein, grams = kcal + count * each.kcal, protein + count * each.protein, grams + count * each.grams
            continue
        weight = food.convert(ingredient.quantity, Unit.G)
        grams += weight or 0
        if weight is not None and food.nutrients:
            kcal += weight * food.nutrients.kcal / 100
            protein += weight * food.nutrients.protein / 100
        elif "seasoning" not in food.tags:
            complete = False
    servings = max(recipe.servings, 1)
    return Serving(round(kcal / servings), round(protein / servings), round(grams / servings), complete)
