"""Filling days of a plan."""

import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import chain, islice

from kitchen import catalogue
from kitchen.audit import audit
from kitchen.audit.pinning import is_staple
from kitchen.cookbook import dinners, dishes
from kitchen.cookbook.wish import Wish
from kitchen.data import read_toml
from kitchen.food import FoodId
from kitchen.nutrition import per_serving
from kitchen.pantry import Pantry
from kitchen.people.house import MOST_PANS
from kitchen.people.sitting import AT_THE_TABLE, TONIGHTS, Sitting
from kitchen.plan.larder import Larder, grams_of
from kitchen.plan.meal import Meal, Plan
from kitchen.plan.options import Filling, Menu, Option, Slot, theme_of
from kitchen.plan.reserving import needs, stocked
from kitchen.plan.search import Choice, Search, Week
from kitchen.plan.writing import Rehearsal
from kitchen.recipe import MealKind, Order, Recipe
from kitchen.recipes.browsing import unhurried
from kitchen.recipes.dinner_log import TOO_SOON
from kitchen.recipes.recipe_book import OwnRecipe, scaled
from kitchen.stock.leftovers import for_the_table

# The points that a dish starts with. The whim keeps two households with one pantry from eating the same week.
_OWN, _LIKED, _EATEN_LATELY, _PASSED_OVER, _WHIM = 15.0, 15.0, -300.0, -120.0, 1.5
_HOME_COOKING, _FOREIGN = 2.0, -14.0
_SURE_OF_A_DAY, _SURE = 3, 80.0  # the likeliest of their own come in whatever there is to buy for them
_MOST_OWN_WEIGHED = 40
_DUE_SOON = timedelta(days=7)
_MOST_ATTEMPTS, _MOST_TRIED = 4, 8
_LARGEST_TABLE = 8  # a recipe for more is a cake or a batch
_SATURDAY, _OWN_AT_WEEKENDS = 5, 90  # minutes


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
    cuisines: Collection[str] = ()  # those that they are used to; with none, no dish is foreign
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
        sittings = {key: change(order) for key, order in self.sittings.items()}
        return replace(
            self, tonight=change(self.tonight), usual=change(self.usual), evenings=evenings, sittings=sittings
        )


def propose(
    plan: Plan, days: Collection[date], home: Household, kind: MealKind = MealKind.DINNER, never: Collection[str] = ()
) -> list[Meal]:
    """That meal for each of these days, beside the plan's others. A day stays empty if no dish suits its table."""
    blanks = [plan.blank(day, kind) for day in sorted(days)]
    home = home.with_each(lambda order: order.without(order.children_dislike))
    meals = _of_leftovers(plan.without(blanks), blanks, home, {*never, *plan.passed_over})
    empty, unfit = {*days} - {meal.day for meal in meals}, {*never, *home.disliked}
    for _ in range(_MOST_ATTEMPTS):
        if not empty:
            break
        planner = _Planner(plan.holding(meals), [blank for blank in blanks if blank.day in empty], home)
        written, failed = planner.write(planner.search(planner.options(unfit)))
        meals += written
        empty, unfit = set(failed), unfit | set(failed.values())
    return sorted(meals, key=lambda meal: meal.day)


def home_cooking(language: str, country: str, cooked: Iterable[str]) -> frozenset[str]:
    """The cuisines of a household's language or else its country, and those of the dishes that it has cooked."""
    by_place = read_toml("plan.toml")["home_cooking"]
    if not (cuisines := by_place.get(language) or by_place.get(country)):
        return frozenset()
    return frozenset({*cuisines, *(dishes()[dish].cuisine for dish in cooked if dish in dishes())})


def best_of(named: Collection[str], plan: Plan, blank: Meal, home: Household) -> Meal | None:
    """With the one of these dishes that suits the week, whatever time it takes; None if none suits its diners."""
    order = unhurried(home.order_of(blank))
    order = replace(order, servings=dishes()[next(iter(named))].servings_for(order.servings))
    planner = _Planner(plan, [blank], home, order)
    menu = planner.menu(order)
    options = [option for dish in named if (option := menu.of_dish(dishes()[dish]))]
    return next(iter(planner.write(planner.search({(blank.day - home.today).days: options}))[0]), None)


