"""What must hold of every list and every lot."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen import catalogue
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.shopping.packs import enough_for
from kitchen.shopping.shopping_list import ListLine, ShoppingList, reverted
from kitchen.stock.keeping import Handling, treat

TODAY = date(2026, 3, 10)
quantities = st.just(SOME) | st.builds(
    Quantity.of, st.integers(1, 900), st.sampled_from(["g", "piece", "container", "tbsp"])
)
items = st.lists(
    st.builds(Item, food=st.sampled_from(["egg", "pasta", "spaghetti", "onion", "own:x"]), quantity=quantities),
    max_size=5,
)
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def contents(shopping):
    return {(line.food, amount) for line in shopping.lines.values() for amount in line.amounts}


def list_of(things):
    shopping = ShoppingList()
    shopping.add(map(ListLine.of, things))
    return shopping


@quick
@given(items, items)
def test_a_shortfall_that_is_listed_twice_is_listed_once(listed, shortfall):
    shopping = list_of(listed)
    shopping.top_up(shortfall)
    assert shopping.top_up(shortfall) == []


@quick
@given(items, items, st.booleans())
def test_any_change_can_be_taken_back(listed, others, is_shopping):
    shopping = list_of(listed)
    before = shopping.copy()
    shopping.cross_off(others) if is_shopping else shopping.add(map(ListLine.of, others))
    after = shopping.lines
    back = {key: reverted(before.lines.get(key), after.get(key), after.get(key)) for key in before.lines | after}
    assert contents(ShoppingList({key: line for key, line in back.items() if line})) == contents(before)


@pytest.mark.parametrize(
    ("food", "need", "bought"),
    [
        ("egg", (2, "piece"), (6, "piece")),
        ("pasta", (600, "g"), (1000, "g")),
        ("onion", (150, "g"), (2, "piece")),
        ("basil", (4, "leaf"), (30, "g")),
    ],
)
def test_a_need_is_bought_as_the_shop_sells_it(food, need, bought):
    assert enough_for(catalogue.food(food), Quantity.of(*need)) == Quantity.of(*bought)


def test_what_is_bought_for_a_need_always_covers_it():
    need = Quantity.of(130, Unit.G)
    bought = {food.id: food.convert(enough_for(food, need), Unit.G) for food in catalogue.foods().values()}
    assert {food for food, grams in bought.items() if grams < 130} == set()


def test_opening_never_moves_a_date_later_and_a_typed_date_survives_the_freezer():
    for food in catalogue.foods():
        pantry = Pantry.of([Item(food=food)], TODAY)
        (sealed,) = pantry.lots.values()
        (opened,) = treat(pantry, Handling.OPEN, [Item(food=food)], TODAY + timedelta(days=1))
        assert (opened.expires or date.max) <= (sealed.expires or date.max)
        pantry = Pantry.of([Item(food=food, place="fridge", expires=TODAY)], TODAY)
        assert treat(pantry, Handling.FREEZE, [Item(food=food)], TODAY)[0].expires == TODAY
