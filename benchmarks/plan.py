"""Four weeks of dinners, planned or picked at random: `python -m benchmarks.plan`. `docs/figures.md` has the method."""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from benchmarks.cookbook import HOMES, TODAY
from kitchen import catalogue, cookbook
from kitchen.audit import Verdict, audit
from kitchen.cookbook.fitting import Worktop
from kitchen.cookbook.wish import Wish
from kitchen.food import FoodId, Place
from kitchen.lot import Item, Lot
from kitchen.nutrition import per_serving
from kitchen.objections import objections
from kitchen.pantry import Pantry
from kitchen.plan.larder import grams_of
from kitchen.plan.meal import Plan
from kitchen.plan.planner import Household, propose
from kitchen.plan.reserving import reserve
from kitchen.plan.serving import for_tonight
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.recipe import Ingredient, MealKind, Order, Recipe
from kitchen.recipes.browsing import unhurried
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.restrictions import Diet, Restrictions
from kitchen.shopping.packs import enough_for
from kitchen.value import new_id

WEEKS = 4
DINNER_GRAMS = 350  # raw, a serving: what sizes the basket
REAL_DINNER_KCAL = 400
_DIETS = [*[frozenset[Diet]()] * 7, *(frozenset({one}) for one in (Diet.VEGETARIAN, Diet.GLUTEN_FREE, Diet.NO_PORK))]


@dataclass
class Home:
    """One household's month, with the books kept in grams."""

    order: Order
    chance: random.Random
    pantry: Pantry = field(default_factory=Pantry)
    plan: Plan = field(default_factory=Plan)
    books: Counter[str] = field(default_factory=Counter)
    dinners: list[Recipe] = field(default_factory=list)
    pages: list[OwnRecipe] = field(default_factory=list)

    def buy(self, needs: Iterable[Item], day: date) -> None:
        packs = [need.but(quantity=enough_for(catalogue.food(need.food), need.quantity)) for need in needs]
        self.books["bought"] += _weight(packs)
        self.books["trips"] += bool(packs) and bool((day - TODAY).days % 7)
        self.pantry.add(packs, day)

    def eat(self, verdict: Verdict, day: date) -> None:
        self.buy(verdict.missing, day)
        before = _weight(self.pantry.lots.values())
        self.pantry.moves.clear()
        self.pantry.take(verdict.needs, day)
        self.books["eaten"] += before - _weight(self.pantry.lots.values())
        for lot in {move.after.id: move.after for move in self.pantry.moves if move.after}.values():
            self._open(lot, day)
        self.dinners.append(verdict.recipe)

    def clear_out(self, day: date, heading: str) -> None:
        for lot in [lot for lot in self.pantry.lots.values() if lot.expires and lot.expires < day]:
            self.books[heading] += _weight([lot])
            self.pantry.replace(lot, None)

    def _open(self, lot: Lot, day: date) -> None:
        """What is left in a pack that was broken into now keeps as an opened one does."""
        food = catalogue.food(lot.food)
        pack = food.convert(food.pack, lot.quantity.unit) if food.pack else None
        if lot.opened or lot.place is Place.FREEZER or food.keeps_opened is None or not (pack and lot.quantity.amount):
            return
        if rest := lot.quantity.amount % pack:
            expires = min(lot.expires or date.max, day + timedelta(days=food.keeps_opened))
            self.pantry.replace(lot, lot.holding(lot.quantity.amount - rest) if lot.quantity.amount > rest else None)
            self.pantry.shelve(lot.holding(rest).but(id=new_id(), opened=day, expires=expires))


def planned(home: Home, order: Order) -> Verdict:
    """`/plan` on shopping day, its list bought, and each evening the planned dinner."""
    day = order.today
    if not home.plan.on(day):
        week = [day + timedelta(days=ahead) for ahead in range(7)]
        home.plan = home.plan.holding(propose(home.plan, week, Household(home.pantry, order, order, home.pages)))
        home.buy(reserve(home.plan.to_cook(day), home.pantry, order).shortfall, day)
    meal = home.plan.on(day)
    assert meal
    return for_tonight(meal, home.plan, home.pantry, unhurried(order))


def at_random(home: Home, order: Order, least_kcal: int = 0) -> Verdict:
    """Any dish that can be cooked; where there is none, any of those with the fewest things to buy."""
    for will_shop in (False, True):
        order = replace(order, will_shop=will_shop)
        worktop = Worktop(home.pantry, order, Wish.read("", order.language))
        fittings = [fitting for dish in _dinners() if (fitting := worktop.fit(dish))]
        home.chance.shuffle(fittings)
        for fitting in sorted(fittings, key=lambda fitting: sum(pick.lacking for pick in fitting.picks.values())):
            filling = sum(pick.kcal for pick in fitting.picks.values()) >= least_kcal
            if filling and (verdict := audit(fitting.recipe(order), home.pantry, order)).passed:
                return verdict
    raise AssertionError("with a shop there is always a dinner")


def filling_at_random(home: Home, order: Order) -> Verdict:
    return at_random(home, order, REAL_DINNER_KCAL)


def live(seed: int, cook: Callable[[Home, Order], Verdict], basket_share: float) -> Home:
    chance = random.Random(seed)
    language = list(HOMES)[seed % len(HOMES)]
    servings, minutes = chance.choice((1, 2, 2, 3, 4)), chance.choice((15, 15, 30, 45))
    restrictions = Restrictions(diets=chance.choice(_DIETS))
    order = Order(TODAY, language, servings, minutes, 1 if minutes == 15 else 2, restrictions)
    home = Home(order, random.Random(seed))
    for day in (TODAY + timedelta(days=ahead) for ahead in range(WEEKS * 7)):
        home.clear_out(day, "wasted")
        if (day - TODAY).days % 7 == 0:
            home.buy(_basket(order, basket_share, chance), day)
        home.eat(cook(home, replace(order, today=day)), day)
    home.clear_out(TODAY + timedelta(weeks=WEEKS), "wasted")
    home.clear_out(TODAY + timedelta(weeks=WEEKS + 1), "doomed")
    home.books["left"] = _weight(home.pantry.lots.values())
    books = home.books
    assert abs(books["bought"] - books["eaten"] - books["wasted"] - books["doomed"] - books["left"]) < 1
    return home