def as_wished(text: str, plan: Plan, blank: Meal, home: Household) -> Meal | None:
    """The day's own dish where the wish only leaves a food out of it; or else one that the plan has not got."""
    wish, old = Wish.read(text, home.usual.language), plan.on(blank.day, blank.kind)
    home = home.with_each(lambda order: order.without(wish.unwanted.foods))
    order, taken = home.order_of(blank), {*home.disliked, *(meal.dish for meal in plan.since(home.today))}
    if old and old.recipe and "quick" in wish.wanted.tags:
        order = replace(order, minutes=min(order.minutes, old.recipe.minutes - 1))
    same = [old.dish] if old and old.dish in dishes() and not wish.wanted.stems else []
    others = (one.dish for one in dinners(home.pantry, order, wish=text) if one.dish not in taken)
    for dish in islice(chain(same, others), _MOST_TRIED):
        if (meal := best_of([dish], plan, blank, home)) and (recipe := meal.recipe):
            foods = [one.food for one in recipe.ingredients]
            if dish in same or wish.is_met_by(dishes()[dish], foods, per_serving(recipe).protein):
                return meal
    return None


def _of_leftovers(plan: Plan, blanks: Sequence[Meal], home: Household, never: set[str]) -> list[Meal]:
    """Portions that feed the whole table come before any new dish. A batch is lunch while it lasts, and one dinner."""
    meals, coming = list[Meal](), [meal for meal in plan.to_cook(home.today) if meal.leftover]
    for blank in (blank for blank in blanks if blank.kind in AT_THE_TABLE):
        order = home.order_of(blank)
        lots = for_the_table(home.pantry, order)
        for food in dict.fromkeys(lot.food for lot in lots if lot.food not in never):
            earlier = [meal for meal in (*coming, *meals) if meal.leftover == food]
            there = sum(lot.quantity.amount or 0 for lot in lots if lot.food == food)
            is_too_often = any(one.day == blank.day or one.kind is blank.kind is MealKind.DINNER for one in earlier)
            if not is_too_often and there >= sum(home.order_of(one).servings for one in (*earlier, blank)):
                meals.append(blank.but(leftover=food))
                break
    return meals


