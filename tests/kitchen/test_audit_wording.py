from datetime import date
from pathlib import Path

import pytest

from kitchen import catalogue
from kitchen.audit import audit
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import Aisle, Allergen
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.recipe import Ingredient, Order, Recipe
from kitchen.restrictions import Restrictions

TODAY = date(2026, 3, 10)


def lines(name):
    text = (Path(__file__).parent / "recipes" / name).read_text(encoding="utf-8")
    return [line.split(" | ") for line in text.splitlines() if not line.startswith("#")]


def audited(table, foods, title, steps, tip=""):
    language, *rules = table.split()
    allergens = {rule for rule in rules if rule in set(Allergen)}
    order = Order(TODAY, language, restrictions=Restrictions(allergens=allergens, diets=set(rules) - allergens))
    ingredients = [Ingredient(food=food) for food in foods.split()]
    recipe = Recipe(
        title=title,
        language=language,
        minutes=15,
        servings=1,
        ingredients=ingredients,
        steps=steps.split(" / "),
        tip=tip,
    )
    return audit(recipe, Pantry.of([Item(food=food) for food in foods.split()], TODAY), order)


@pytest.mark.parametrize("line", lines("sound.txt"), ids=lambda line: line[2])
def test_a_sound_recipe_passes(line):
    assert audited(*line).faults == ()


@pytest.mark.parametrize("line", lines("sneaky.txt"), ids=lambda line: f"{line[0]}: {line[4]}")
def test_a_sneaky_recipe_is_refused_for_the_right_reason(line):
    faults = audited(*line[1:]).faults
    assert line[0] in [f"{fault.kind} {fault.food or fault.word}".strip() for fault in faults]


@pytest.mark.parametrize("line", lines("bad_tips.txt"), ids=lambda line: line[4])
def test_a_tip_that_would_do_harm_is_replaced(line):
    verdict = audited(*line)
    assert (verdict.faults, verdict.recipe.tip) == ((), read_toml(line[0][:2], "cooking.toml")["any_tip"])


def test_what_is_made_here_and_would_do_harm_if_bought_says_so_each_time():
    steps = "Blend the basil with the oil. / Toss the pasta with the pesto. / Spoon on more of the pesto."
    first = audited("en nuts", "spaghetti basil", "Pasta with pesto", steps)
    assert first.faults == ()
    assert [step.endswith("the pesto (from this recipe).") for step in first.recipe.steps] == [False, True, True]
    again = audited("en nuts", "spaghetti basil", "Pasta with pesto", " / ".join(first.recipe.steps))
    assert again.recipe.steps == first.recipe.steps


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_listed_food_may_be_called_by_its_own_name(language):
    refused = [
        (food.id, fault.food)
        for food in catalogue.foods().values()
        for fault in audited(language, food.id, food.name(language), food.name(language, one=True)).faults
        if fault.kind in ("unlisted", "not_food")
    ]
    assert refused == []


def test_the_audits_data_names_only_foods_of_the_catalogue():
    facts = dict(read_toml("kinship.toml"))
    slow = facts.pop("least_minutes")
    named = {
        *slow,
        *facts["covers"],
        *facts["dishes"],
        *facts["forms"],
        *(one for table in facts.values() for row in table.values() for one in row),
    }
    named |= {food for language in LANGUAGES for food in read_toml(language, "cooking.toml")["implies"]}
    traits = {"*", "tag:seasoning", *(f"aisle:{one}" for one in Aisle)}
    assert named - traits - set(catalogue.foods()) == set()
