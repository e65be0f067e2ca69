"""What he cannot vouch for is not served."""

import pytest


async def test_a_strange_word_beside_a_food_is_asked_about_whatever_its_case(trattoria):
    anna = trattoria.person("Anna", language="en")
    asked = await anna.say("/add 800 g Karaage chicken")
    assert "Karaage chicken" in asked.text
    await anna.tap(asked[-1], "karaage")
    await anna.say("/add 6 eggs")
    await anna.say("/allergy gluten")
    assert "leaving out Karaage chicken" in (await anna.say("/cook")).text


async def test_the_only_oil_is_left_out_until_another_comes(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 1 l peanut oil, 6 eggs, 2 courgettes")
    await anna.say("/allergy peanuts")
    without = (await anna.say("/cook")).text
    assert "No oil at this table: all I know you have is peanut oil" in without
    assert not [line for line in without.splitlines() if line.startswith("•") and "oil" in line.split()]
    await anna.say("/add 1 l olive oil")
    assert "olive oil" in (await anna.say("/cook frittata")).card.text


async def test_a_remark_that_is_not_understood_is_shown_on_the_preview_and_the_card(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 6 eggs, 2 onions")
    lines = "2 eggs, beaten\n1 onion, steeped overnight in amba"
    preview = await anna.say(f"Odd eggs\nTime: 10 minutes\nIngredients\n{lines}\nMethod\nFry it all.")
    remark = "can't check: onion: steeped overnight in amba"
    assert remark in preview.card.text
    await anna.tap(preview.card)
    assert remark in (await anna.say("/cook Odd eggs")).card.text


def guess(name, **facts):
    usual = {"is_known": True, "what": "a paste", "made_of": [], "allergens": [], "origin": "plant"}
    return {"name": name, "place": "fridge", "days": 5, "spoils": True} | usual | facts


async def test_the_model_proposes_a_whole_shop_on_one_card_and_nothing_holds_before_the_tap(trattoria, model):
    anna = trattoria.person("Anna", language="en")
    foods = [guess("zorblax", made_of=["tahini"]), guess("quuxberry", is_known=False), guess("eggs", allergens=[])]
    model.will("guesses", {"foods": foods})
    seen = await anna.say("/add 1 jar zorblax, 1 jar quuxberry, 6 eggs")
    assert model.roles == ["guesses"]
    assert "zorblax: a paste. sesame" in seen.text  # the catalogue adds what the model left out
    assert "I don't know quuxberry" in seen.text
    assert (await anna.export())["labels"] == {}
    await anna.tap(seen.card)
    export = await anna.export()
    assert {food: label["allergens"] for food, label in export["labels"].items()} == {"own:zorblax": ["sesame"]}
    assert [(row["place"], row["expires"]) for row in export["pantry"] if "zorblax" in row["food"]] == [
        ("fridge", "2026-03-15")
    ]


async def test_accepting_a_proposal_removes_no_allergen_that_was_told_meanwhile(trattoria, model):
    anna = trattoria.person("Anna", language="en")
    model.will("guesses", {"foods": [guess("zorblax")]})
    card = (await anna.say("/add 1 jar zorblax")).card
    await anna.say("/label zorblax: peanuts")
    await anna.tap(card)
    assert (await anna.export())["labels"]["own:zorblax"]["allergens"] == ["peanuts"]


async def test_with_no_model_a_food_takes_the_dates_of_its_like_and_stays_unknown_until_a_tap(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.tap((await anna.say("/add 1 jar zorblax"))[-1], "is like")
    likened = await anna.say("hummus")
    await anna.say("/add 200 g zorblax")
    export = await anna.export()
    assert {(row["place"], row["expires"]) for row in export["pantry"]} == {("fridge", "2026-03-24")}
    assert export["labels"]["own:zorblax"]["allergens"] is None
    await anna.tap(likened.card)
    assert (await anna.export())["labels"]["own:zorblax"]["allergens"] == ["sesame"]


async def test_a_food_with_no_date_comes_up_in_the_weekly_check(trattoria):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 1 jar zorblax")
    await anna.answers(minutes=-59)
    assert "zorblax" in "".join([(await anna.answers(days=1)).text for _ in range(40)])


async def test_traces_go_on_the_label_and_hold_nothing(anna):
    for text in ("/add 350 g di biscotti", "/allergy frutta a guscio"):
        await anna.say(text)
    assert "Per chi è" not in (await anna.say("i biscotti contengono tracce di nocciole")).text
    assert "no, non per Anna" in (await anna.say("posso mangiare i biscotti?")).text


async def test_a_brand_that_the_model_knows_becomes_its_food_at_a_tap_and_keeps_its_name(trattoria, model):
    anna = trattoria.person("Anna", language="en")
    mayo = guess("zorblax", same_as="mayonnaise", allergens=["soy"], origin="animal")
    pizza = guess("quux", same_as="flatbread", origin="pork")
    model.will("guesses", {"foods": [mayo, pizza, guess("scrubbo", is_food=False)]})
    seen = await anna.say("/add 1 jar Zorblax, 2 quux, 1 bottle scrubbo")
    assert "Zorblax: counts as mayonnaise" in seen.text
    assert len(await anna.stock()) == 3
    await anna.tap(seen.card)
    export = await anna.export()
    assert {(row["food"], row["name"]) for row in export["pantry"]} == {("mayonnaise", "Zorblax"), ("own:quux", "quux")}
    assert {"soy", "eggs"} <= {*export["labels"]["mayonnaise"]["allergens"]}


async def test_the_model_is_told_the_dish_and_the_stock_for_a_recipes_unknown_food(trattoria, model):
    anna = trattoria.person("Anna", language="en")
    await anna.say("/add 1 lb Jimmy Dean sausage")
    model.will("guesses", {"foods": [guess("jd hot", same_as="Jimmy Dean sausage", origin="pork")]})
    preview = await anna.say("Sausage Balls\nServes 1\nIngredients\n1 lb JD hot\nMethod\nBake for 10 minutes.")
    await anna.tap((await anna.tap(preview.card))[-1])
    assert "Sausage Balls" in model.asked[-1][1]
    assert "You have everything" in (await anna.say("can I make sausage balls?")).text


async def test_with_no_model_one_answer_and_one_tap_make_it_that_food(dana):
    await dana.say("/add 1 jar zorblax")
    await dana.tap((await dana.say("it's hummus"))[-1], "It counts as")
    await dana.say("/add 1 jar zorblax")
    assert await dana.stock() == {"hummus": 2}


@pytest.mark.parametrize("told", ["its dish soap", "not food", "scrubbo isn't food", "scrubbo is laundry detergent"])
async def test_what_is_no_food_leaves_the_pantry_and_stays_out(dana, told):
    for text in ("/buy scrubbo", "got everything", told, "/buy Scrubbo, 6 eggs", "got everything"):
        await dana.say(text)
    assert (await dana.stock(), await dana.stock("shopping")) == ({"egg": 6}, {})


async def test_words_answer_the_question_about_a_name(dana):
    assert "Is it for the pantry?" in (await dana.say("in the freezer: peas, 1 lb shrimp, blue belle")).text
    await dana.say("its ice cream")
    assert ("ice_cream", "blue belle") in {(row["food"], row["name"]) for row in (await dana.export())["pantry"]}


async def test_a_brand_among_many_foods_is_booked_unasked(dana):
    await dana.say("we have peas, 1 lb shrimp, a Zorblax, bacon, 6 eggs")
    assert (await dana.stock())["own:zorblax"] == 1


async def test_the_answer_to_what_is_in_it_is_never_taken_for_stock(dana):
    await dana.say("/add 1 jar zorblax")
    await dana.say("/label zorblax")
    await dana.say("sesame seeds, salt, quuxberry, poppy seeds")
    assert [*await dana.stock()] == ["own:zorblax"]
    await dana.say("sesame seeds, salt, dried garlic, poppy seeds")
    assert (await dana.export())["labels"]["own:zorblax"]["allergens"] == ["sesame"]


async def test_a_food_with_a_label_is_not_called_unknown_in_a_recipe(trattoria):
    bob = trattoria.person("Bob", "en")
    recipe = "Toast\nserves 2\n2 slices bread\n50 g zorblax\nToast the bread and spread it."
    await bob.say("/add 1 jar of zorblax")
    assert "I don't know" in (await bob.say(recipe)).text
    await bob.say("/label zorblax: tomatoes, garlic")
    assert "I don't know" not in (await bob.say(recipe)).text
