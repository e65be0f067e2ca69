import pytest

from kitchen.audit import FaultKind
from kitchen.food import Allergen, own_food
from tests.kitchen.auditing import check, dish, faults, lot, use

FRIED_EGGS = dish(use("egg", "2"), use("oil", "1 tbsp"))
PEANUTS = {"allergens": {Allergen.PEANUTS}}


def served(*oils, avoid=PEANUTS, **order):
    return check(FRIED_EGGS, lot("egg", "6"), *(lot(oil, "500 ml") for oil in oils), avoid=avoid, **order)


def test_oil_is_out_where_the_only_one_in_the_house_is():
    assert (FaultKind.FORBIDDEN, "peanut_oil") in faults(served("peanut_oil"))


@pytest.mark.parametrize("name", ["arachis oil", "olio Friggibene"])
def test_an_oil_that_nobody_has_described_is_not_safe(name):
    assert (FaultKind.UNLABELLED, own_food(name)) in faults(served(own_food(name)))


def test_beside_an_unsafe_oil_the_card_names_the_safe_one():
    verdict = served("peanut_oil", "sunflower_oil")
    assert verdict.passed
    assert [one.food for one in verdict.recipe.ingredients] == ["egg", "sunflower_oil"]


def test_whoever_will_shop_is_told_which_oil_to_buy():
    verdict = served("peanut_oil", will_shop=True)
    assert (verdict.passed, [item.food for item in verdict.missing]) == (True, ["olive_oil"])


@pytest.mark.parametrize(
    ("held", "avoid"),
    [
        ("peanut_oil", {"allergens": {Allergen.MILK}}),
        ("chilli_oil", {"dislikes": {"chilli"}}),
        (own_food("kippers in oil"), PEANUTS),
        (own_food("lampascioni sott'olio"), PEANUTS),
    ],
)
def test_oil_stays_a_staple_where_no_bottle_could_do_harm(held, avoid):
    verdict = served(held, avoid=avoid)
    assert verdict.passed
    assert [one.food for one in verdict.recipe.ingredients] == ["egg", "oil"]
