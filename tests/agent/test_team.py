import pytest

from tests.rig.model import draft

TOO_MANY = draft("Troppe", ("uova", 9, "piece"))


async def test_no_call_is_spent_on_the_portions_of_a_refused_draft(anna, model):
    await anna.say("/add 2 uova")
    model.will("chef", TOO_MANY)
    assert "Equilibrato" in (await anna.say("/cook")).card.text
    assert model.roles == ["chef", "chef", "nutritionist"]


async def test_the_chef_has_three_drafts_for_each_dinner(anna, model):
    await anna.say("/add 2 uova")
    model.usual["chef"] = TOO_MANY
    for _ in range(2):
        assert "ricettario" in (await anna.say("/cook")).card.text
    assert model.roles == ["chef"] * 6


@pytest.mark.parametrize("answer", [ConnectionError(), "not json", ""])
async def test_a_sound_draft_is_served_when_the_nutritionist_fails(anna, model, answer):
    await anna.say("/add 2 uova")
    model.usual["nutritionist"] = answer
    text = (await anna.say("/cook")).card.text
    assert ("Scalda la padella" in text, "ricettario" in text) == (True, False)


async def test_the_nutritionist_sees_only_the_stock_that_the_dish_uses(anna, model):
    await anna.say("/add 5 uova, 3 carciofi")
    await anna.say("/cook")
    chef, nutritionist = (told for _, told in model.asked)
    assert ("carciof" in chef, "carciof" in nutritionist, "5 piece" in nutritionist) == (True, False, True)


async def test_the_chef_is_told_how_much_to_cook_for_this_table_and_never_more_than_there_is(anna, model):
    await anna.say("/add 500 g di penne, 2 uova")
    await anna.say("siamo in 3")
    await anna.say("/cook")
    told = model.asked[0][1]
    assert ("about 270 g of 500 g" in told, "up to 2 piece" in told) == (True, True)


async def test_the_whole_packet_for_one_goes_back_to_the_chef(anna, model):
    await anna.say("/add 500 g di penne, 2 uova")
    model.will("chef", draft("Penne", ("penne", 500, "g")))
    assert "Frittata" in (await anna.say("/cook")).card.text
    assert "kcal, two dinners" in model.asked[1][1]


@pytest.mark.parametrize(("suspect", "drafts"), [("gochugel", 2), ("uova", 1), ("sale", 1), ("caviale", 1)])
async def test_a_food_that_only_the_nutritionist_sees_in_a_step_sends_the_draft_back(anna, model, suspect, drafts):
    await anna.say("/add 2 uova")
    sneaky = draft("Uova", ("uova", 2, "piece")) | {"steps": ["Cuoci le uova con il sale.", "Copri di gochugel."]}
    model.will("chef", sneaky)
    model.will("nutritionist", {"note": "Leggero.", "revised": None, "brought_in": [suspect]})
    card = (await anna.say("/cook")).card
    assert (model.roles.count("chef"), "gochugel" in card.text) == (drafts, drafts == 1)
