"""A household may hold, under its own name, a food that the catalogue has learnt since."""

from datetime import date

from kitchen.food import own_food
from kitchen.lot import Item
from kitchen.objections import ObjectionKind, objections
from kitchen.pantry import Pantry
from kitchen.restrictions import Restrictions
from kitchen.stock.booking import meant


def test_an_allergy_to_it_holds_against_the_catalogues_food_and_what_is_made_of_it():
    table = Restrictions(foods=frozenset({own_food("hing")}))
    for food in ("asafoetida", "chaat_masala"):
        assert {one.kind for one in objections(food, table, {})} == {ObjectionKind.FOOD}
    assert objections("cumin", table, {}) == ()


def test_its_lot_is_still_found_by_name():
    pantry = Pantry.of([Item(food=own_food("poblanos")), Item(food="onion")], date(2026, 3, 10))
    assert meant(pantry, "poblano") == [own_food("poblanos")]