class _Planner:
    """For meals of one kind. Those of other kinds have had their share of the pantry before it chooses."""

    def __init__(self, plan: Plan, blanks: Sequence[Meal], home: Household, order: Order | None = None) -> None:
        self._home, self._blanks = home, {(blank.day - home.today).days: blank for blank in blanks}
        self._orders = {ahead: order or home.order_of(blank) for ahead, blank in self._blanks.items()}
        plan, kind = plan.without(blanks), blanks[0].kind
        staying = plan.to_cook(home.today)
        peers = [meal for meal in staying if meal.kind is kind and not meal.course and not blanks[0].course]
        others = [meal for meal in staying if meal not in peers]
        shopping_day = min(meal.day for meal in (*blanks, *staying))
        self._rehearsal = Rehearsal(home.pantry, shopping_day)
        for meal in others:
            self._keep(meal)
        self._larder = Larder(self._rehearsal.pantry.copy(), home.today, shopping_day, home.usual.servings)
        self._fixed: Week = {(meal.day - home.today).days: self._keep(meal) for meal in peers if meal.recipe}
        self._chance = random.Random(f"{home.today} {plan.passed_over}")
        self._own = [page.recipe for page in home.pages if kind in AT_THE_TABLE and _is_a_main_dish(page)]
        self._leaning = self._leanings(plan)

    def menu(self, order: Order) -> Menu:
        coming = (one.food for choice in self._fixed.values() for _, one in choice.fillings)
        return Menu(self._home.pantry, order, coming)

    def options(self, unfit: Collection[str]) -> dict[int, list[Option]]:
        """Days with the same table and the same time share one list."""
        likeliest, lists = [one for one in self._likeliest() if one.dish not in unfit], dict[int, list[Option]]()
        tables = {ahead: replace(self._for_their_own(order), today=date.min) for ahead, order in self._orders.items()}
        sure: set[str] = set()
        for ahead, order in self._orders.items():
            if same := [lists[other] for other in lists if tables[other] == tables[ahead]]:
                lists[ahead] = same[0]
            else:
                own = [*islice(self.menu(self._for_their_own(order)).of_recipes(likeliest), _MOST_OWN_WEIGHED)]
                sure |= {one.dish for one in own[:_SURE_OF_A_DAY]}
                lists[ahead] = [*own, *(one for one in self.menu(order).from_the_cookbook() if one.dish not in unfit)]
        self._leaning |= {dish: self._leaning[dish] + _SURE for dish in sure}
        return lists

    def search(self, options: dict[int, list[Option]]) -> Week:
        return Search(self._larder, options, self._leaning).best(self._fixed, self._chance)

    def write(self, week: Week) -> tuple[list[Meal], dict[date, str]]:
        """The meals that pass the audit, and the dishes that do not."""
        meals, failed, rehearsal = [], {}, self._rehearsal
        for ahead, blank in self._blanks.items():
            if not (choice := week.get(ahead)):
                continue
            day, order, own = blank.day, self._orders[ahead], choice.option and choice.option.own
            cast = {} if own else {slot.role: one.food for slot, one in choice.fillings}
            recipe = scaled(own, order.servings) if own else rehearsal.write(choice.dish, cast, order)
            verdict = audit(recipe, rehearsal.pantry, self._for_their_own(order) if own else order)
            if verdict.passed:
                rehearsal.cook(stocked(verdict.recipe.ingredients, order), day)
                meals.append(blank.but(recipe=recipe, cast=cast))
            else:
                failed[day] = choice.dish
        return meals, failed

    def _for_their_own(self, order: Order) -> Order:
        """Their recipes are seldom as quick as a weeknight. They get the weekend, unless that has a limit."""
        if not self._own or order.today.weekday() < _SATURDAY or order.minutes != self._home.usual.minutes:
            return order
        return replace(order, minutes=max(order.minutes, _OWN_AT_WEEKENDS), pans=MOST_PANS)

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
        cuisines = dict.fromkeys(home.cuisines, _HOME_COOKING) | {"": 0.0}
        leaning = {dish.id: cuisines.get(dish.cuisine, _FOREIGN * bool(home.cuisines)) for dish in dishes().values()}
        leaning |= {recipe.dish: _OWN for recipe in self._own}
        lately = {*home.tired_of} | {meal.dish for meal in plan.since(home.today - TOO_SOON)}
        for names, points in ((home.liked, _LIKED), (lately, _EATEN_LATELY), (plan.passed_over, _PASSED_OVER)):
            leaning |= {dish: leaning[dish] + points for dish in names if dish in leaning}
        return {dish: points + _WHIM * self._chance.random() for dish, points in leaning.items()}

    def _keep(self, meal: Meal) -> Choice:
        """With the extras that it has, so that swapping one day does not strip another."""
        pantry, order, fillings = self._rehearsal.pantry, self._home.usual, []
        lines, servings = (meal.recipe.ingredients, meal.recipe.servings) if meal.recipe else ((), 1)
        extras = stocked((one for one in lines if one.optional), order)
        items = [*needs(meal, pantry, order), *(one for one in extras if not pantry.shortages([one], meal.day))]
        self._rehearsal.cook(items, meal.day)
        for item in items:
            grams = grams_of(item.food, item.quantity)
            one = Filling(item.food, grams, grams, grams, theme=theme_of(item.food, grams / servings))
            fillings.append((Slot("", (one,), optional=False), one))
        kind = dishes()[meal.dish].kind if meal.dish in dishes() else ""
        return Choice(meal.dish, kind, tuple(fillings))


def _is_a_main_dish(page: OwnRecipe) -> bool:
    """One of the household's own, with every ingredient read. It may pin any other."""
    return page.id not in dishes() and not page.unread and page.recipe.servings <= _LARGEST_TABLE
