"""Filling days of a plan."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import islice

from kitchen import catalogue
from kitchen.audit import audit
from kitchen.cookbook import dishes
from kitchen.food import FoodId, Place
from kitchen.pantry import Pantry
from kitchen.people.sitting import TONIGHTS, Sitting
from kitchen.plan.larder import Larder, grams_of
from kitchen.plan.meal import Meal, Plan
from kitchen.plan.options import Filling, Menu, Option, Slot, theme_of
from kitchen.plan.reserving import needs, stocked
from kitchen.plan.search import Choice, Search, Week
from kitchen.plan.writing import Rehearsal
from kitchen.recipe import Order, Recipe
from kitchen.recipes.browsing import unhurried
from kitchen.recipes.pinning import is_staple
from kitchen.recipes.recipe_book import OwnRecipe, scaled
from kitchen.stock.leftovers import for_the_table

# The points that a dish starts with. The whim keeps two households with one pantry from eating the same week.
_OWN, _LIKED, _EATEN_LATELY, _PASSED_OVER, _WHIM = 3.0, 4.0, -4.0, -20.0, 1.5
_MOST_OWN_WEIGHED = 40
_DUE_SOON = timedelta(days=7)
_MOST_ATTEMPTS = 4
_LARGEST_TABLE = 8  # a recipe for more is a cake or a batch


@dataclass(frozen=True, slots=True)
class Household:
    """What a plan is made from."""

    pantry: Pantry
    tonight: Order
    usual: Order  # for any other evening
    pages: Sequence[OwnRecipe] = ()
    liked: Collection[str] = ()
    tired_of: Collection[str] = ()
    disliked: Collection[str] = ()
    tables: Mapping[date, int] = field(default_factory=dict)
    evenings: Mapping[date, Order] = field(default_factory=dict)  # those with a guest, or with someone out
    sittings: Mapping[tuple[date, Sitting], Order] = field(default_factory=dict)  # of meals with details of their own

    @property
    def today(self) -> date:
        return self.tonight.today

    def order(self, day: date) -> Order:
        if day == self.today:
            return replace(self.tonight, will_shop=True)
        order = self.evenings.get(day, self.usual)
        return replace(order, today=day, servings=self.tables.get(day, order.servings), will_shop=True)

    def order_of(self, meal: Meal) -> Order:
        if meal.sitting == TONIGHTS:
            return self.order(meal.day)
        return replace(self.sittings[meal.day, meal.sitting], today=meal.day, will_shop=True)

    def doing_without(self, food: FoodId) -> "Household":
        return self.with_each(lambda order: order.without([food]))

    def with_each(self, change: Callable[[Order], Order]) -> "Household":
        evenings = {day: change(order) for day, order in self.evenings.items()}
        return replace(self, tonight=change(self.tonight), usual=change(self.usual), evenings=evenings)


def propose(plan: Plan, days: Collection[date], home: Household, *, never: Collection[str] = ()) -> list[Meal]:
    """A meal for each of these days, beside the plan's others. A day stays empty if no dish suits its table."""
    home = home.with_each(lambda order: order.without(order.children_dislike))
    meals = _leftover_nights(plan, days, home, {*never, *plan.passed_over})
    empty, unfit = {*days} - {meal.day for meal in meals}, {*never, *home.disliked}
    for _ in range(_MOST_ATTEMPTS):
        if not empty:
            break
        planner = _Planner(plan.holding(meals), empty, home)
        written, failed = planner.write(planner.search(planner.options(unfit)))
        meals += written
        empty, unfit = set(failed), unfit | set(failed.values())
    return sorted(meals, key=lambda meal: meal.day)


def best_of(named: Collection[str], plan: Plan, empty: Meal, home: Household) -> Meal | None:
    """With the one of these dishes that suits the week, whatever time it takes; None if none suits its diners."""
    day, order = empty.day, unhurried(home.order_of(empty))
    order = replace(order, servings=dishes()[next(iter(named))].servings_for(order.servings))
    tonight = order if day == home.today else home.tonight
    home = replace(home, tonight=tonight, evenings={day: order}, tables={})
    planner = _Planner(plan, [day], home)
    menu = planner.menu(day)
    options = [option for dish in named if (option := menu.of_dish(dishes()[dish]))]
    written, _ = planner.write(planner.search({(day - home.today).days: options}))
    return next((empty.but(recipe=one.recipe, cast=one.cast) for one in written), None)


def _leftover_nights(plan: Plan, days: Collection[date], home: Household, never: set[str]) -> list[Meal]:
    """Leftovers that feed the whole table come before any new dish."""
    meals = []
    taken = never | {meal.dish for meal in plan.to_cook(home.today) if meal.day not in days}
    for day in sorted(days):
        order = home.order(day)
        lots = [lot for lot in for_the_table(home.pantry, order) if lot.place is not Place.FREEZER]
        for lot in lots:
            if lot.food not in taken and (lot.quantity.amount or 0) >= order.servings:
                taken.add(lot.food)
                meals.append(Meal(day=day, leftover=lot.food))
                break
    return meals


