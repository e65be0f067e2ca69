from datetime import date

import pytest
from pydantic import ValidationError

from kitchen.food import own_food
from kitchen.grammar.draft import Draft, from_recipe, to_recipe
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.value import Refusal

PESTO = own_food("pesto della zia Lù")
PANTRY = Pantry.of([Item(food=PESTO)], date(2026, 3, 10))


def read(name="uova", amount=2, unit="piece", **other):
    ingredients = [{"name": name, "amount": amount, "unit": unit}]
    said = {"title": "Uova", "minutes": 10, "servings": 1, "ingredients": ingredients, "steps": ["Cuoci."]}
    return to_recipe(Draft.model_validate(said | other), PANTRY, "it")


def test_the_schema_asks_for_every_field_of_the_contract():
    schema = Draft.model_json_schema()
    assert schema["required"] == ["title", "minutes", "difficulty", "servings", "pans", "ingredients", "steps", "tip"]
    assert schema["$defs"]["DraftIngredient"]["required"] == ["name", "amount", "unit", "optional"]


@pytest.mark.parametrize(
    ("amount", "unit", "meant"),
    [
        (2, "pz.", "2"),
        (2, "", "2"),
        (2, "uova", "2"),
        (-2, "piece", "-2"),
        (0.33, "Cucchiai", "1/3 tbsp"),
        (0.67, "can", "2/3 container"),
        (0.33, "l", "330 ml"),
        (0.17, "kg", "170 g"),
        (0.3, "g", "3/10 g"),
        ("1 1/2", "cups", "3/2 cup"),
        ("½", "pezzo", "1/2"),
        ("0,5", "kg", "500 g"),
        (None, "whatever", None),
        (0, "q.b.", None),
        ("q.b.", "g", None),
    ],
)
def test_amounts_are_read_as_a_small_model_writes_them(amount, unit, meant):
    assert read(amount=amount, unit=unit).ingredients[0].quantity == (Quantity.of(*meant.split()) if meant else SOME)


@pytest.mark.parametrize(
    ("name", "food"),
    [
        ("Pesto della zia Lu", PESTO),
        ("pesto", "pesto"),
        ("eggs", "egg"),
        ("black_pepper", "black_pepper"),
        ("olio extravergine di oliva", "extra_virgin_olive_oil"),
        ("uova fresche", "egg"),
        ("polvere di stelle", "own:polvere di stelle"),
    ],
)
def test_a_name_is_the_households_food_first_and_then_the_catalogues(name, food):
    assert read(name).ingredients[0].food == food


@pytest.mark.parametrize("unit", Unit)
def test_every_unit_that_the_schema_offers_is_read(unit):
    assert read("aglio", 2, unit).ingredients[0].quantity == Quantity.of(2, unit)


def test_the_other_fields_are_read_leniently():
    recipe = read(
        minutes="10-12 minuti", difficulty="Facile", steps="1. Sbatti.\n\nPasso 2: Cuoci 2.5 minuti.", tip=None
    )
    assert (recipe.minutes, recipe.difficulty, recipe.steps) == (12, "easy", ("Sbatti.", "Cuoci 2.5 minuti."))


def test_an_hour_is_not_read_as_a_minute():
    with pytest.raises(ValidationError):
        read(minutes="1 hour")


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ({"amount": float("nan")}, "bad_amount"),
        ({"amount": float("inf")}, "bad_amount"),
        ({"amount": 1e300}, "bad_amount"),
        ({"unit": "furlong"}, "unknown_unit"),
        ({"unit": "1/2"}, "unknown_unit"),
        ({"name": " "}, "no_name"),
        ({"title": ""}, "no_name"),
        ({"title": "Uova " * 30}, "too_long"),
        ({"steps": ["Cuoci."] * 13}, "too_long"),
        ({"steps": ["Cuoci. " * 400]}, "too_long"),
    ],
)
def test_what_cannot_be_read_is_refused(said, reason):
    with pytest.raises(Refusal, match=f"draft.{reason}"):
        read(**said)


def test_a_recipe_comes_back_from_a_draft_as_it_went():
    recipe = read(PESTO.removeprefix("own:"), 0.333, "container", title="Uova <u>a & b</u> <3", tip="Piano.")
    assert to_recipe(from_recipe(recipe), PANTRY, "it") == recipe
    assert recipe.title == "Uova <u>a & b</u> <3"
