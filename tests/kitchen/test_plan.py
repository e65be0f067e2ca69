from dataclasses import replace
from datetime import date, timedelta

import pytest

from benchmarks.cookbook import home as seeded_home
from kitchen.audit import audit
from kitchen.grammar.days import read_day
from kitchen.grammar.groceries import read_items
from kitchen.objections import objections
from kitchen.pantry import Pantry
from kitchen.plan.meal import Meal, Plan
from kitchen.plan.planner import Household, propose
from kitchen.plan.reserving import reserve
from kitchen.plan.serving import for_tonight
from kitchen.recipe import Ingredient, Order, Recipe
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.restrictions import Diet, Restrictions

TODAY = date(2026, 3, 10)
WEEK = [TODAY + timedelta(days=ahead) for ahead in range(7)]
ORDER = Order(TODAY, "en", servings=2)


def items(text):
    return list(read_items(text, "en", TODAY).items) if text else []


def pantry(text):
    return Pantry.of(items(text), TODAY)


def recipe(needs, extras="", dish="own-1"):
    lines = [
        Ingredient(food=one.food, quantity=one.quantity, optional=one in items(extras))
        for one in items(needs) + items(extras)
    ]
    return Recipe(title=dish, language="en", minutes=10, servings=2, ingredients=lines, steps=("Cook.",), dish=dish)


def meal(day, needs, extras=""):
    return Meal(day=WEEK[day], recipe=recipe(needs, extras))


def foods(dinner):
    return {one.food for one in dinner.recipe.ingredients}


def test_meals_that_need_the_same_food_add_up_across_units_and_kinds():
    week = [meal(0, "4 eggs, 300 g pasta"), meal(2, "4 eggs, 300 g penne"), meal(3, "1 egg")]
    reservation = reserve(week, pantry("6 eggs, 500 g penne"), ORDER)
    assert list(reservation.missing) == [week[1].id, week[2].id]
    assert {(one.food, one.quantity.amount) for one in reservation.shortfall} == {("egg", 3), ("penne", 100)}


def test_what_is_past_its_use_by_date_on_the_day_is_lacking():
    stock = pantry("800 g chicken breast use by tomorrow")
    week = [meal(1, "300 g chicken breast"), meal(2, "300 g chicken breast")]
    assert list(reserve(week, stock, ORDER).missing) == [week[1].id]


def test_an_extra_is_not_bought_and_gives_way_to_a_later_meal():
    week, stock = (meal(0, "200 g rice", "2 eggs, 20 g parmesan"), meal(1, "2 eggs")), pantry("500 g rice, 2 eggs")
    assert reserve(week, stock, ORDER).shortfall == []
    assert [need.food for need in for_tonight(week[0], Plan(meals=week), stock, ORDER).needs] == ["rice"]


def test_what_expires_first_is_eaten_in_time():
    stock = pantry("300 g salmon use by today, 300 g chicken breast use by tomorrow, 12 eggs, 1 kg pasta, 500 g bread")
    first, second, *_ = propose(Plan(), WEEK, Household(stock, ORDER, ORDER))
    assert "salmon" in foods(first)
    assert "chicken_breast" in foods(second)


def test_an_opened_pack_is_finished_before_it_spoils():
    stock = pantry("1 kg pasta, 12 eggs, 500 g bread, 100 g parmesan, 600 g passata opened")
    week = propose(Plan(), WEEK, Household(stock, ORDER, ORDER))
    assert "passata" not in reserve(week, stock, ORDER).free


def test_a_pack_that_is_bought_is_shared_between_meals():
    missing = reserve(propose(Plan(), WEEK, Household(Pantry(), ORDER, ORDER)), Pantry(), ORDER).missing
    bought = [one.food for lacking in missing.values() for one in lacking]
    assert len(bought) - len(set(bought)) >= 2


def test_the_households_own_dinners_are_planned_and_its_cakes_are_not():
    stock = pantry("500 g farro, 400 g ricotta, 300 g spinach, 1 kg sugar, 1 kg flour, 6 eggs")
    pages = [
        OwnRecipe(recipe=recipe("200 g farro, 200 g ricotta, 300 g spinach", dish="own-dinner")),
        OwnRecipe(recipe=recipe("150 g flour, 100 g sugar, 200 g ricotta, 2 eggs", dish="own-cake")),
    ]
    planned = {one.dish for one in propose(Plan(), WEEK, Household(stock, ORDER, ORDER, pages))}
    assert planned & {"own-dinner", "own-cake"} == {"own-dinner"}


def test_tonights_table_is_for_tonight_alone():
    tonight = replace(ORDER, servings=5, restrictions=Restrictions(diets={Diet.VEGAN}))
    first, second = propose(Plan(), WEEK[:2], Household(pantry("300 g salmon, 1 kg pasta"), tonight, ORDER))
    assert (first.recipe.servings, "salmon" in foods(first)) == (5, False)
    assert (second.recipe.servings, "salmon" in foods(second)) == (2, True)


@pytest.mark.parametrize(("seed", "diets"), list(enumerate([(), *((diet,) for diet in Diet), tuple(Diet)])))
def test_with_its_shortfall_bought_every_dinner_of_the_week_can_be_cooked(seed, diets):
    stock, order = seeded_home(seed)
    order = replace(order, restrictions=Restrictions(diets=diets))
    plan = Plan(meals=propose(Plan(), WEEK, Household(stock, order, order)))
    assert len({one.dish for one in plan.meals}) == 7
    missing = reserve(plan.meals, stock, order).missing
    for one in plan.meals:
        tonight = replace(order, today=one.day)
        stock.add(missing.get(one.id, []), one.day)
        verdict = audit(for_tonight(one, plan, stock, tonight).recipe, stock, tonight)
        assert verdict.passed
        assert not any(objections(food, order.restrictions, {}) for food in foods(one))
        stock.take(verdict.needs, one.day)


@pytest.mark.parametrize(
    ("text", "day"),
    [("martedì", 10), ("martedì prossimo", 17), ("next Tuesday", 17), ("stasera", 10), ("per domani sera", 11),
     ("la cena di giovedì", 12), ("Friday's dinner", 13), ("Ven 13", 13), ("to Sunday night", 15), ("14/3", 14)],
)  # fmt: skip
def test_a_day_is_read_as_people_say_it(text, day):
    assert read_day(text, "it", TODAY) == date(2026, 3, day)


def test_a_favourite_is_planned_and_last_weeks_dishes_are_not():
    home = Household(pantry("1 kg pasta, 12 eggs, 500 g bread, 200 g parmesan"), ORDER, ORDER)
    first = [one.dish for one in propose(Plan(), WEEK, home)]
    second = [one.dish for one in propose(Plan(), WEEK, replace(home, tired_of=first))]
    assert set(first).isdisjoint(second)
    assert {one.dish for one in propose(Plan(), WEEK, replace(home, liked=second))} & set(second)
