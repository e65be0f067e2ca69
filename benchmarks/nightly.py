"""Four weeks in well-stocked homes that ask every night, or plan: `python -m benchmarks.nightly`."""

import argparse
import random
import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from benchmarks.cookbook import HOMES, TODAY
from benchmarks.plan import WEEKS, Home, at_random, planned, repeats
from kitchen import catalogue, cookbook
from kitchen.audit import Verdict, audit
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.plan.serving import next_dinner
from kitchen.quantity import SOME
from kitchen.recipe import Order
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.stock import watch
from kitchen.stock.keeping import freezes_well

FOODS, OWN_RECIPES = 125, 10
Cook = Callable[[Home, Order], Verdict]


def best_but_for_three_days(home: Home, order: Order) -> Verdict:
    """The cookbook's own ranking, with no steering."""
    recipe = next(cookbook.dinners(home.pantry, order, avoid=[one.dish for one in home.dinners[-2:]]), None)
    return audit(recipe, home.pantry, order) if recipe else at_random(home, order)


def asked_nightly(home: Home, order: Order) -> Verdict:
    recipe = next_dinner(home.pantry, order, [one.dish for one in home.dinners[-14:]])
    return audit(recipe, home.pantry, order) if recipe else at_random(home, order)


def live(seed: int, cook: Cook) -> Home:
    """Each week a third of the foods that have gone are bought again. Nothing is eaten but dinner, or frozen."""
    chance, language = random.Random(seed), list(HOMES)[seed % len(HOMES)]
    order = Order(TODAY, language, chance.choice((2, 3, 4)), chance.choice((15, 30, 60)), 2)
    everyday = {FoodId(food) for foods in HOMES.values() for some in foods.values() for food in some.split()}
    foods, home = chance.sample(sorted(everyday), FOODS), Home(order, random.Random(seed))
    home.pages = _their_own(replace(order, minutes=45, will_shop=True), chance)
    told, named = set[str](), list[tuple[int, FoodId, bool]]()
    for night, day in enumerate(TODAY + timedelta(days=ahead) for ahead in range(WEEKS * 7)):
        home.clear_out(day, "wasted")
        if night % 7 == 0:
            again = [food for food in foods if chance.random() < 1 / 3 or not night]
            home.buy((_a_pack(food) for food in again if food not in home.pantry), day)
        lots = watch.news(watch.untold(home.pantry, day, told), day)
        told |= {*map(watch.as_told, lots)}
        named += [(night, lot.food, freezes_well(lot, day)) for lot in lots[:6]]
        home.eat(cook(home, replace(order, today=day)), day)
    home.clear_out(TODAY + timedelta(weeks=WEEKS), "wasted")
    for night, food, freezes in named:
        is_used = any(one.food == food for dinner in home.dinners[night : night + 2] for one in dinner.ingredients)
        home.books.update(Counter(named=1, used=is_used, seen_to=is_used or freezes))
    return home


def _a_pack(food: FoodId) -> Item:
    return Item(food=food, quantity=catalogue.food(food).pack or SOME)


def _their_own(order: Order, chance: random.Random) -> list[OwnRecipe]:
    """Dishes of up to 45 minutes, as if the household had typed them in."""
    dishes = chance.sample([dish for dish in cookbook.dishes().values() if dish.suits(order)], OWN_RECIPES)
    recipes = filter(None, (cookbook.fit(dish, Pantry(), order) for dish in dishes))
    return [OwnRecipe.of(recipe.but(dish="")) for recipe in recipes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=12)
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    for cook in (best_but_for_three_days, asked_nightly, planned):
        homes = [live(seed, cook) for seed in range(asked.first_seed, asked.first_seed + asked.households)]
        named, used, seen_to = (sum(home.books[name] for home in homes) for name in ("named", "used", "seen_to"))
        wasted = statistics.mean(home.books["wasted"] for home in homes) / 1000
        own = statistics.mean(sum(one.dish.startswith("own-") for one in home.dinners) for home in homes)
        print(
            f"{cook.__name__}: {sum(map(repeats, homes))} repeats in {len(homes) * WEEKS * 7} dinners;"
            f" of {named} foods named, {used / named:.0%} cooked within two dinners,"
            f" {seen_to / named:.0%} that or offered the freezer; {wasted:.1f} kg wasted; {own:.1f} own dinners"
        )


if __name__ == "__main__":
    main()