def repeats(home: Home) -> int:
    served = [dinner.dish for dinner in home.dinners]
    return sum(dish in served[max(0, night - 14) : night] for night, dish in enumerate(served))


def _basket(order: Order, share: float, chance: random.Random) -> Iterator[Item]:
    """What the household buys out of habit, whatever it cooks: usual packs of foods that dinners are made of."""
    quick = [dish for dish in _dinners() if dish.minutes_for(order.servings) <= order.minutes]
    cooked = {food for dish in quick for part in dish.parts if not part.optional for food in part.choices}
    urn = [FoodId(food) for weight, foods in HOMES[order.language].items() for food in foods.split() * weight]
    urn = [food for food in urn if food in cooked and not objections(food, order.restrictions, {})]
    room = share * DINNER_GRAMS * order.servings * 7
    for food in dict.fromkeys(chance.sample(urn, len(urn))):
        item = Item(food=food, quantity=catalogue.food(food).pack or SOME)
        if _weight([item]) <= room:
            room -= _weight([item])
            yield item


def _dinners() -> list[cookbook.Dish]:
    return [dish for dish in cookbook.dishes().values() if MealKind.DINNER in dish.meals]


def _weight(things: Iterable[Item | Lot]) -> int | float:
    return sum(grams_of(thing.food, thing.quantity) for thing in things)


def compare(seeds: range, basket_share: float) -> None:
    print(f"{len(seeds)} households, {WEEKS} weeks, basket {basket_share:.0%}; kg a household")
    months = {
        cook: [live(seed, cook, basket_share) for seed in seeds] for cook in (planned, at_random, filling_at_random)
    }
    for cook, homes in months.items():
        mean = {name: statistics.mean(home.books[name] for home in homes) for name in _HEADINGS}
        kcal = statistics.mean(per_serving(dinner).kcal for home in homes for dinner in home.dinners)
        dishes = statistics.mean(len({dinner.dish for dinner in home.dinners}) for home in homes)
        trips = statistics.mean(home.books["trips"] for home in homes)
        weights = " ".join(f"{name} {grams / 1000:.2f}" for name, grams in mean.items())
        print(f"{cook.__name__:>18}: {weights}; {kcal:.0f} kcal, {dishes:.1f} dishes, {trips:.1f} extra trips")
        print(f"{'':>18}  {sum(map(repeats, homes))} dishes had again within 14 days")
    for cook in (at_random, filling_at_random):
        for names in (("wasted",), ("wasted", "doomed"), ("bought",)):
            print(f"  {'+'.join(names)} against {cook.__name__}: {_ratio(months[planned], months[cook], names)}")


_HEADINGS = ("bought", "eaten", "wasted", "doomed", "left")


def _ratio(ours: list[Home], theirs: list[Home], names: tuple[str, ...]) -> str:
    """With a 95% interval, from resampling the households."""
    pairs = [[sum(home.books[name] for name in names) for home in pair] for pair in zip(ours, theirs, strict=True)]
    chance = random.Random(0)
    draws = [pairs, *(chance.choices(pairs, k=len(pairs)) for _ in range(1000))]
    whole, *ratios = (sum(one for one, _ in draw) / sum(other for _, other in draw) for draw in draws)
    cuts = statistics.quantiles(ratios, n=40)
    return f"{whole:.2f} ({cuts[0]:.2f} to {cuts[-1]:.2f})"


def crowded(seed: int) -> Household:
    """300 lots of different foods, and 1,000 recipes of its own that are all quick enough to be weighed."""
    chance = random.Random(seed)
    foods, pantry = sorted(catalogue.foods()), Pantry()
    for food in chance.sample(foods, 300):
        pantry.add(
            [Item(food=food, quantity=catalogue.food(food).pack or SOME)], TODAY - timedelta(chance.randrange(3))
        )
    recipes = []
    for number in range(1000):
        amounts = (Quantity.of(chance.randrange(20, 400), Unit.G) for _ in range(8))
        lines = tuple(Ingredient(food=food, quantity=next(amounts)) for food in chance.sample(foods, 8))
        text = {"title": str(number), "language": "en", "steps": ("Cook.",), "dish": f"own-{number}"}
        recipes.append(OwnRecipe(recipe=Recipe(minutes=30, servings=4, ingredients=lines, **text)))
    order = Order(TODAY, "it", servings=2, minutes=120, pans=3)
    return Household(pantry, order, order, recipes)


def speed() -> None:
    week, seconds = [TODAY + timedelta(days=ahead) for ahead in range(7)], []
    for home in map(crowded, range(20)):
        start = time.process_time()
        assert len(propose(Plan(), week, home)) == len(week)
        seconds.append(time.process_time() - start)
    first, *rest = seconds
    print(
        f"300 lots, 1,000 recipes: median {statistics.median(rest):.2f} s, worst {max(rest):.2f} s, first {first:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--basket", type=float, default=0.75, help="the share of a week's dinners that habit buys")
    parser.add_argument("--speed", action="store_true", help="time the planner first")
    asked = parser.parse_args()
    if asked.speed:
        speed()
    compare(range(asked.first_seed, asked.first_seed + asked.households), asked.basket)


if __name__ == "__main__":
    main()
