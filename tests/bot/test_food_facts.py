"""What a cook is asked about a food."""

import pytest

from kitchen import catalogue
from kitchen.data import read_toml


@pytest.fixture
def bob(trattoria):
    return trattoria.person("Bob", "en")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how long does chicken keep?", "in the fridge"),
        ("what is the shelf life of tomatoes", "7 days in the cupboard"),
        ("can I freeze bread?", "you can freeze bread"),
        ("how many calories in 200 g of tomatoes?", "36 kcal, 1.8 g of protein"),
        ("how much protein is in tomatoes", "100 g of tomatoes: about 18 kcal"),
        ("how long do I boil an egg?", "6 minutes for a soft yolk"),
        ("quanto devono bollire gli spaghetti?", "9"),
        ("what temperature is ground turkey done at?", "74 °C"),
        ("whats the safe internal temp for pork chops", "63 °C"),
        ("how long to boil cheddar", "no boiling time"),
        ("could I use margarine instead of butter", "margarine can stand in for butter"),
    ],
)
async def test_the_catalogue_answers(bob, question, answer):
    assert answer in (await bob.say(question)).text


async def test_how_long_a_food_keeps_is_followed_by_ones_own_date(bob):
    await bob.say("/add 4 tomatoes")
    assert "17 Mar" in (await bob.say("how long do tomatoes keep?")).text


async def test_a_substitute_comes_from_the_pantry_first_and_is_safe_for_the_table(bob):
    await bob.say("/add 1 l oat milk, 1 l soy milk")
    await bob.say("/allergy soy")
    said = (await bob.say("what can I use instead of milk?")).text
    assert "You have oat milk." in said
    assert "soy" not in said


async def test_a_substitute_that_is_asked_about_comes_with_its_warning(bob):
    await bob.say("/allergy peanuts")
    assert "table can eat peanut butter" in (await bob.say("could I swap tahini for peanut butter")).text


async def test_the_plainest_questions_cost_no_model_call(bob, model):
    assert "kcal" in (await bob.say("calories in an egg?")).text
    assert model.roles == []


def test_the_facts_are_of_foods_of_the_catalogue():
    facts = read_toml("facts.toml")
    named = {*facts["alike"], *facts["boiling"], *facts["stand_ins"], *" ".join(facts["stand_ins"].values()).split()}
    assert named <= catalogue.foods().keys()