class _Planner:
    def __init__(self, plan: Plan, days: Collection[date], home: Household) -> None:
        self._home, self._days = home, sorted(days)
        staying = [meal for meal in plan.to_cook(home.today) if meal.day not in days or not meal.is_the_dinner]
        self._shopping_day = min((*days, *(meal.day for meal in staying)))
        self._larder = Larder(home.pantry, home.today, self._shopping_day, home.usual.servings)
        self._chance = random.Random(f"{home.today} {plan.passed_over}")
        self._own = [page.recipe for page in home.pages if _is_a_dinner(page)]
        self._leaning = self._leanings(plan)
        self._rehearsal = Rehearsal(home.pantry, self._shopping_day)
        self._fixed: Week = {}
        for meal in staying:
            if meal.recipe:
                self._keep(meal, meal.recipe)

    def menu(self, day: date) -> Menu:
        coming = (one.food for choice in self._fixed.values() for _, one in choice.fillings)
        return Menu(self._home.pantry, self._home.order(day), coming)

    def options(self, unfit: Collection[str]) -> dict[int, list[Option]]:
        """Days with the same table share one list."""
        home, likeliest, by_table = self._home, self._likeliest(), dict[tuple[date | None, int], list[Option]]()
        unusual = {*home.evenings, *([home.today] if home.tonight != home.usual else [])}
        tables = {
            (day - home.today).days: (day if day in unusual else None, home.order(day).servings) for day in self._days
        }
        for day, table in zip(self._days, tables.values(), strict=True):
            if table not in by_table:
                menu = self.menu(day)
                own = islice(menu.of_recipes(one for one in likeliest if one.dish not in unfit), _MOST_OWN_WEIGHED)
                by_table[table] = [*own, *(one for one in menu.from_the_cookbook() if one.dish not in unfit)]
        return {offset: by_table[table] for offset, table in tables.items()}

    def search(self, options: dict[int, list[Option]]) -> Week:
        return Search(self._larder, options, self._leaning).best(self._fixed, self._chance)

    def write(self, week: Week) -> tuple[list[Meal], dict[date, str]]:
        """The meals that pass the audit, and the dishes that do not."""
        meals, failed, rehearsal = [], {}, self._rehearsal
        for day in self._days:
            if not (choice := week.get((day - self._home.today).days)):
                continue
            order, own = self._home.order(day), choice.option and choice.option.own
            cast = {} if own else {slot.role: one.food for slot, one in choice.fillings}
            recipe = scaled(own, order.servings) if own else rehearsal.write(choice.dish, cast, order)
            verdict = audit(recipe, rehearsal.pantry, order)
            if verdict.passed:
                rehearsal.cook(stocked(verdict.recipe.ingredients, order), day)
                meals.append(Meal(day=day, recipe=recipe, cast=cast))
            else:
                failed[day] = choice.dish
        return meals, failed

    def _likeliest(self) -> list[Recipe]:
        """A book may hold thousands, so the search gets those that lack least and use most of what is due."""
        home, soon = self._home, self._home.today + _DUE_SOON
        points = dict.fromkeys((one.food for recipe in self._own for one in recipe.ingredients), -1)
        points |= {food: 0 for food in points if is_staple(food, home.usual)}
        for lot in home.pantry.lots.values():
            is_due = lot.expires is not None and home.today <= lot.expires <= soon
            points |= {kin: max(points[kin], is_due) for kin in catalogue.lineage(lot.food) if kin in points}

        def promise(recipe: Recipe) -> float:
            return self._leaning[recipe.dish] + sum(points[one.food] for one in recipe.ingredients if not one.optional)

        return sorted(self._own, key=promise, reverse=True)

    def _leanings(self, plan: Plan) -> dict[str, float]:
        home = self._home
        leaning = dict.fromkeys(dishes(), 0.0) | {recipe.dish: _OWN for recipe in self._own}
        lately = {*home.tired_of} | {meal.dish for meal in plan.meals if meal.day < home.today or meal.cooked}
        for names, points in ((home.liked, _LIKED), (lately, _EATEN_LATELY), (plan.passed_over, _PASSED_OVER)):
            leaning |= {dish: leaning[dish] + points for dish in names if dish in leaning}
        return {dish: points + _WHIM * self._chance.random() for dish, points in leaning.items()}

    def _keep(self, meal: Meal, recipe: Recipe) -> None:
        """With the extras that it has, so that swapping one day does not strip another."""
        pantry, order, fillings = self._rehearsal.pantry, self._home.usual, []
        extras = stocked((one for one in recipe.ingredients if one.optional), order)
        items = [*needs(meal, pantry, order), *(one for one in extras if not pantry.shortages([one], meal.day))]
        self._rehearsal.cook(items, meal.day)
        for item in items:
            grams = grams_of(item.food, item.quantity)
            one = Filling(item.food, grams, grams, grams, theme=theme_of(item.food, grams / recipe.servings))
            fillings.append((Slot("", (one,), optional=False), one))
        if not meal.is_the_dinner:  # the search is for a week of dinners
            return
        kind = dishes()[meal.dish].kind if meal.dish in dishes() else ""
        self._fixed[(meal.day - self._home.today).days] = Choice(meal.dish, kind, tuple(fillings))


def _is_a_dinner(page: OwnRecipe) -> bool:
    """One of the household's own, with amounts and a time that a plan can count on. It may pin any other."""
    is_vague = page.minutes_assumed or page.servings_assumed or page.unread
    return page.id not in dishes() and not is_vague and page.recipe.servings <= _LARGEST_TABLE
