"""How often the cookbook finds a dinner, and how fast: `python -m benchmarks.cookbook`."""

import random
import statistics
import time
from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction
from itertools import islice

from kitchen import catalogue
from kitchen.cookbook import dinners, dishes
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Unit
from kitchen.recipe import Order
from kitchen.restrictions import Diet, Restrictions

TODAY = date(2026, 3, 10)
# What homes hold, dinner food or not, by how likely it is to be there. The weights are model-labelled.
HOMES = {
    "it": {
        6: "egg milk spaghetti penne bread parmesan onion coffee biscuit passata tuna butter apple yogurt",
        3: """rice garlic potato tomato cherry_tomato courgette carrot lettuce mozzarella ham prosciutto flour sugar
        lemon banana orange jam chickpea cannellini canned_tomato fusilli chicken_breast pea rusk cracker wine_vinegar
        hazelnut_spread mayonnaise""",
        1: """aubergine bell_pepper broccoli spinach fennel mushroom celery rocket basil parsley rosemary ricotta
        stracchino gorgonzola scamorza pecorino salami mortadella bresaola pancetta sausage minced_beef frankfurter cod
        fish_finger smoked_salmon lentil borlotti sweetcorn olive caper anchovy pesto piadina gnocchi tortellini
        couscous breadcrumbs stock_cube cooking_cream honey walnut dark_chocolate white_wine beer pear kiwi ice_cream
        minestrone pizza cornflakes""",
    },
    "en": {
        6: "egg milk sliced_bread butter cheddar potato onion tea pasta rice banana apple ketchup cereal",
        3: """baked_beans canned_tomato carrot bell_pepper tomato cucumber lettuce mushroom broccoli pea bacon ham
        chicken_breast minced_beef sausage yogurt tuna flour sugar oats jam peanut_butter mayonnaise coffee biscuit
        crisps garlic orange_juice chips""",
        1: """spinach cabbage cauliflower leek sweet_potato avocado spring_onion lemon grape strawberry salmon prawn
        fish_finger chicken_thigh pork_chop steak frankfurter chicken_nugget feta halloumi cream_cheese parmesan cream
        sour_cream hummus tofu wrap bagel pitta noodles instant_noodles couscous kidney_bean black_bean chickpea
        sweetcorn coconut_milk pasta_sauce pesto soy_sauce curry_powder paprika mustard stock_cube tomato_soup honey
        beer ice_cream pizza frozen_vegetables""",
    },
}
_LEFT = (Fraction(1), Fraction(1), Fraction(3, 4), Fraction(1, 2), Fraction(1, 4))


def home(seed: int) -> tuple[Pantry, Order]:
    """Eight foods, and one to three people who have 15 minutes and one pan."""
    chance = random.Random(seed)
    language = list(HOMES)[seed % len(HOMES)]
    urn = [FoodId(food) for weight, foods in HOMES[language].items() for food in foods.split() * weight]
    chance.shuffle(urn)
    pantry = _stocked(list(dict.fromkeys(urn))[:8], chance)
    return pantry, Order(TODAY, language, servings=chance.choice((1, 2, 2, 3)))


def _stocked(foods: Sequence[FoodId], chance: random.Random) -> Pantry:
    """The usual pack of each food, whole or partly used, bought in the last four days."""
    pantry = Pantry()
    for food in foods:
        left = (catalogue.food(food).pack or SOME).times(chance.choice(_LEFT))
        if left.amount and left.unit is Unit.PIECE:
            left = left.but(amount=max(Fraction(1), Fraction(round(left.amount))))
        pantry.add([Item(food=food, quantity=left)], TODAY - timedelta(days=chance.randrange(4)))
    return pantry


def share_fed(restrictions: Restrictions, seeds: range = range(200)) -> float:
    fed = 0
    for pantry, order in map(home, seeds):
        fed += any(dinners(pantry, Order(TODAY, order.language, order.servings, restrictions=restrictions)))
    return fed / len(seeds)


def different_dinners(seed: int, minutes: int, nights: int = 14) -> int:
    """In a home that keeps 60 of its country's foods in stock, where each night avoids the nights before."""
    chance, language = random.Random(seed), list(HOMES)[seed % len(HOMES)]
    urn = [FoodId(food) for weight, foods in HOMES[language].items() for food in foods.split() * weight]
    chance.shuffle(urn)
    pantry, order = _stocked(list(dict.fromkeys(urn))[:60], chance), Order(TODAY, language, 2, minutes)
    eaten: set[str] = set()
    for _ in range(nights):
        eaten |= {recipe.dish for recipe in islice(dinners(pantry, order, avoid=eaten), 1)}
    return len(eaten)


def _milliseconds_to_the_first(pantry: Pantry) -> float:
    start = time.process_time()
    next(dinners(pantry, Order(TODAY, "it", servings=2)))
    return (time.process_time() - start) * 1000


def main() -> None:
    chance = random.Random(0)
    full = _stocked(chance.sample(sorted(catalogue.foods()), 300), chance)
    print(f"first call, which reads the cookbook: {_milliseconds_to_the_first(full):.0f} ms")
    for pantry in (home(0)[0], full):
        median = statistics.median(_milliseconds_to_the_first(pantry) for _ in range(30))
        print(f"first dinner from {len(pantry.lots)} lots: {median:.1f} ms")
    for minutes in (15, 25):
        quick = sum(dish.suits(Order(TODAY, "it", 2, minutes)) for dish in dishes().values())
        print(f"{len(dishes())} dishes, {quick} of them dinners for two in {minutes} minutes and one pan")
    varied = sum(different_dinners(seed, 15) == 14 for seed in range(20))
    print(f"well-stocked homes with 14 different dinners in 14 nights: {varied} of 20")
    print(f"homes with a dinner: {share_fed(Restrictions()):.1%}")
    print(f"  1,000 further homes: {share_fed(Restrictions(), range(200, 1200)):.1%}")
    for diet in (Diet.VEGETARIAN, Diet.VEGAN, Diet.GLUTEN_FREE):
        print(f"  the same homes, {diet}: {share_fed(Restrictions(diets=frozenset({diet}))):.1%}")


if __name__ == "__main__":
    main()
