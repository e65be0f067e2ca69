"""A dish that was cooked leaves the pantry, though the books may not hold all of it."""

from fractions import Fraction

from tests.rig.model import call

CHILI = "Mom's Chili\nServes 6\n2 lb ground beef\n2 cans kidney beans\n1 packet au jus\nSimmer it all for 30 minutes."


async def card_for(person, recipe, name):
    await person.tap((await person.say(recipe)).card)
    return (await person.say(f"can I make {name}?")).card


async def test_a_recipe_that_opens_cans_is_cooked_whole_and_rescaled_from_the_book(dana):
    await dana.say("we're four")
    await dana.say("/add 2 lb ground beef, 2 cans kidney beans, 1 packet au jus")
    card = await card_for(dana, CHILI, "mom's chili")
    assert "serves 6" in card.text
    assert "1½ cans of kidney beans" in (await dana.say("for 4")).text
    assert "• 2 cans of kidney beans" in (await dana.say("for 6")).text


async def test_what_a_card_said_to_buy_does_not_hold_up_a_dinner_that_has_been_cooked(dana):
    await dana.say("/add 3 lb ground beef, 1 can kidney beans")
    card = await card_for(dana, CHILI, "mom's chili")
    await dana.answers(hours=1)
    assert "not taken out: 1 can of kidney beans and 1 pack of au jus" in (await dana.tap(card)).text
    assert (await dana.stock()).keys() == {"minced_beef"}
    await dana.say("2 servings left over")
    (label,) = (await dana.export())["labels"].values()
    assert "gluten" in label["allergens"]  # of the au jus, which went in though it was never booked


async def test_what_there_is_is_counted_at_the_tap(dana):
    await dana.say("/add 2 lb ground beef, 1 can kidney beans, 1 packet au jus")
    refusal = (await dana.tap(await card_for(dana, CHILI, "mom's chili")))[-1]
    await dana.say("/add 4 cans kidney beans")
    await dana.tap(refusal, "take what there is")
    assert await dana.stock() == {"kidney_bean": 3}


async def test_leftovers_that_were_told_first_get_the_label_of_their_dish(dana):
    await dana.say("/add 2 lb ground beef, 2 cans kidney beans, 1 packet au jus")
    card = await card_for(dana, CHILI, "mom's chili")
    await dana.say("2 servings of chili left, in the fridge")
    await dana.tap(card)
    assert "gluten" in (await dana.export())["labels"]["own:chili (leftovers)"]["allergens"]


async def test_a_pack_that_only_a_guess_emptied_is_named_and_comes_back_at_a_tap(dana):
    await dana.say("/add 1 bag tater tots, 1 pack bacon")
    card = await card_for(dana, "Tots\nServes 1\n2 lb tater tots\n6 slices bacon\nBake for 30 minutes.", "tots")
    cooked = await dana.tap(card)
    assert "usual size, that was all of it: tater tots" in cooked.text
    await dana.tap(cooked[-1], "There's still")
    assert (await dana.stock()).keys() == {"tater_tots", "bacon"}


async def test_a_name_that_is_joined_counts_on_the_open_card(dana):
    await dana.say("/add 1 lb sausage")
    card = await card_for(dana, "Balls\nServes 1\nIngredients\n1 lb zorblax\nMethod\nBake for 30 minutes.", "balls")
    await dana.say("zorblax means sausage")
    await dana.tap(card)
    assert await dana.stock() == {}


async def test_a_verdict_on_a_dinner_that_was_not_taken_is_not_given_to_the_one_before(anna, model):
    await anna.say("/add 4 uova")
    await anna.tap((await anna.say("/cucina")).card)
    await anna.say("/cucina")
    await anna.say("/use 1 uovo")
    model.will("ubaldo", [call("consume_recipe"), call("meals", action="rate_dinner", liking="flop")])
    await anna.say("mah, una storia lunga quella della cena")
    await anna.say("sì")
    assert [dinner["likings"] for dinner in (await anna.export())["dinners"].values()] == [{}]


async def test_the_model_can_confirm_a_card_that_is_more_than_a_day_old(anna, model):
    await anna.say("/add 4 uova")
    await anna.say("/cucina")
    await anna.answers(hours=26)
    model.will("ubaldo", [call("consume_recipe")])
    await anna.say("mah, una storia lunga quella di ieri")
    await anna.say("sì")
    assert await anna.stock() == {"egg": 2}


async def test_all_and_half_are_amounts_and_the_beef_is_the_ground_beef(dana):
    await dana.say("/add 2 lb ground beef, 4 cans kidney beans, 1 packet au jus")
    await dana.tap(await card_for(dana, CHILI, "mom's chili"), "More")
    await dana.say("I used different amounts")
    await dana.say("all the kidney beans, half the beef")
    assert await dana.stock() == {"minced_beef": Fraction("453.59237")}


async def test_so_many_fillets_of_a_weight_are_so_many_fillets(dana):
    await dana.say("/add 4 salmon fillets")
    recipe = "Salmon\nServes 4\nIngredients\n4 (8-ounce) salmon fillets\nMethod\nBake for 20 minutes."
    await dana.tap((await dana.say(recipe)).card)
    assert "You have everything" in (await dana.say("can I make salmon?")).text


async def test_the_whole_pot_is_told_and_shared_out_and_what_is_frozen_is_not_finished_with_the_rest(dana):
    await dana.say("/add 2 lb ground beef, 2 cans kidney beans, 1 packet au jus, 3 jalapenos")
    await dana.tap((await dana.say(CHILI)).card)
    for text in (
        "made the whole pot of mom's chili",
        "yes",
        "4 servings left, I put 2 in the freezer and 2 in the fridge",
    ):
        await dana.say(text)
    await dana.say("the chili is gone")
    await dana.say("yes")
    left = {(row["food"], row["place"], row["amount"]) for row in (await dana.export())["pantry"]}
    assert left == {("jalapeno", "fridge", 3), ("own:mom's chili (leftovers)", "freezer", 2)}
